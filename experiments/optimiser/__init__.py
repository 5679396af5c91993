"""The optimiser beside its peers: speed, optima, fronts, held-out results and priors."""
