"""The score of one pair of texts, and the account of it."""

from symss_opt.explanation.differences import ClaimCheck, Difference
from symss_opt.explanation.pair import explain, similarity
from symss_opt.explanation.result import Explanation, Term

__all__ = ["ClaimCheck", "Difference", "Explanation", "Term", "explain", "similarity"]
