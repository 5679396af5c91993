"""One collection of texts: its duplicates, and the best matches for a query."""

from symss_opt.search.index import TextIndex

__all__ = ["TextIndex"]
