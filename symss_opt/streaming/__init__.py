"""Features and scores of a whole file, a chunk at a time, so that memory does not grow with it."""

from symss_opt.streaming.features import read_features, write_features
from symss_opt.streaming.scores import iter_scores, write_scores

__all__ = ["iter_scores", "read_features", "write_features", "write_scores"]
