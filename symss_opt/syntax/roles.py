"""The role rules: one walk down a dependency tree, from each clause to its phrases."""

from collections.abc import Sequence

from symss_opt._names import DEFAULT_LANGUAGE
from symss_opt.languages import load_language, words
from symss_opt.syntax.clauses import NONE, Clause, coordinate, open_clause
from symss_opt.syntax.rewrites import rewrite
from symss_opt.syntax.structures import Analysis, Link, Phrase, Token, Word
from symss_opt.syntax.tree import SUBJECTS, Tree
from symss_opt.syntax.vocabulary import Reading

# Sharing every subject of a long list with every verb of another would take quadratic time.
_MAX_SHARED = 8

#: The relation of a verb's dependent, by its label; and the role that goes with a relation.
_RELATIONS = {
    **dict.fromkeys(("attr", "acomp", "oprd", "ccomp", "xcomp"), "predicate"),
    **dict.fromkeys(("prep", "advmod", "npadvmod", "advcl", "pobj"), "adverbial"),
    "dative": "recipient",
}
_ROLES = {
    **dict.fromkeys(("object", "recipient", "predicate"), "object"),
    **dict.fromkeys(("nested", "conjunct"), "other"),
    "subject": "subject",
    "adverbial": "adverbial",
}
_NESTED = words("prep agent dative poss appos pobj pcomp")
_NOMINALS = words("nsubj nsubjpass dobj pobj attr")
_WITHIN_PHRASE = _NOMINALS | words("amod compound nmod nummod det predet quantmod")
_ARGUMENTS = SUBJECTS | words("dobj auxpass")
_OPEN_CLAUSES = words("xcomp advcl pcomp conj")

# The place that a token fills: its clause, role, governor, relation and marker, and a list
# that collects the heads in that place. A plain tuple, since the walk is a hot loop.
_Place = tuple[Clause, str, int, str, str, list[int] | None]


def analyse(tokens: Sequence[Token], language: str = DEFAULT_LANGUAGE) -> Analysis:
    """Work out the content words, their links and the phrases of a parsed text."""
    if not tokens:
        return Analysis(tokens, [], [], [], language)
    tree = Tree(tokens, load_language(language).grammar)
    rewrite(tree)
    walk = _Walk(tree)
    for root, head in enumerate(tree.heads):
        if root == head:
            walk.sentence(root)
    walk.share_arguments()
    return Analysis(tokens, *walk.results(), language)


