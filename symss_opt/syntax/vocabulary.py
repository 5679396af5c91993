"""What a token's form and tag say about it."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from symss_opt.languages import words
from symss_opt.languages.grammar import Grammar

_FUNCTION_TAGS = words("CC DT EX IN MD PDT POS RP TO WDT")
_NUMERAL = re.compile(r"[-+]?[.,]?\d[\d.,/:]*")

Kind = Literal["common", "name", "pronoun", "number", "copula", "quantifier"]


class Reading(NamedTuple):
    """A token out of context. ``pos`` is empty unless it is a content word."""

    lemma: str
    pos: str = ""
    kind: Kind = "common"


@lru_cache(maxsize=1 << 16)
def read_word(text: str, lemma: str, tag: str, grammar: Grammar) -> Reading:
    """Classify a token by its form and its Penn Treebank tag."""
    form = text.lower().replace("’", "'")
    form = grammar.variants.get(form, form)
    lemma = lemma.lower() or form
    if form in grammar.symbols:
        return Reading(grammar.symbols[form], "n")
    if not any(map(str.isalnum, form)):
        return Reading(form)
    if tag == "CD" or _NUMERAL.fullmatch(form):
        return Reading(form, "n", "number")
    is_name = tag.startswith("NNP")
    if (full := grammar.full_forms.get(form, form)) in grammar.negators:
        return Reading(full)
    # "US" is no pronoun.
    is_homograph = (is_name and text.isupper()) or (form in grammar.homographs and tag != "PRP")
    if form in grammar.pronouns and not is_homograph:
        return Reading(grammar.pronouns[form], "n", "pronoun")
    if form in grammar.quantifiers:
        return Reading(grammar.quantifiers[form], "a", "quantifier")
    if tag in _FUNCTION_TAGS:
        return Reading(grammar.full_forms.get(form, lemma))
    if tag.startswith("VB"):
        return Reading(lemma, "v", "copula" if lemma in grammar.copulas else "common")
    if tag.startswith(("PRP", "WP")):
        return Reading(form, "n", "pronoun")
    if tag.startswith(("JJ", "AFX")):
        return Reading(lemma, "a")
    if tag.startswith(("RB", "WRB", "UH")):
        return Reading(lemma, "r")
    return Reading(lemma, "n", "name" if is_name else "common")
