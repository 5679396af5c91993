"""The benepar back end: phrase-structure trees, turned into the tokens that the role rules read."""

from symss_opt.languages.en.constituency.parser import BeneparParser

__all__ = ["BeneparParser"]
