"""The benepar back end: phrase-structure trees, turned into the tokens that the role rules read."""

from symss_opt.syntax.constituency.parser import BeneparParser, signature

__all__ = ["BeneparParser", "signature"]
