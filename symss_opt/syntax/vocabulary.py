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


class Reading(NamedTuple):
    """A token out of context. ``pos`` is empty unless it is a content word."""

    lemma: str
    pos: str = ""
    kind: Kind = "common"


@lru_cache(maxsize=1 << 16)
def read_word(text: str, lemma: str, tag: str) -> Reading:
    """Classify a token by its form and its Penn Treebank tag."""
    form = text.lower().replace("’", "'")
    lemma = lemma.lower() or form
    if form in NAMED_SYMBOLS:
        return Reading(NAMED_SYMBOLS[form], "n")
    if not any(map(str.isalnum, form)):
        return Reading(form)
    if tag == "CD" or _NUMERAL.fullmatch(form):
        return Reading(form, "n", "number")
    if form in ("n't", "nt"):
        return Reading("not")
    is_name = tag.startswith("NNP")
    if form in NEGATORS:
        return Reading(form)
    is_homograph = (is_name and text.isupper()) or (form == "mine" and tag != "PRP")  # "US"
    if form in PRONOUNS and not is_homograph:
        return Reading(PRONOUNS[form], "n", "pronoun")
    if form in QUANTIFIERS:
        return Reading({"any": "some", "each": "every"}.get(form, form), "a", "quantifier")
    if tag in _FUNCTION_TAGS:
        return Reading(CLIPPED_MODALS.get(form, form))
    if tag.startswith("VB"):
        return Reading(lemma, "v", "copula" if lemma == "be" else "common")
    if tag.startswith(("PRP", "WP")):
        return Reading("we" if form == "'s" else form, "n", "pronoun")
    if tag.startswith(("JJ", "AFX")):
        return Reading(lemma, "a")
    if tag.startswith(("RB", "WRB", "UH")):
        return Reading(lemma, "r")
    return Reading(lemma, "n", "name" if is_name else "common")
