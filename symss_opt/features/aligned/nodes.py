"""A text as the nodes that are aligned: its content words, and each number as one whole."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from symss_opt.features.aligned.lexemes import Lexeme, lexeme
from symss_opt.features.aligned.source import Source
from symss_opt.features.values import Value
from symss_opt.languages import load_language
from symss_opt.languages.language import Language
from symss_opt.languages.meaning import Meaning
from symss_opt.syntax.structures import Analysis, Span, Token, Word

#: A word's mass is its rarity in WordNet, which no batch changes, times these factors.
_KIND_FACTOR = {"copula": 0.3, "pronoun": 0.6}
_POS_FACTOR = {"n": 1.0, "v": 1.0, "a": 0.85, "r": 0.6}
_MODIFIER_FACTOR = 0.8
#: Every number is equally rare, so that "12" and "twelve" weigh the same.
_NUMBER_RARITY = 7.0
#: A name whose sign is part of it: C++, F#, B-.
GRADE = re.compile(r"(?:[A-Z]{1,2}|[cf])(?:\+\+|[-+#−–])")
#: How many tokens away a word can deny another, or mark it.
_NEAR = 6
#: The features of a pronoun that only a verb's ending shows.
IMPLIED = "Implied=Yes"

#: A place in the structure: the governing node, the relation to it, and the preposition.
Slot = tuple[int, str, str]


@dataclass(slots=True)
class Node:
    """A word or a number. Two with one ``key`` are the same; a number's key is its value."""

    word: Word
    lexeme: Lexeme
    key: str | float
    kind: str
    mass: float
    negated: bool
    #: The text as written, and where it lies.
    text: str = ""
    span: Span = (0, 0)
    #: The tokens between the node before and this one.
    lead: range = range(0)
    #: The value that it is, or is a word of.
    value: Value | None = None
    slots: list[Slot] = field(default_factory=list)


@dataclass(slots=True)
class Side:
    """One text of a pair, or some of its sentences.

    ``topic`` is the direction of the sum of the words' vectors.
    """

    language: Language
    source: Source
    parse: Sequence[Token]
    tokens: list[str]
    nodes: list[Node]
    #: The first token of each node.
    starts: list[int]
    function_words: list[str]
    mass: float
    topic: np.ndarray | None

    @property
    def meaning(self) -> Meaning:
        """The word lists of its language."""
        return self.language.meaning

    @property
    def values(self) -> Sequence[Value]:
        """The values in its sentences."""
        return self.source.values

    def nodes_within(self, span: Span) -> range:
        """List the nodes that lie in a stretch of the text, wholly or in part."""
        first = bisect_right(self.nodes, span[0], key=lambda node: node.span[1])
        return range(first, bisect_left(self.nodes, span[1], key=lambda node: node.span[0]))

    def span(self, first: int, last: int) -> Span:
        """Return where a run of tokens lies, from the first to the last."""
        return self.parse[first].start, self.parse[last].end

    def show(self, span: Span) -> str:
        """Return a stretch of the text."""
        return self.source.written[span[0] : span[1]]

    def quote(self, span: Span, run: Sequence[int]) -> str:
        """Return the stretch of some nodes, after any of them that only an ending shows."""
        words = [self.nodes[i].word for i in run]
        unsaid = [f"({w.text}) " for w in words if self.parse[w.token].morph == IMPLIED]
        return "".join(unsaid[:1]) + self.show(span)

    def passage(self) -> str:
        """Return the words as an encoder should read them: as written, with typos corrected."""
        pieces, done = [], 0
        for token in self.parse:
            if token.start >= done:
                piece = self.show(span := (token.start, token.end))
                piece = self.source.wordings.get(span, token.text if piece.isalpha() else piece)
                pieces += [" " * (token.start > done), piece]
                done = token.end
        return "".join(pieces).strip()

    def lead(self, index: int) -> tuple[str, ...]:
        """Return the function words and marks before a node, without articles and quotes."""
        words = (self.tokens[i] for i in self.nodes[index].lead)
        return tuple([w for w in words if w not in self.meaning.articles and w not in "\"'"])

    def is_marked(self, node: Node) -> bool:
        """Say whether a word has the marker of an object, as the "a" of "llamó a Juan" is."""
        markers, at = self.language.universal.object_markers, node.word.token
        return any(t.head == at and t.lemma in markers for t in self.parse[max(at - _NEAR, 0) : at])

    def helpers(self, node: Node) -> list[int]:
        """List the tokens that are a verb's auxiliaries."""
        at = node.word.token
        near = range(max(at - 2 * _NEAR, 0), at)
        return [i for i in near if self.parse[i].head == at and self.parse[i].dep[:3] == "aux"]

    def with_helpers(self, node: Node) -> Span:
        """Return a verb's span, stretched to its auxiliaries and to a "used to" or "has to"."""
        first = min(self.helpers(node), default=node.word.token)
        if self.parse[first].tag == "TO" and first > 0:
            first -= 1
        return self.parse[first].start, node.span[1]

    def particle_span(self, node: Node) -> Span:
        """Find the particle of a phrasal verb; for any other node, the node."""
        at, particle = node.word.token, node.word.lemma.partition("_")[2]
        after = range(at + 1, min(at + 2 * _NEAR, len(self.tokens))) if particle else ()
        found = next((i for i in after if self.tokens[i] == particle), None)
        return node.span if found is None else self.span(found, found)

    def marker_span(self, node: Node, marker: str) -> Span:
        """Find the preposition or subordinator that links a node; the node, if it is implied."""
        words = marker.split("_")
        for last in range(node.word.token - 1, -1, -1):
            if self.tokens[last] == words[-1]:
                return self.span(max(last + 1 - len(words), 0), last)
        return node.span

    def with_negator(self, node: Node) -> Span:
        """Return a node's span, stretched to the nearest word that denies it."""
        at = node.word.token
        near = range(max(at - _NEAR, 0), min(at + _NEAR, len(self.tokens)))
        negators = [
            i for i in near if self.tokens[i].replace("’", "'") in self.meaning.signs_of_denial
        ]
        found = min(negators, key=lambda i: (i > at + 1, abs(i - at)), default=at)
        # The "n't" of "didn't" is no word by itself.
        first = found - (found > 0 and self.parse[found - 1].end == self.parse[found].start)
        return min(self.parse[first].start, node.span[0]), max(self.parse[found].end, node.span[1])


