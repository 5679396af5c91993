"""A phrase-structure tree that knows its parents, its heads and its words' positions."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nltk import Tree

NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS"})
VERBS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ"})
ADJECTIVES = frozenset({"JJ", "JJR", "JJS", "AFX", "ADJP", "WHADJP", "JJP"})
ADVERBS = frozenset({"RB", "RBR", "RBS", "WRB", "ADVP", "WHADVP"})
NOUN_PHRASES = frozenset({"NP", "NML", "NX", "NAC", "WHNP"})
CLAUSES = frozenset({"S", "SINV", "SQ", "SBAR", "SBARQ"})
COORDINATORS = frozenset({"CC", "CONJP"})
PUNCTUATION = frozenset({",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"})


@dataclass(eq=False, slots=True)
class Constituent:
    """A phrase, or a word when it has no children. A word's label is its tag."""

    label: str
    children: list[Constituent] = field(default_factory=list)
    position: int = -1
    text: str = ""
    lemma: str = ""
    parent: Constituent | None = None
    head: Constituent | None = None

    @property
    def word(self) -> Constituent:
        """The word that heads this node."""
        return self.head.word if self.head else self

    @property
    def content(self) -> list[Constituent]:
        """The children that are not punctuation."""
        return [child for child in self.children if child.label not in PUNCTUATION]

    def find(self, labels: Container[str]) -> list[Constituent]:
        """List the children that have one of these labels."""
        return [child for child in self.children if child.label in labels]

    def before(self) -> list[Constituent]:
        """List the sisters on the left, in the order of the text."""
        return self.parent.children[: self.parent.children.index(self)] if self.parent else []

    def follows(self, labels: Container[str]) -> bool:
        """Say whether the nearest sister on the left has one of these labels."""
        return any(sister.label in labels for sister in self.before()[-1:])

    def spine(self) -> Iterator[Constituent]:
        """Yield this node, its head, that one's head, and so on down to the word."""
        yield self
        if self.head:
            yield from self.head.spine()

    def words(self) -> Iterator[Constituent]:
        """Yield the words under this node."""
        if not self.children:
            yield self
        for child in self.children:
            yield from child.words()


def from_tree(tree: Tree, words: Iterator[tuple[int, str]]) -> Constituent:
    """Copy an NLTK tree, whose leaves take their positions and lemmas from ``words``."""
    if isinstance(tree[0], str):
        position, lemma = next(words)
        return Constituent(
            tree.label(), position=position, text=tree[0].lower(), lemma=lemma.lower()
        )
    children = [from_tree(child, words) for child in tree]
    if tree.label() != "ADJP":
        children = _bracket_hyphens(children)
    if tree.label() in {"NP", "VP", "S"}:
        children = _bracket_prepositions(children)
    if tree.label() in NOUN_PHRASES:
        children = _bracket_conjuncts(children)
    return _phrase(tree.label(), _bracket_clause(tree.label(), children))


def _phrase(label: str, children: Sequence[Constituent]) -> Constituent:
    node = Constituent(label, list(children))
    for child in children:
        child.parent = node
    return node


def _bracket_clause(label: str, children: list[Constituent]) -> list[Constituent]:
    """Supply a missing clause node.

    The Treebank often leaves it out of an aside such as ", analysts say,", and a chart parser
    drops any bracket that it is unsure of.
    """
    labels = {child.label for child in children}
    if label in {"PRN", "FRAG", "TOP"} and {"NP", "VP"} <= labels:
        return [_phrase("S", children)]
    if label not in {"SBAR", "SBARQ"} or len(children) < 2:
        return children
    opener, *rest = children
    if opener.label in {"WP", "WDT"}:
        opener = _phrase("WHNP", [opener])
    if opener.label.startswith(("WH", "IN")) and not labels & CLAUSES and labels & {"VP", *VERBS}:
        rest = [_phrase("S" if label == "SBAR" else "SQ", rest)]
    return [opener, *rest]


def _bracket_prepositions(children: list[Constituent]) -> list[Constituent]:
    """Supply a missing prepositional phrase, unless its noun phrase is a subject."""
    for at in range(1, len(children) - 1):
        word, phrase, *rest = children[at:]
        is_subject = bool(rest) and rest[0].label == "VP"
        if word.label in {"IN", "TO"} and phrase.label == "NP" and not is_subject:
            return children[:at] + _bracket_prepositions([_phrase("PP", [word, phrase]), *rest])
    return children


def _bracket_hyphens(children: list[Constituent]) -> list[Constituent]:
    """Bracket a hyphenated word that the revised Treebank leaves flat, as in "co - wrote it"."""
    for at in range(1, len(children) - 1):
        first, hyphen, last = children[at - 1 : at + 2]
        if hyphen.label == "HYPH" and last.label in VERBS and not first.children:
            # It keeps the tag of its last part, since it stands where that word would.
            word = _phrase(last.label, [first, hyphen, last])
            return children[: at - 1] + _bracket_hyphens([word, *children[at + 2 :]])
    return children


def _bracket_conjuncts(children: list[Constituent]) -> list[Constituent]:
    """Give structure to a flat noun phrase: "old cats and dogs", "stock and bond prices"."""
    inner = [at for at in range(1, len(children) - 1) if children[at].label == "CC"]
    if not inner or children[-1].label == "POS" or any(c.label == "NP" for c in children):
        return children
    at = inner[-1]
    left = at - 2 if children[at - 1].label == "," and at > 1 else at - 1
    before, after = children[left], children[at + 1 :]
    joins_heads = before.label in {*NOUNS, "PRP", "NX"} and (
        len(after) == 1
        or before.label in {"NNS", "PRP", "NX"}
        or after[0].label in {"DT", "PRP$", "JJ"}
        or all(child.label == "NNP" for child in after)
    )
    if not joins_heads:
        label = "ADJP" if before.label in ADJECTIVES else "NML"
        if left == 0 and len(after) == 1:
            return children
        return [*children[:left], _phrase(label, children[left : at + 2]), *after[1:]]
    cuts = [i for i in range(1, at + 1) if i == at or children[i].label == ","]
    grouped = []
    for start, end in pairwise([-1, *cuts, len(children)]):
        grouped += [_phrase("NP", children[start + 1 : end])] if end > start + 1 else []
        grouped += children[end : end + 1]
    return grouped
