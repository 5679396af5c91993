"""A cross-encoder that reads two passages together, and says whether one follows from the other."""
