"""What a token's form and tag say about it."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from symss_opt.languages import words
from symss_opt.languages.en.grammar import (
    CLIPPED_MODALS,
    NAMED_SYMBOLS,
    NEGATORS,
    PRONOUNS,
    QUANTIFIERS,
)

_FUNCTION_TAGS = words("CC DT EX IN MD PDT POS RP TO WDT")
_NUMERAL = re.compile(r"[-+]?[.,]?\d[\d.,/:]*")

Kind = Literal["common", "name", "pronoun", "number", "copula", "quantifier"]


class Lexeme(NamedTuple):
    """A token out of context. ``pos`` is empty unless it is a content word."""

    lemma: str
    pos: str = ""
    kind: Kind = "common"


@lru_cache(maxsize=1 << 16)
def lexeme(text: str, lemma: str, tag: str) -> Lexeme:
    """Classify a token by its form and its Penn Treebank tag."""
    form = text.lower().replace("’", "'")
    lemma = lemma.lower() or form
    if form in NAMED_SYMBOLS:
        return Lexeme(NAMED_SYMBOLS[form], "n")
    if not any(map(str.isalnum, form)):
        return Lexeme(form)
    if tag == "CD" or _NUMERAL.fullmatch(form):
        return Lexeme(form, "n", "number")
    if form in ("n't", "nt"):
        return Lexeme("not")
    is_name = tag.startswith("NNP")
    if form in NEGATORS:
        return Lexeme(form)
    is_homograph = (is_name and text.isupper()) or (form == "mine" and tag != "PRP")  # "US"
    if form in PRONOUNS and not is_homograph:
        return Lexeme(PRONOUNS[form], "n", "pronoun")
    if form in QUANTIFIERS:
        return Lexeme({"any": "some", "each": "every"}.get(form, form), "a", "quantifier")
    if tag in _FUNCTION_TAGS:
        return Lexeme(CLIPPED_MODALS.get(form, form))
    if tag.startswith("VB"):
        return Lexeme(lemma, "v", "copula" if lemma == "be" else "common")
    if tag.startswith(("PRP", "WP")):
        return Lexeme("we" if form == "'s" else form, "n", "pronoun")
    if tag.startswith(("JJ", "AFX")):
        return Lexeme(lemma, "a")
    if tag.startswith(("RB", "WRB", "UH")):
        return Lexeme(lemma, "r")
    return Lexeme(lemma, "n", "name" if is_name else "common")
