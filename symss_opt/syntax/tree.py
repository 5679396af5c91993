"""A dependency tree that can be edited, and edits that give paraphrases one shape."""

from collections.abc import Container, Sequence

from symss_opt.languages import words
from symss_opt.syntax.structures import Token
from symss_opt.syntax.vocabulary import Reading, read_word

SUBJECTS = words("nsubj nsubjpass csubj csubjpass")


class Tree:
    """The parse of a text, with one list per attribute, indexed by token."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        texts, lemmas, tags, deps, heads, _, _ = zip(*tokens, strict=True)
        self.texts: Sequence[str] = texts
        self.tags: Sequence[str] = tags
        self.deps: list[str] = list(deps)
        self.heads: list[int] = list(heads)
        self.readings: list[Reading] = list(map(read_word, texts, lemmas, tags))
        self.children: list[list[int]] = [[] for _ in tokens]
        for i, head in enumerate(heads):
            if head != i:
                self.children[head].append(i)

    def lemma(self, i: int) -> str:
        """Return a token's lemma, or the empty string beyond the ends of the text."""
        return self.readings[i].lemma if 0 <= i < len(self.readings) else ""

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

    def mute(self, i: int, lemma: str = "") -> None:
        """Make a token a function word."""
        self.readings[i] = Reading(lemma)
