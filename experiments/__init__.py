"""Scripts that reproduce the paper and measure accuracy and speed."""
