"""From a universal part of speech and its features to a Penn Treebank tag."""

from symss_opt.syntax.structures import Token

TAGS = {
    "ADJ": "JJ",
    "ADP": "IN",
    "ADV": "RB",
    "AUX": "VB",
    "CCONJ": "CC",
    "DET": "DT",
    "INTJ": "UH",
    "NOUN": "NN",
    "NUM": "CD",
    "PART": "TO",
    "PRON": "PRP",
    "PROPN": "NNP",
    "PUNCT": ".",
    "SCONJ": "IN",
    "SPACE": "_SP",
    "SYM": "SYM",
    "VERB": "VB",
    "X": "FW",
}
_DEGREES = {"Cmp": "R", "Sup": "S"}


def penn_tag(pos: str, token: Token) -> str:
    """Give the nearest tag. Every finite verb that is not past counts as present."""
    tag = TAGS.get(pos, "FW")
    if tag == "VB":
        return _verb_tag(token)
    if tag in ("DT", "PRP") and token.feature("Poss"):
        return "PRP$"
    if tag == "RB" and token.feature("PronType") in ("Int", "Rel", "Int,Rel"):
        return "WRB"
    if tag in ("JJ", "RB"):
        return tag + _DEGREES.get(token.feature("Degree"), "")
    return tag + "S" * (tag in ("NN", "NNP") and token.feature("Number") == "Plur")


def _verb_tag(token: Token) -> str:
    form, tense = token.feature("VerbForm"), token.feature("Tense")
    if form in ("Ger", "Part"):
        return "VBG" if form == "Ger" or tense == "Pres" else "VBN"
    if form != "Fin" or token.feature("Mood") == "Imp":
        return "VB"
    return "VBD" if tense in ("Past", "Imp", "Pqp") else "VBP"
