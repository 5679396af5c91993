"""Parses in Universal Dependencies, turned into the tokens that the role rules read.

The rules here know no language: they ask its `Universal` and `Grammar` lists.
"""

from symss_opt.syntax.universal.parser import UniversalParser, converted, tokens_of
from symss_opt.syntax.universal.tags import TAGS

__all__ = ["TAGS", "UniversalParser", "converted", "tokens_of"]
