"""Closed classes of English words, and what a token's form and tag say about it."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple


def words(text: str) -> frozenset[str]:
    """Make a set of the words of a string."""
    return frozenset(text.split())


NEGATORS = words("not never no neither nor hardly scarcely barely seldom rarely nowhere non")
NEGATIVE_PRONOUNS = words("nobody noone nothing none")
QUANTIFIERS = words("all any both each every few many most much several some another")
RELATIVE_PRONOUNS = words("who which that whose")
#: Verbs whose "to" or "for" phrase can also stand as an indirect object.
DATIVE_VERBS = {
    "to": words(
        "assign award bring deliver donate email feed forward give grant hand lease lend loan mail "
        "offer owe pass pay present promise read rent sell send serve show teach tell throw toss "
        "write"
    ),
    "for": words("bake book build buy cook fetch knit make order pour prepare"),
}
#: Verbs after which a lone "-ing" word is an action of the same subject, not a thing.
GERUND_VERBS = words(
    "avoid be begin come consider continue enjoy finish go hate keep like love practise practice "
    "prefer quit sit stand start stop try"
)
#: Verbs that need an object, so that without one they are passive: "Two killed in crash".
TRANSITIVE_VERBS = words(
    "accuse appoint arrest ban convict damage destroy detain elect evacuate execute "
    "injure jail kidnap kill murder name release rescue sentence suspend wound"
)
TIMES = words(
    "time moment second minute hour day week weekend month year decade century morning noon "
    "afternoon evening night midnight dawn dusk today tomorrow yesterday spring summer autumn "
    "winter monday tuesday wednesday thursday friday saturday sunday january february march april "
    "may june july august september october november december"
)

_PRONOUNS = {
    form: forms.split()[0]
    for forms in (
        "i me my mine myself",
        "you your yours yourself yourselves",
        "he him his himself",
        "she her hers herself",
        "it its itself",
        "we us our ours ourselves",
        "they them their theirs themselves 'em",
        "who whom",
        "whose",
        "what",
        "which",
        # "I saw nobody" and "I did not see anybody" both negate "I saw someone".
        "someone somebody anyone anybody nobody noone none",
        "something anything nothing",
        "everyone everybody",
        "everything",
    )
    for form in forms.split()
}
_MODALS = {"ca": "can", "wo": "will", "'ll": "will", "sha": "shall", "'d": "would"}
CURRENCIES = {"$": "dollar", "€": "euro", "£": "pound", "¥": "yen"}
_SYMBOLS = {"%": "percent", **CURRENCIES}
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
    if form in _SYMBOLS:
        return Lexeme(_SYMBOLS[form], "n")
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
    if form in _PRONOUNS and not is_homograph:
        return Lexeme(_PRONOUNS[form], "n", "pronoun")
    if form in QUANTIFIERS:
        return Lexeme({"any": "some", "each": "every"}.get(form, form), "a", "quantifier")
    if tag in _FUNCTION_TAGS:
        return Lexeme(_MODALS.get(form, form))
    if tag.startswith("VB"):
        return Lexeme(lemma, "v", "copula" if lemma == "be" else "common")
    if tag.startswith(("PRP", "WP")):
        return Lexeme("we" if form == "'s" else form, "n", "pronoun")
    if tag.startswith(("JJ", "AFX")):
        return Lexeme(lemma, "a")
    if tag.startswith(("RB", "WRB", "UH")):
        return Lexeme(lemma, "r")
    return Lexeme(lemma, "n", "name" if is_name else "common")
