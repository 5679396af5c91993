"""A dependency tree that can be edited."""

from collections.abc import Container, Sequence
from itertools import repeat

from symss_opt.languages import words
from symss_opt.languages.grammar import Grammar
from symss_opt.syntax.structures import Token
from symss_opt.syntax.vocabulary import Reading, read_word

SUBJECTS = words("nsubj nsubjpass csubj csubjpass")


class Arcs:
    """The heads, labels and dependents of a text's tokens, as lists indexed by token."""

    def __init__(self, deps: Sequence[str], heads: Sequence[int]) -> None:
        self.deps, self.heads = list(deps), list(heads)
        self.children: list[list[int]] = [[] for _ in heads]
        for i, head in enumerate(heads):
            if head != i:
                self.children[head].append(i)

    def child(self, i: int, deps: Container[str]) -> int | None:
        """Return the first child that has one of these labels."""
        for child in self.children[i]:
            if self.deps[child] in deps:
                return child
        return None

    def move(self, i: int, head: int, dep: str) -> None:
        """Attach a token, with all below it, to another head."""
        if self.heads[i] != i:
            self.children[self.heads[i]].remove(i)
        if head != i:
            self.children[head].append(i)
        self.heads[i], self.deps[i] = head, dep

    def replace(self, old: int, new: int, dep: str) -> None:
        """Put a descendant in a token's place, and hang that token under it as ``dep``."""
        self.move(new, new if self.heads[old] == old else self.heads[old], self.deps[old])
        for child in self.children[old]:
            self.heads[child] = new
        self.children[new] += self.children[old]
        self.children[old] = []
        self.move(old, new, dep)


class Tree(Arcs):
    """A parse, with the reading of each token."""

    def __init__(self, tokens: Sequence[Token], grammar: Grammar) -> None:
        texts, lemmas, tags, deps, heads, _, _, morphs = zip(*tokens, strict=True)
        super().__init__(deps, heads)
        self.grammar = grammar
        self.texts: Sequence[str] = texts
        self.tags: Sequence[str] = tags
        self.morphs: Sequence[str] = morphs
        self.readings: list[Reading] = list(map(read_word, texts, lemmas, tags, repeat(grammar)))

    def lemma(self, i: int) -> str:
        """Return a token's lemma, or the empty string beyond the ends of the text."""
        return self.readings[i].lemma if 0 <= i < len(self.readings) else ""

    def mute(self, i: int, lemma: str = "") -> None:
        """Make a token a function word."""
        self.readings[i] = Reading(lemma)
