"""A language: how it is written and parsed, and how its words are found in WordNet."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from symss_opt.languages.grammar import Grammar, Universal
from symss_opt.languages.harmless import Harmless
from symss_opt.languages.meaning import Meaning
from symss_opt.languages.notation import Notation
from symss_opt.languages.numerals import Numerals

#: A pattern and its replacement.
Edit = tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Writing:
    """What the cleaning of a text, and the guess at its language, must know."""

    #: Frequent words that no other language here has, and the letters beyond ASCII.
    telling_words: frozenset[str]
    letters: str = ""
    #: The words that a title leaves in lower case.
    small_words: frozenset[str] = frozenset()
    #: A line that ends in one of these goes on in the next.
    open_ends: frozenset[str] = frozenset()
    #: Before these, "<b>" is what the text is about.
    names_of_tags: tuple[str, ...] = ()
    #: Edits that join what tokenised text has parted: "do n't".
    joins: tuple[Edit, ...] = ()
    #: Edits that only the parser sees. They keep the text's length.
    hints: tuple[Edit, ...] = ()
    #: For ``str.translate``: the accents that people leave out, and what they type instead.
    accents: Mapping[int, int] = field(default_factory=dict)


class LemmaList(NamedTuple):
    """A file of lemmas by WordNet 3.0 offset, in the Open Multilingual Wordnet's format."""

    #: Where it may lie under ``SYMSS_DATA_DIR``.
    path: str
    url: str
    sha256: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Vocabulary:
    """The way from a word as it is typed to WordNet's synsets."""

    #: Takes ``is_known(word, pos)``, and gives an object whose ``bases(word, pos)`` lists the
    #: known words of which one may be an inflection, and whose ``likely(bases)`` thins them out.
    lemmatiser: Callable[..., Any]
    #: A word may be listed with a hyphen after one of these, or without this ending.
    hyphenated_prefixes: tuple[str, ...] = ()
    possessive_ending: str = ""
    #: The ending with which the lists give a reflexive verb.
    reflexive_ending: str = ""
    #: Letters that only look like another with an accent.
    distinct_letters: str = ""
    #: With no list, the language's words are WordNet's own.
    lists: tuple[LemmaList, ...] = ()
    #: With lists: the spaCy model that gives frequencies, and vectors for the words that they lack.
    model: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Language:
    """All that the shared code may ask."""

    code: str
    name: str
    #: The shipped profile that scores its text when none is named; and with the encoder at hand.
    profile: str
    best_profile: str
    #: By name, the class of each back end: see `symss_opt.syntax.dependency.SpacyParser`.
    parsers: Mapping[str, Any]
    writing: Writing
    grammar: Grammar
    universal: Universal
    numerals: Numerals
    notation: Notation
    vocabulary: Vocabulary
    meaning: Meaning
    harmless: Harmless
    #: Sentences with nothing in common, whose cosines show where an encoder's scale starts.
    unrelated: tuple[str, ...]
