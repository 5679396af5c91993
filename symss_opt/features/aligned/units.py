"""A text as the units that are aligned: its content words, and each number as one whole."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from symss_opt.features.aligned.lexemes import Lexeme, lexeme
from symss_opt.languages import words
from symss_opt.languages.en.grammar import NEGATORS
from symss_opt.languages.en.numerals import ORDINALS, could_be_number, read_number
from symss_opt.syntax.structures import Analysis, Token, Word

#: A word's mass is its rarity in WordNet, which no batch changes, times these factors.
_KIND_FACTOR = {"copula": 0.3, "pronoun": 0.6}
_POS_FACTOR = {"n": 1.0, "v": 1.0, "a": 0.85, "r": 0.6}
_MODIFIER_FACTOR = 0.8
#: Every number is equally rare, so that "12" and "twelve" weigh the same.
_NUMBER_RARITY = 7.0
#: These come and go with voice, dative shift and definiteness, or have a term of their own.
_UNCOUNTED = words("a an the by to for be do get") | NEGATORS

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
    negated: bool
    slots: list[Slot]


@dataclass(slots=True)
class Side:
    """One text of a pair; ``topic`` is the direction of the sum of its words' vectors."""

    units: list[Unit]
    tokens: list[str]
    function_words: list[str]
    mass: float
    topic: np.ndarray | None


def make_side(analysis: Analysis) -> Side:
    """Turn an analysed text into units."""
    tokens, content = analysis.tokens, analysis.words
    if not content:
        # With no content word ("?!", an emoji) the text stands as one word, and so equals itself.
        text = " ".join([token.text for token in tokens])
        tokens = [Token(text, text, "", "ROOT", 0)]
        content = [Word(text, text.lower(), "n", "name", 0, "other", True)]
    lower = [token.text.lower() for token in tokens]
    units: list[Unit] = []
    unit_of: list[int] = []
    rest: list[Token] = []
    taken = 0
    for word in content:
        if word.token >= taken:
            rest += tokens[taken : word.token]
            taken = word.token + 1
            text, value = word.text, ORDINALS.get(word.lemma) if word.pos == "a" else None
            if could_be_number(lower[word.token]) and (number := read_number(lower, word.token)):
                value, taken = number
                text = " ".join([token.text for token in tokens[word.token : taken]])
            units.append(_unit(word, text, value))
        unit_of.append(len(units) - 1)
    for index, governor, relation, marker in analysis.links:
        unit, head = units[unit_of[index]], units[unit_of[governor]]
        if unit is not head:
            unit.slots.append((unit_of[governor], relation, marker))
            # "is not happy" denies the happiness, and so can agree with "is unhappy".
            if head.negated and relation == "predicate" and head.kind == "copula":
                unit.negated, head.negated = not unit.negated, False
    function_words = _function_words([*rest, *tokens[taken:]])
    return Side(units, lower, function_words, sum([unit.mass for unit in units]), _topic(units))


def _unit(word: Word, text: str, value: float | None) -> Unit:
    found = lexeme(word.lemma, word.pos)
    factor = 1.0 if word.is_head else _MODIFIER_FACTOR
    if value is not None:
        return Unit(word, text, found, value, "number", factor * _NUMBER_RARITY, word.negated, [])
    mass = factor * _KIND_FACTOR.get(word.kind, 1.0) * _POS_FACTOR[word.pos] * found.rarity
    return Unit(word, text, found, found.letters, word.kind, mass, word.negated, [])


def _function_words(tokens: Sequence[Token]) -> list[str]:
    lemmas = [token.lemma.lower() for token in tokens if token.tag != "MD"]
    return [lemma for lemma in lemmas if lemma.isalpha() and lemma not in _UNCOUNTED]


def _topic(units: list[Unit]) -> np.ndarray | None:
    known = [unit for unit in units if unit.lexeme.vector is not None and unit.kind != "number"]
    if not known:
        return None
    masses = np.array([unit.mass for unit in known])
    # Not a matrix product, whose last digits depend on the BLAS.
    total = np.einsum("i,ij", masses, np.array([unit.lexeme.vector for unit in known]))
    return total / (np.einsum("i,i", total, total) ** 0.5 or 1.0)
