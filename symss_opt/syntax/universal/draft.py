"""A parse in Universal Dependencies while it is being edited."""

from collections.abc import Container, Sequence

from symss_opt.languages.language import Language
from symss_opt.syntax.structures import Token
from symss_opt.syntax.tree import Arcs

NOMINALS = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM"})
VERBALS = frozenset({"VERB", "AUX"})
#: The label of a token that has become part of the one before it.
JOINED = "joined"

#: Other subtypes are dropped.
_SUBTYPES = {
    "acl:relcl": "relcl",
    "aux:pass": "auxpass",
    "compound:prt": "prt",
    "csubj:pass": "csubjpass",
    "det:predet": "predet",
    "nmod:poss": "poss",
    "nsubj:pass": "nsubjpass",
    "obl:agent": "agent",
}
_LONGEST_PHRASE = 4
#: A chain of fixed phrases hands its dependents on from each to the next, in quadratic time.
_MOST_DEPENDENTS = 50


class Draft(Arcs):
    """The tokens, with their lemmas and parts of speech as lists that the rules may change."""

    def __init__(self, tokens: Sequence[Token], language: Language) -> None:
        deps = [_SUBTYPES.get(token.dep, token.dep.partition(":")[0]) for token in tokens]
        super().__init__(deps, [token.head for token in tokens])
        self.tokens, self.grammar, self.lists = list(tokens), language.grammar, language.universal
        self.forms = self.grammar.forms(token.text for token in tokens)
        self.lemmas = [token.lemma for token in tokens]
        self.pos = [token.tag for token in tokens]
        #: The Penn tags that the rules have settled.
        self.tags: dict[int, str] = {}

    def feature(self, i: int, name: str) -> str:
        """Return the value of a token's feature, or the empty string."""
        return self.tokens[i].feature(name)

    def dependents(self, i: int, deps: Container[str]) -> list[int]:
        """List the children that have one of these labels, in the order of the text."""
        children = self.children[i]
        return sorted([child for child in children if self.deps[child] in deps]) if children else []

    def marker(self, i: int) -> str:
        """Return the lemma of a word's preposition, or the empty string."""
        return next((self.lemmas[case] for case in self.dependents(i, ("case",))), "")

    def is_under(self, i: int, above: int) -> bool:
        """Say whether a token is another, or lies below it."""
        while i != above and self.heads[i] != i:
            i = self.heads[i]
        return i == above

    def lift(self, i: int, old: int, dep: str) -> None:
        """Put a descendant in a token's place, and hang that token, with the rest, under it."""
        self.move(i, i if self.heads[old] == old else self.heads[old], self.deps[old])
        self.move(old, i, dep)

    def silence(self, i: int, lemma: str = "") -> None:
        """Make a token a function word with no place in the structure."""
        self.deps[i], self.tags[i], self.lemmas[i] = "dep", "EX", lemma or self.lemmas[i]

    def join_fixed_phrases(self) -> None:
        """Make one token of "cerca de", whichever of its many shapes the parser has chosen."""
        for first, form in enumerate(self.forms):
            if form not in self.lists.phrase_openers:
                continue
            for stop in range(min(first + _LONGEST_PHRASE, len(self.forms)), first + 1, -1):
                found = self.lists.fixed_phrases.get(tuple(self.forms[first:stop]))
                if found and self.deps[first] != JOINED and self._join(range(first, stop), *found):
                    break

    def _join(self, run: range, lemma: str, pos: str) -> bool:
        first, last = run[0], run[-1]
        if any(len(self.children[i]) > _MOST_DEPENDENTS for i in run):
            return False
        # A preposition's noun, or a conjunction's verb, is the head of its last word, or hangs
        # from one of its words.
        owner, dep = self.heads[last], "case" if pos == "ADP" else "mark"
        while owner in run and self.heads[owner] != owner:
            owner = self.heads[owner]
        if pos == "ADV":
            dep = "advmod"
        elif owner <= last:
            later = [
                k for i in run for k in self.children[i] if k > last and self.pos[k] != "PUNCT"
            ]
            if not later:
                return False
            owner = min(later)
        for i in run:
            if owner not in run and self.is_under(owner, i):
                self.lift(owner, i, dep)
            for child in [child for child in self.children[i] if child not in run]:
                self.move(child, first if owner in run or pos == "ADV" else owner, self.deps[child])
        self.move(first, first if owner in run else owner, dep)
        for i in run[1:]:
            self.move(i, first, JOINED)
            left, right = self.tokens[first], self.tokens[i]
            text = left.text + " " * (right.start - left.end) + right.text
            self.tokens[first] = left._replace(text=text, end=right.end, morph="")
        self.forms[first] = " ".join(self.forms[first : last + 1])
        self.lemmas[first], self.pos[first] = lemma, pos
        return True
