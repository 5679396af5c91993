"""From text to phrases with roles, through spaCy or benepar."""

from symss_opt.syntax.parsers import extract_roles, load_parser, parser_signature
from symss_opt.syntax.roles import analyse
from symss_opt.syntax.structures import Analysis, Phrase, Token, Word

__all__ = [
    "Analysis",
    "Phrase",
    "Token",
    "Word",
    "analyse",
    "extract_roles",
    "load_parser",
    "parser_signature",
]
