"""What a parser returns, and what the role rules make of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from symss_opt._names import DEFAULT_LANGUAGE

#: From one character to just after another.
Span = tuple[int, int]


class Token(NamedTuple):
    """One token of a parse, in plain values that can be cached and sent to workers.

    ``tag`` is a Penn Treebank tag and ``dep`` a label of spaCy's English scheme. ``head`` is the
    position of the governing token in the text; the root of a sentence is its own head.
    ``start`` and ``end`` count characters of the cleaned text. Other schemes are converted to
    this one, and ``morph`` keeps their features, such as "Person=1|Tense=Past".
    """

    text: str
    lemma: str
    tag: str
    dep: str
    head: int
    start: int = 0
    end: int = 0
    morph: str = ""

    def feature(self, name: str) -> str:
        """Return the value of a feature such as "Person", or the empty string."""
        return f"|{self.morph}".partition(f"|{name}=")[2].partition("|")[0]


class Parser(Protocol):
    """A parser back end."""

    def parse(self, texts: Sequence[str]) -> list[list[Token]]:
        """Parse a batch of texts, each of any number of sentences."""


@dataclass(slots=True)
class Word:
    """A content word.

    Attributes
    ----------
    text : str
        The word as written.
    lemma : str
        Its base form in lower case; a phrasal verb includes its particle (``"give_up"``).
    pos : {"n", "v", "a", "r"}
        WordNet's part of speech. Names, pronouns and numbers are nouns.
    kind : {"common", "name", "pronoun", "number", "copula", "quantifier"}
    token : int
        Its position among the tokens.
    role : str
        The role of the smallest phrase that contains it. A phrase within another ("of the
        dog", "John's") is "other", and a subordinate clause has roles of its own.
    is_head : bool
        Whether it heads that phrase, as opposed to modifying its head.
    negated : bool
        Whether a negation applies to it. A clause's negation is marked on its verb, wherever in
        the clause it is expressed ("no dog barks", "nobody came").
    modal : str
        The lemma of a verb's modal auxiliary, or the empty string.
    """

    text: str
    lemma: str
    pos: str
    kind: Literal["common", "name", "pronoun", "number", "copula", "quantifier"]
    token: int
    role: str
    is_head: bool
    negated: bool = False
    modal: str = ""


class Link(NamedTuple):
    """A relation between two content words, given by their positions in ``Analysis.words``.

    ``relation`` is "subject", "object", "recipient", "predicate" or "adverbial" for a phrase of
    the governor's clause, "clause" for a subordinate verb, "nested" for a phrase within a
    phrase, "modifier" or "conjunct". ``marker`` is the preposition or subordinator between the
    two, if any. A word can have several links: in "the dog that barked ran" it is two subjects.
    """

    word: int
    governor: int
    relation: str
    marker: str = ""


@dataclass(frozen=True, slots=True)
class Phrase:
    """The head of a phrase, with its role in a clause.

    Attributes
    ----------
    role : {"subject", "verb", "object", "adverbial", "other"}
    head : str
        The head word as written.
    lemma : str
        Its base form in lower case; a phrasal verb includes its particle (``"give_up"``).
    pos : {"n", "v", "a", "r"}
        WordNet's part of speech.
    clause : int
        The number of its clause within the text.
    """

    role: str
    head: str
    lemma: str
    pos: str
    clause: int


@dataclass(slots=True)
class Analysis:
    """A text with its roles worked out."""

    tokens: Sequence[Token]
    words: list[Word]
    links: list[Link]
    phrases: list[Phrase]
    language: str = DEFAULT_LANGUAGE
    #: The text as it was given, where a comparison needs what cleaning took from it.
    text: str = ""


def overlap(span: Span | None, other: Span | None) -> bool:
    """Say whether two spans have a character in common."""
    return bool(span and other and span[0] < other[1] and other[0] < span[1])
