"""From pairs and targets to an objective, and from its best genes to a profile."""
