"""A text as the units that are aligned: its content words, and each number as one whole."""

from dataclasses import dataclass

import numpy as np

from symss_opt.features.aligned.lexemes import Lexeme, lexeme
from symss_opt.features.aligned.numbers import ORDINALS, could_be_number, read_number
from symss_opt.syntax.structures import Analysis, Word

#: A word's mass is its rarity in WordNet, a fixed table, times these factors.
KIND_FACTOR = {"copula": 0.3, "pronoun": 0.6}
MODIFIER_FACTOR = 1.0
#: Every number weighs the same, so that "12" and "twelve" do.
NUMBER_RARITY = 7.0

#: A place in the structure: the governing unit, the relation to it, and the preposition.
Slot = tuple[int, str, str]


@dataclass(slots=True)
class Unit:
    """A word or a number. Two with one ``key`` are the same; a number's key is its value."""

    word: Word
    text: str
    lexeme: Lexeme
    key: str | float
    kind: str
    mass: float
    slots: list[Slot]


@dataclass(slots=True)
class Side:
    """One text of a pair, with its tokens in lower case and the sum of its words' vectors."""

    units: list[Unit]
    tokens: list[str]
    mass: float
    topic: np.ndarray | None


def _unit(word: Word, text: str, value: float | None) -> Unit:
    found = lexeme(word.lemma, word.pos)
    factor = KIND_FACTOR.get(word.kind, 1.0) * (1.0 if word.is_head else MODIFIER_FACTOR)
    if value is None:
        return Unit(word, text, found, found.letters, word.kind, factor * found.rarity, [])
    return Unit(word, text, found, value, "number", factor * NUMBER_RARITY, [])


def _topic(units: list[Unit]) -> np.ndarray | None:
    known = [unit for unit in units if unit.lexeme.vector is not None and unit.kind != "number"]
    if not known:
        return None
    masses = np.array([unit.mass for unit in known])
    # Not a matrix product, whose last digits depend on the BLAS.
    total = np.einsum("i,ij", masses, np.array([unit.lexeme.vector for unit in known]))
    return total / (np.sqrt(np.einsum("i,i", total, total)) or 1.0)


def make_side(analysis: Analysis) -> Side:
    """Turn an analysed text into units."""
    written = [token.text for token in analysis.tokens] or [""]
    tokens = [text.lower() for text in written]
    # A text of no content words, such as an emoji, is compared token by token.
    words = analysis.words or [
        Word(text, tokens[i], "n", "name", i, "other", True) for i, text in enumerate(written)
    ]
    units: list[Unit] = []
    unit_of: list[int] = []
    taken = 0
    for word in words:
        if word.token >= taken:
            text, value = word.text, ORDINALS.get(word.lemma) if word.pos == "a" else None
            if could_be_number(tokens[word.token]) and (number := read_number(tokens, word.token)):
                value, taken = number
                text = " ".join(written[word.token : taken])
            units.append(_unit(word, text, value))
        unit_of.append(len(units) - 1)
    for index, governor, relation, marker in analysis.links:
        if unit_of[index] != unit_of[governor]:
            units[unit_of[index]].slots.append((unit_of[governor], relation, marker))
    return Side(units, tokens, sum([unit.mass for unit in units]), _topic(units))