class _Walk:
    """Visits each token once, after its head, in the place that the head has given it."""

    def __init__(self, tree: Tree) -> None:
        self.tree, self.grammar = tree, tree.grammar
        self.queue: list[tuple[int, _Place]] = []
        self.n_clauses = 0
        self.words: dict[int, Word] = {}
        self.links: list[tuple[int, int, str, str]] = []
        self.phrases: list[tuple[int, int, str]] = []
        #: Clauses that leave an argument unsaid, which is known only when the walk is over.
        self.subjectless: list[Clause] = []
        self.relatives: list[Clause] = []
        self.twins: list[tuple[Clause, Clause]] = []
        #: The heads of phrases that have negated their clause.
        self.negative: set[int] = set()

    def sentence(self, root: int) -> None:
        tree = self.tree
        fragment = Clause(self.n_clauses)
        role = "verb"
        if not self.heads_clause(root):
            self.n_clauses += 1
            role = {"n": "subject", "a": "object"}.get(tree.readings[root].pos, "adverbial")
            if tree.child(root, SUBJECTS) is not None:
                role = "object"
        self.queue = [(root, (fragment, role, NONE, "adverbial", "", None))]
        for i, place in self.queue:
            if self.heads_clause(i):
                self.clause(i, place)
            elif tree.readings[i].pos:
                self.word(i, place)
            else:
                self.function_word(i, place)

    def heads_clause(self, i: int) -> bool:
        tree = self.tree
        pos = tree.readings[i].pos
        if pos == "v" and tree.deps[i] not in _WITHIN_PHRASE:
            return True
        if not tree.children[i]:
            return False
        if pos == "v" or (tree.tags[i] == "MD" and tree.lemma(i)):
            return tree.child(i, _ARGUMENTS) is not None
        # The parser may see a verb's arguments where the tagger has seen a noun.
        return bool(pos) and tree.child(i, ("dobj", "auxpass")) is not None

    def clause(self, verb: int, place: _Place) -> None:
        """Record a verb, and give each of its dependents a place in its clause."""
        tree = self.tree
        clause, word = open_clause(tree, verb, self.n_clauses, place[0])
        self.n_clauses += 1
        self.words[verb] = word
        self.phrases.append((clause.number, verb, "verb"))
        self.attach(clause, word, place)
        for child in clause.dependents:
            dep, heads = tree.deps[child], None
            if dep in SUBJECTS:
                relation, heads = _role_of_subject(clause), clause.subjects
            elif dep == "dobj" or (dep == "pobj" and "prt" in clause.labels):
                relation, heads = "object", clause.objects
            elif dep == "agent":
                relation, heads = "subject", clause.agents
            elif dep == "prep" and word.lemma in self.grammar.dative_verbs.get(
                tree.lemma(child), ()
            ):
                relation = "recipient"
            else:
                relation = "conjunct" if dep == "conj" else _RELATIONS.get(dep, "nested")
            self.queue.append((child, (clause, _ROLES[relation], verb, relation, "", heads)))

    def attach(self, clause: Clause, word: Word, place: _Place) -> None:
        """Link a clause to the word above it, and find the subject that it leaves unsaid."""
        tree, verb, labels = self.tree, clause.verb, clause.labels
        outer, _, governor, relation, marker, _ = place
        dep = tree.deps[verb]
        if marker == self.grammar.without_word:
            word.negated, marker = True, ""
        if relation == "conjunct":
            coordinate(tree, clause, word, outer, self.words[governor])
            if verb == outer.verb + 2 and outer.labels.isdisjoint(("dobj", "agent", "prt")):
                self.twins.append((outer, clause))
        else:
            relation = "clause"
        clause.above = outer if dep in ("xcomp", "ccomp") else None
        self.links.append((verb, governor, relation, clause.subordinator or marker))

        on_noun = dep in ("acl", "relcl") and governor not in (NONE, outer.verb)
        is_relative = on_noun and dep == "relcl"
        if is_relative:
            clause.antecedent = governor
        elif dep in ("conj", "xcomp", "ccomp"):
            clause.antecedent = outer.antecedent
        if SUBJECTS.isdisjoint(labels):
            if on_noun and tree.tags[verb] != "VB":
                clause.subjects = [] if self.has_relative_object(verb) else [governor]
            elif dep == "xcomp" and "dobj" in outer.labels:
                clause.subjects = outer.subjects if _is_promise(tree, outer) else outer.objects
            elif dep in _OPEN_CLAUSES:
                clause.subjects = outer.subjects
            self.subjectless.append(clause)
        elif is_relative and labels.isdisjoint(("dobj", "ccomp", "xcomp", "attr", "acomp")):
            self.relatives.append(clause)

    def has_relative_object(self, verb: int) -> bool:
        """Say whether the noun above is the object, as in "la chica que vi"."""
        first = self.tree.child(verb, ("dobj",))
        is_early = first is not None and first < verb
        return is_early and self.tree.lemma(first or 0) in self.grammar.relative_pronouns

    def word(self, i: int, place: _Place) -> None:
        """Record a content word, and give its dependents their places."""
        tree = self.tree
        clause, role, governor, relation, marker, _ = place
        lemma, pos, kind = tree.readings[i]
        if clause.antecedent != NONE and lemma in self.grammar.relative_pronouns:
            clause.resolved = True
            self.fill(clause.antecedent, place)
            self.pass_through(i, place)
            return
        word = self.words[i] = Word(
            tree.texts[i], lemma, pos, kind, i, role, relation != "modifier"
        )
        if marker == self.grammar.without_word:
            word.negated = True
            self.fill(i, (clause, role, governor, relation, self.grammar.with_word, None))
        else:
            self.fill(i, place)
        if kind == "pronoun" and word.text.lower() in self.grammar.negative_pronouns:
            self.negate(i, clause, lemma)
        for child in tree.children[i]:
            dep = tree.deps[child]
            if dep == "conj":
                if (
                    tree.readings[child].pos
                    and tree.lemma(child) not in self.grammar.relative_pronouns
                ):
                    self.links.append((child, i, "conjunct", ""))
                self.queue.append((child, place))
            elif dep in _NESTED:
                of = self.grammar.of_word if dep == "poss" else ""
                self.queue.append((child, (clause, "other", i, "nested", of, None)))
            elif dep in SUBJECTS:
                self.queue.append((child, (clause, "subject", i, "subject", "", None)))
            elif dep != "cc" or tree.children[child] or tree.readings[child].pos:
                self.queue.append((child, (clause, role, i, "modifier", "", None)))

    def fill(self, i: int, place: _Place) -> None:
        clause, role, governor, relation, marker, heads = place
        self.links.append((i, governor, relation, marker))
        if relation != "modifier":
            self.phrases.append((clause.number, i, role))
        if heads is not None:
            heads.append(i)

    def function_word(self, i: int, place: _Place) -> None:
        tree, grammar = self.tree, self.grammar
        lemma = tree.readings[i].lemma
        if tree.deps[i] in _NOMINALS and lemma in grammar.pronominal_determiners:
            tree.readings[i] = Reading(grammar.pronominal_determiners[lemma], "n", "pronoun")
            self.word(i, place)
            if lemma in grammar.negators:
                self.negate(i, place[0], lemma)
            return
        if lemma in grammar.negators and place[2] != NONE:
            self.negate(place[2], place[0], lemma)
        if tree.children[i]:
            self.pass_through(i, place)

    def pass_through(self, i: int, place: _Place) -> None:
        """Hand a token's place to its dependents, marked by it if it is a preposition."""
        tree = self.tree
        clause, role, governor, relation, marker, heads = place
        inner = place
        if tree.tags[i] in ("IN", "TO", "RP") and relation in ("adverbial", "nested"):
            preposition = tree.lemma(i)
            both = f"{marker}_{preposition}" if marker.isalpha() else preposition  # "out of"
            inner = (clause, role, governor, relation, both, heads)
        for child in tree.children[i]:
            self.queue.append((child, place if tree.deps[child] == "conj" else inner))

    def negate(self, i: int, clause: Clause, negator: str) -> None:
        """Apply a negator of word ``i``: to the clause if it has that scope, else to the word."""
        tree, grammar, word = self.tree, self.grammar, self.words[i]
        if grammar.has_negative_concord and self.is_denied(word, clause, negator):
            return
        head = tree.heads[i]
        is_conjunct = tree.deps[i] == "conj" and i != clause.verb
        if (
            clause.verb != NONE
            and negator not in grammar.word_negators
            and word.role != "other"
            and (word.is_head or word.kind == "quantifier")
            and not (
                word.role == "adverbial" and tree.lemma(head) in grammar.shielding_prepositions
            )
        ):
            if is_conjunct and head in self.negative:  # "No dog and no cat" is one negation.
                self.negative.add(i)
                return
            if not (
                is_conjunct and negator == grammar.not_word
            ):  # "A doctor, not a lawyer" is none.
                self.negative.add(i)
                word = self.words[clause.verb]
        word.negated = grammar.has_negative_concord or not word.negated

    def is_denied(self, word: Word, clause: Clause, negator: str) -> bool:
        """Say whether a negative word only agrees with one before it: "no quiero ver a nadie"."""
        if negator == self.grammar.not_word:
            return False
        verbs = (c.verb for c in (clause, clause.above) if c and c.verb != NONE)
        return word.negated or any(self.words[verb].negated for verb in verbs)

    def share_arguments(self) -> None:
        for clause in self.subjectless:
            self.share(clause.subjects, clause, _role_of_subject(clause))
            is_conjunct = self.tree.deps[clause.verb] == "conj"
            if is_conjunct and not self.negative.isdisjoint(clause.subjects[:_MAX_SHARED]):
                self.words[clause.verb].negated ^= True
        for clause in self.relatives:
            if not (clause.resolved or clause.passive):  # "The man I saw".
                self.share([clause.antecedent], clause, "object")
        for first, second in self.twins:  # "Arrested and charged the man".
            self.share(second.objects, first, "object")
            if first.passive:
                self.share(second.agents, first, "subject")

    def share(self, heads: list[int], clause: Clause, relation: str) -> None:
        for i in heads[:_MAX_SHARED]:
            self.fill(i, (clause, _ROLES[relation], clause.verb, relation, "", None))

    def results(self) -> tuple[list[Word], list[Link], list[Phrase]]:
        found = self.words
        position = {i: n for n, i in enumerate(sorted(found))}
        links = [
            Link(position[i], position[governor], relation, marker)
            for i, governor, relation, marker in self.links
            if governor != NONE and governor != i
        ]
        phrases = [
            Phrase(role, (word := found[i]).text, word.lemma, word.pos, number)
            for number, i, role in sorted(self.phrases)
        ]
        return [found[i] for i in position], links, phrases


def _role_of_subject(clause: Clause) -> str:
    if not clause.passive:
        return "subject"
    # In "she was given a book", the passive has promoted the recipient.
    return "recipient" if "dobj" in clause.labels and "dative" not in clause.labels else "object"


def _is_promise(tree: Tree, clause: Clause) -> bool:
    return tree.lemma(clause.verb) in tree.grammar.subject_control_verbs
