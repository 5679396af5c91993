"""One set of weights for several tasks: the best trade-offs between them."""
