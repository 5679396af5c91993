"""What weights are judged by, for a whole population at once."""
