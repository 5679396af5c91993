"""The role rules: one walk down a dependency tree, from each clause to its phrases."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from symss_opt.syntax.rewrites import rewrite
from symss_opt.syntax.structures import Analysis, Link, Phrase, Token, Word
from symss_opt.syntax.tree import SUBJECTS, Tree
from symss_opt.syntax.vocabulary import (
    DATIVE_VERBS,
    NEGATIVE_PRONOUNS,
    NEGATORS,
    RELATIVE_PRONOUNS,
    Lexeme,
    words,
)

_NONE = -1
# Sharing every subject of a long list with every verb of another would take quadratic time.
_MAX_SHARED = 8

_ROLES = {
    "subject": "subject",
    "object": "object",
    "recipient": "object",
    "predicate": "object",
    "adverbial": "adverbial",
    "nested": "other",
    "clause": "other",
}
_RELATIONS = {
    **dict.fromkeys(("attr", "acomp", "oprd"), "predicate"),
    **dict.fromkeys(("prep", "advmod", "npadvmod", "advcl", "pobj"), "adverbial"),
    **dict.fromkeys(("ccomp", "xcomp", "parataxis"), "clause"),
    "agent": "subject",
    "dative": "recipient",
    "dobj": "object",
}
_NESTED = words("prep agent dative poss appos pobj pcomp")
_MODIFIERS = words("amod compound nmod nummod det predet quantmod")
_AUXILIARIES = words("aux auxpass modal")
_ARGUMENTS = SUBJECTS | words("dobj auxpass")
_NOMINALS = words("nsubj nsubjpass dobj pobj attr")
_OPEN_CLAUSES = words("xcomp advcl pcomp conj")


@dataclass(slots=True)
class _Clause:
    number: int
    verb: int = _NONE
    passive: bool = False
    #: What a relative pronoun stands for, and whether one has been met.
    antecedent: int = _NONE
    resolved: bool = False
    #: The grammatical subjects and the objects, which a clause below may share.
    subjects: list[int] = field(default_factory=list)
    objects: list[int] = field(default_factory=list)
    #: The parity of the negators on the verb itself, which coordinated verbs may share.
    denied: bool = False


# A token to visit and the place it fills: clause, role, governor, relation and marker, and a
# list that collects the heads in that place. Plain tuples, since the walk is a hot loop.
_Place = tuple[_Clause, str, int, str, str, list[int] | None]


def analyse(tokens: Sequence[Token]) -> Analysis:
    """Work out the content words, their links and the phrases of a parsed text."""
    if not tokens:
        return Analysis(tokens, [], [], [])
    tree = Tree(tokens)
    rewrite(tree)
    return _Walk(tree).run(tokens)


class _Walk:
    """Visits each token once, after its head, with the place that the head has given it."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.words: dict[int, Word] = {}
        self.links: list[tuple[int, int, str, str]] = []
        self.phrases: list[tuple[int, int, str]] = []
        self.n_clauses = 0
        self.queue: list[tuple[int, _Place]] = []
        #: Arguments that a clause takes from elsewhere, known only when the walk is over.
        self.shared: list[tuple[list[int], _Clause, str]] = []
        self.relatives: list[_Clause] = []

    def run(self, tokens: Sequence[Token]) -> Analysis:
        tree = self.tree
        for root, head in enumerate(tree.heads):
            if root == head:
                self.sentence(root)
        for clause in self.relatives:
            if not clause.resolved and not clause.objects and not clause.passive:
                self.shared.append(([clause.antecedent], clause, "object"))
        for heads, clause, relation in self.shared:
            for i in heads[:_MAX_SHARED]:
                self.links.append((i, clause.verb, relation, ""))
                self.phrases.append((clause.number, i, relation))

        found = self.words
        position = {i: n for n, i in enumerate(sorted(found))}
        links = [
            Link(position[i], position[governor], relation, marker)
            for i, governor, relation, marker in self.links
            if governor != _NONE
        ]
        phrases = [
            Phrase(role, (word := found[i]).text, word.lemma, word.pos, number)
            for number, i, role in sorted(self.phrases)
        ]
        return Analysis(tokens, [found[i] for i in position], links, phrases)

    def sentence(self, root: int) -> None:
        tree = self.tree
        fragment = _Clause(self.n_clauses)
        if not self.heads_clause(root):
            self.n_clauses += 1
        role = {"n": "subject", "a": "other"}.get(tree.lexemes[root].pos, "adverbial")
        self.queue = [
            (root, (fragment, role, _NONE, _ROLES[role] if role != "other" else "nested", "", None))
        ]
        for i, place in self.queue:
            if self.heads_clause(i):
                self.clause(i, place)
            elif tree.lexemes[i].pos:
                self.word(i, place)
            else:
                self.function_word(i, place)

    def heads_clause(self, i: int) -> bool:
        tree = self.tree
        pos, dep = tree.lexemes[i].pos, tree.deps[i]
        if pos == "v":
            if dep not in _MODIFIERS and dep not in _NOMINALS:
                return True
        elif not tree.children[i]:
            return False
        # The parser often sees a verb's arguments where the tagger has seen a noun.
        return tree.child(i, _ARGUMENTS) is not None and (bool(pos) or tree.tags[i] == "MD")

    def clause(self, verb: int, place: _Place) -> None:
        """Open a clause, and give each dependent of its verb a place in it."""
        tree = self.tree
        deps, lexemes = tree.deps, tree.lexemes
        outer, _, governor, relation, marker, _ = place
        lemma, _, kind = lexemes[verb]
        clause = _Clause(self.n_clauses, verb)
        self.n_clauses += 1
        word = self.words[verb] = Word(
            tree.texts[verb],
            lemma,
            "v",
            "copula" if kind == "copula" else "common",
            verb,
            "verb",
            True,
        )
        self.phrases.append((clause.number, verb, "verb"))

        labels = set()
        dependents = []
        for child in tree.children[verb]:
            dep = deps[child]
            labels.add(dep)
            name = lexemes[child].lemma
            if dep in _AUXILIARIES:
                if (dep == "modal" or tree.tags[child] == "MD") and not word.modal:
                    word.modal = name
                tree.mute(child, name)
            elif dep == "prt":
                word.lemma += f"_{name}"
                tree.mute(child, name)
            elif dep == "mark" or (tree.tags[child] == "WRB" and deps[verb] in ("advcl", "relcl")):
                marker = marker if name == "that" else name
                clause.resolved = dep != "mark"
                tree.mute(child, name)
            elif dep == "cc" and name == "nor" and child > verb:
                continue
            elif name in NEGATORS and not lexemes[child].pos:
                clause.denied = not clause.denied
            if lexemes[child].pos or tree.children[child] or name in NEGATORS or name == "that":
                dependents.append(child)

        clause.passive = self.is_passive(verb, labels, outer)
        if marker == "without":
            word.negated, marker = True, ""
        self.attach(clause, place, labels, marker)

        surface = "subject"
        if clause.passive:
            surface = "recipient" if "dobj" in labels and "dative" not in labels else "object"
        for child in dependents:
            dep, heads = deps[child], None
            if dep == "conj":
                self.queue.append((child, (clause, "other", verb, "conjunct", "", None)))
                continue
            if dep in SUBJECTS:
                relation, heads = surface, clause.subjects
            else:
                relation = _RELATIONS.get(dep, "nested")
                if dep == "dobj":
                    heads = clause.objects
                elif dep == "prep" and lemma in DATIVE_VERBS.get(lexemes[child].lemma, ()):
                    relation = "recipient"
            self.queue.append((child, (clause, _ROLES[relation], verb, relation, "", heads)))

    def is_passive(self, verb: int, labels: set[str], outer: _Clause) -> bool:
        tree = self.tree
        if "agent" in labels and "dobj" not in labels:
            return True
        if "auxpass" in labels or "nsubjpass" in labels:
            return tree.tags[verb] != "VBG"
        if tree.tags[verb] != "VBN" or "aux" in labels or "nsubj" in labels:
            return False
        dep = tree.deps[verb]
        return "dobj" not in labels and (outer.passive if dep == "conj" else True)

    def attach(self, clause: _Clause, place: _Place, labels: set[str], marker: str) -> None:
        """Link a clause to the one above, and find the subject that it leaves unsaid."""
        tree, verb = self.tree, clause.verb
        outer, _, governor, relation, _, _ = place
        dep = tree.deps[verb]
        coordinated = relation == "conjunct"
        self.links.append((verb, governor, relation if coordinated else "clause", marker))
        on_noun = dep in ("acl", "relcl") and governor not in (_NONE, outer.verb)
        if dep == "relcl" and on_noun:
            clause.antecedent = governor
        elif dep in ("conj", "xcomp", "ccomp"):
            clause.antecedent = outer.antecedent
        if not SUBJECTS.isdisjoint(labels) or "expl" in labels:
            if dep == "relcl" and on_noun and "ccomp" not in labels and "xcomp" not in labels:
                self.relatives.append(clause)
            return
        if on_noun and tree.tags[verb] != "VB":
            clause.subjects = [governor]
        elif dep in _OPEN_CLAUSES:
            controls = dep == "xcomp" and tree.child(tree.heads[verb], ("dobj",)) is not None
            clause.subjects = outer.objects if controls else outer.subjects
        self.shared.append((clause.subjects, clause, "object" if clause.passive else "subject"))
        if coordinated and labels.isdisjoint(_AUXILIARIES):
            self.share_auxiliaries(clause, outer)

    def share_auxiliaries(self, clause: _Clause, first: _Clause) -> None:
        """Carry "could not" over to "drink" in "could not eat or drink"."""
        tree, word = self.tree, self.words[clause.verb]
        conjunction = tree.child(first.verb, ("cc",))
        joined_by = "or" if conjunction is None else tree.lemma(conjunction)
        if tree.tags[clause.verb] in ("VB", "VBG", "VBN"):
            word.modal = self.words[first.verb].modal
        if joined_by == "nor" or (joined_by == "or" and first.denied):
            word.negated = clause.denied = True

    def word(self, i: int, place: _Place) -> None:
        """Record a content word, and give its dependents their places."""
        tree = self.tree
        clause, role, governor, relation, marker, heads = place
        lemma, pos, kind = tree.lexemes[i]
        if lemma in RELATIVE_PRONOUNS and clause.antecedent != _NONE:
            self.relative_pronoun(place)
            return self.pass_through(i, place)
        is_head = relation != "modifier"
        word = self.words[i] = Word(tree.texts[i], lemma, pos, kind, i, role, is_head)
        if marker == "without":
            word.negated, marker = True, "with"
        self.links.append((i, governor, relation, marker))
        if is_head:
            self.phrases.append((clause.number, i, role))
        if heads is not None:
            heads.append(i)
        if kind == "pronoun" and word.text.lower() in NEGATIVE_PRONOUNS:
            self.negate(i, clause)
        for child in tree.children[i]:
            dep = tree.deps[child]
            if dep == "conj":
                if tree.lexemes[child].pos not in ("", "v"):
                    self.conjoin(child, i)
                self.queue.append((child, place))
            elif dep in _NESTED:
                of = "of" if dep == "poss" else ""
                self.queue.append((child, (clause, "other", i, "nested", of, None)))
            elif dep != "cc":
                self.queue.append((child, (clause, role, i, "modifier", "", None)))

    def conjoin(self, i: int, first: int) -> None:
        if self.tree.lemma(i) not in RELATIVE_PRONOUNS:
            self.links.append((i, first, "conjunct", ""))

    def relative_pronoun(self, place: _Place) -> None:
        clause, role, governor, relation, marker, heads = place
        clause.resolved = True
        self.links.append((clause.antecedent, governor, relation, marker))
        if relation != "modifier":
            self.phrases.append((clause.number, clause.antecedent, role))
        if heads is not None:
            heads.append(clause.antecedent)

    def function_word(self, i: int, place: _Place) -> None:
        """Apply a negator, or hand a preposition's place to its object."""
        tree = self.tree
        lemma, dep = tree.lemma(i), tree.deps[i]
        if dep in _NOMINALS and lemma.isalpha() and lemma not in NEGATORS:
            # A determiner that stands alone: "that", "these".
            tree.lexemes[i] = Lexeme(lemma, "n", "pronoun")
            return self.word(i, place)
        if lemma in NEGATORS:
            self.negate(place[2], place[0])
        if tree.children[i]:
            self.pass_through(i, place)

    def pass_through(self, i: int, place: _Place) -> None:
        tree = self.tree
        clause, role, governor, relation, marker, heads = place
        inner = place
        if tree.tags[i] in ("IN", "TO", "RP") and relation in ("adverbial", "nested"):
            own = tree.lemma(i)
            inner = (
                clause,
                role,
                governor,
                relation,
                f"{marker}_{own}" if 0 < len(marker) < 9 else own,
                heads,
            )
        for child in tree.children[i]:
            if tree.deps[child] != "cc":
                self.queue.append((child, place if tree.deps[child] == "conj" else inner))

    def negate(self, i: int, clause: _Clause) -> None:
        """Negate the clause if word ``i`` is in one of its own phrases, and else that word."""
        if i == _NONE:
            return
        word = self.words[i]
        tree = self.tree
        in_clause = word.role != "other" and (word.is_head or word.kind == "quantifier")
        if in_clause and clause.verb != _NONE and tree.lemma(tree.heads[i]) != "with":
            word = self.words[clause.verb]
        word.negated = not word.negated
