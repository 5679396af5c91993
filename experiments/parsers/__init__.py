"""The benepar back end beside spaCy: the rules on gold trees, then a small trained model."""