def are_two_copulas(x: Node, y: Node) -> bool:
    """Recognise "ser" against "estar", for which WordNet has one verb."""
    stems = {node.word.lemma.partition("_")[0] for node in (x, y)}
    return x.kind == y.kind == "copula" and len(stems) > 1


def make_side(analysis: Analysis, source: Source) -> Side:
    """Turn an analysed text into nodes."""
    tokens, content, language = analysis.tokens, analysis.words, load_language(analysis.language)
    numerals, meaning = language.numerals, language.meaning
    if tokens and not content:
        # With no content word ("?!", an emoji) the text stands as one word, and so equals itself.
        text = " ".join([token.text for token in tokens])
        tokens = [Token(text, text, "", "ROOT", 0, tokens[0].start, tokens[-1].end)]
        content = [Word(text, text.lower(), "n", "name", 0, "other", True)]
    lower = language.grammar.forms(token.text for token in tokens)
    nodes: list[Node] = []
    node_of: list[int] = []
    taken = 0
    for word in content:
        if word.token >= taken:
            lead, taken = range(taken, word.token), word.token + 1
            value = numerals.ordinals.get(word.lemma) if word.pos == "a" else None
            is_numeral = word.kind != "pronoun" and numerals.could_start(
                lower[word.token]
            )  # "no one"
            if is_numeral and (number := numerals.read(lower, word.token)):
                value, taken = number
            node = _node(word, value, language)
            node.lead, node.span = lead, (tokens[word.token].start, tokens[taken - 1].end)
            node.text = source.written[node.span[0] : node.span[1]]
            if tokens[word.token].morph == IMPLIED:
                node.text = f"({word.text}) {node.text}"
            nodes.append(node)
        node_of.append(len(nodes) - 1)
    for index, governor, relation, marker in analysis.links:
        node, head = nodes[node_of[index]], nodes[node_of[governor]]
        if node is not head:
            node.slots.append((node_of[governor], relation, marker))
            # "is not happy" denies the happiness, and so can agree with "is unhappy".
            if head.negated and relation == "predicate" and head.kind == "copula":
                node.negated, head.negated = not node.negated, False
            elif (
                head.word.lemma in meaning.denying_words and tokens[node.word.token].dep == "xcomp"
            ):
                node.negated, head.negated = node.negated == head.negated, False
    starts, tail = [node.word.token for node in nodes], range(taken, len(tokens))
    rest = [tokens[i] for run in (*[node.lead for node in nodes], tail) for i in run]
    mass = sum([node.mass for node in nodes])
    small = _function_words(rest, meaning)
    side = Side(language, source, tokens, lower, nodes, starts, small, mass, _topic(nodes))
    for held in source.values:
        for index in side.nodes_within(held.span):
            node = nodes[index]
            node.value = held
            # In a code or a version every zero counts.
            if held.kind == "code" and node.kind == "number" and node.span == held.span:
                node.key = lower[node.word.token]
    return side


def _node(word: Word, value: float | None, language: Language) -> Node:
    found = lexeme(word.lemma, word.pos, language.code)
    factor = 1.0 if word.is_head else _MODIFIER_FACTOR
    if value is not None:
        return Node(word, found, value, "number", factor * _NUMBER_RARITY, word.negated)
    mass = factor * _KIND_FACTOR.get(word.kind, 1.0) * _POS_FACTOR[word.pos] * found.rarity
    key = language.meaning.same_words.get(found.letters, found.letters)
    kind = "symbol" if GRADE.fullmatch(word.text) else word.kind
    return Node(word, found, key, kind, mass, word.negated)


def _function_words(tokens: Sequence[Token], meaning: Meaning) -> list[str]:
    lemmas = [token.lemma.lower() for token in tokens if token.tag != "MD"]
    return [lemma for lemma in lemmas if lemma.isalpha() and lemma not in meaning.uncounted]


def _topic(nodes: list[Node]) -> np.ndarray | None:
    known = [node for node in nodes if node.lexeme.vector is not None and node.kind != "number"]
    if not known:
        return None
    masses = np.array([node.mass for node in known])
    # Not a matrix product, whose last digits depend on the BLAS.
    total = np.einsum("i,ij", masses, np.array([node.lexeme.vector for node in known]))
    return total / (np.einsum("i,i", total, total) ** 0.5 or 1.0)
