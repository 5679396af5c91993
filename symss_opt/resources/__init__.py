"""Models and lexicons, fetched on first use into the cache."""
