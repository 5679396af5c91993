"""Decide each noun's and clitic's function, where a treebank's labels hide it or a parser errs.

A treebank may call "obj" whatever a verb selects: an agent, a recipient or a direction. And where
the order of words is free, a parser mistakes subjects for objects, which agreement and the object
marker can often put right.
"""

from symss_opt.syntax.universal.draft import NOMINALS, VERBALS, Draft

_CORE = frozenset({"nsubj", "nsubjpass", "obj", "iobj", "agent"})
_CANDIDATES = _CORE | {"obl", "expl"}
_HELPERS = ("aux", "auxpass", "cop")
#: How many tokens after its verb a marked person may stand, if the parser saw no object in it.
_NEAR = 4


def label_arguments(draft: Draft) -> None:
    """Relabel the dependents of every verb, and of every predicate with a copula."""
    for i, pos in enumerate(draft.pos):
        is_verb = pos in VERBALS and draft.deps[i] not in _HELPERS
        if is_verb or draft.child(i, ("cop",)) is not None:
            _Predicate(draft, i).label()


class _Predicate:
    """One verb, and the clitics, bare nouns and nouns with a preposition that depend on it."""

    def __init__(self, draft: Draft, verb: int) -> None:
        lists, lemma = draft.lists, draft.lemmas[verb]
        self.draft, self.lists, self.verb, self.lemma = draft, lists, verb, lemma
        self.helpers = draft.dependents(verb, _HELPERS)
        self.finite = next((i for i in (*self.helpers, verb) if draft.feature(i, "Mood")), None)
        self.is_copular = draft.child(verb, ("cop",)) is not None
        self.is_passive = draft.child(verb, ("auxpass",)) is not None
        self.takes_object = not (
            self.is_copular or self.is_passive or lemma in lists.intransitive_verbs
        )
        self.needs_object = self.takes_object and lemma in lists.transitive_verbs
        self.takes_recipient = any(lemma in v for v in draft.grammar.dative_verbs.values())
        self.clitics: list[int] = []
        self.bare: list[int] = []
        self.marked: list[int] = []
        clitics = lists.object_clitics | lists.dative_clitics | lists.passive_reflexives
        for i in draft.dependents(verb, ("compound",)):
            if draft.pos[i] == "NOUN" and i > verb and not self.is_copular:  # "Dar lugar".
                draft.deps[i] = "obj"
        for i in draft.dependents(verb, _CANDIDATES):
            if draft.marker(i):
                self.marked.append(i)
            elif draft.pos[i] == "PRON" and draft.forms[i] in clitics and not draft.children[i]:
                self.clitics.append(i)
            elif draft.deps[i] in _CORE:
                self.bare.append(i)
        if lists.object_markers:  # A recipient would have the marker.
            self._relabel([i for i in self._with("iobj") if draft.pos[i] != "PRON"], "obj")

    def label(self) -> None:
        self._times()
        reflexive = self._sort_clitics()
        persons = [i for i in self.marked if self._is_marked_person(i)]
        if self.lemma in self.lists.impersonal_verbs:
            self._relabel(self.bare, "obj")
        else:
            self._false_subjects(bool(persons or self.clitics) or reflexive is not None)
            self._turned_round()
            self._hidden_subject(persons)
        if reflexive is not None:
            self._reflexive_passive(reflexive)
        self._persons(persons)
        self._doubled_clitics(persons)

    def _with(self, *deps: str) -> list[int]:
        return [i for i in self.bare if self.draft.deps[i] in deps]

    def _relabel(self, tokens: list[int], dep: str) -> None:
        for i in tokens:
            self.draft.deps[i] = dep

    def _ending(self, i: int | None) -> tuple[str, str]:
        feature = self.draft.feature
        return ("", "") if i is None else (feature(i, "Person"), feature(i, "Number"))

    def _agrees(self, i: int) -> bool:
        """Say whether a word could be the subject of the finite verb, if there is one."""
        draft, (person, number) = self.draft, self._ending(self.finite)
        if draft.child(i, ("conj",)) is not None:
            return person in ("", "3") or number == "Plur"
        # An article shows the number more surely than the tagger's guess at a noun.
        numbers = (draft.feature(k, "Number") for k in (*draft.dependents(i, ("det",)), i))
        is_same_number = not number or next(filter(None, numbers), number) == number
        return is_same_number and person in ("", draft.feature(i, "Person") or "3")

    def _is_definite(self, i: int) -> bool:
        draft = self.draft
        kinds = [draft.feature(k, "Definite") for k in draft.dependents(i, ("det",))]
        return draft.pos[i] in ("PROPN", "PRON") or any(kind != "Ind" for kind in kinds)

    def _times(self) -> None:
        """Make an adverbial of "el lunes", beside a better object or a verb that takes none."""
        objects = self._with("obj")
        times = [i for i in objects if self.draft.lemmas[i] in self.lists.times]
        if not self.takes_object or len(times) < len(objects):
            self._relabel(times, "obl")

    def _sort_clitics(self) -> int | None:
        """Label the unstressed pronouns; return the reflexive that could make a passive."""
        draft, lists, reflexive = self.draft, self.lists, None
        has_object = any(draft.forms[i] in lists.object_clitics for i in self.clitics)
        for i in self.clitics:
            form, ending = draft.forms[i], self._ending(i)
            if form in lists.object_clitics:
                draft.deps[i] = "obj"
            elif form in lists.passive_reflexives and not (has_object and self.takes_recipient):
                draft.silence(i)
                reflexive = i
            elif ending[0] in ("1", "2") and ending == self._ending(self.finite):  # "Me lavo".
                draft.silence(i, min(lists.passive_reflexives, default=""))
            else:
                is_second = has_object or (self._with("obj") and not self.needs_object)
                is_recipient = is_second or self.takes_recipient or not self.takes_object
                draft.deps[i] = "iobj" if is_recipient else "obj"
        self.clitics = [i for i in self.clitics if draft.deps[i] != "dep"]
        return reflexive

    def _is_marked_person(self, i: int) -> bool:
        """Tell "al hombre" from an agent and from any other phrase with a preposition."""
        draft, lists, marker = self.draft, self.lists, self.draft.marker(i)
        was_core, draft.deps[i] = draft.deps[i] in _CORE, "obl"
        if marker in lists.agent_markers and self._could_have_agent():
            draft.deps[i] = "agent"
            self._relabel(
                [k for k in self.helpers if draft.deps[k] == "aux"][-1:] * (not self.is_passive),
                "auxpass",
            )
        if marker not in lists.object_markers or draft.lemmas[i] in lists.times:
            return False
        if self.clitics and (was_core or i < self.verb):
            return True
        if self.is_copular or self.lemma in lists.motion_verbs or draft.pos[i] not in NOMINALS:
            return False
        # A bare singular makes a set phrase, as "a caballo" is.
        is_specific = self._is_definite(i) or draft.child(i, ("det", "nummod")) is not None
        is_open = self.needs_object or (self.takes_object and not self._with("obj"))
        is_near = self.needs_object or 0 < i - self.verb <= _NEAR
        return was_core or (is_specific and is_open and is_near)

    def _could_have_agent(self) -> bool:
        draft = self.draft
        is_perfect = any(draft.lemmas[i] in draft.grammar.perfect_auxiliaries for i in self.helpers)
        return self.is_passive or (
            draft.feature(self.verb, "VerbForm") == "Part" and not is_perfect
        )

    def _false_subjects(self, has_object: bool) -> None:
        """Make an object of a noun after the verb that cannot be its subject."""
        subjects = self._with("nsubj")
        has_object |= self.draft.child(self.verb, ("obj", "ccomp", "xcomp", "mark")) is not None
        is_transitive = self.takes_recipient or self.lemma in self.lists.passive_verbs
        # A relative clause or a quotation has its object elsewhere.
        is_open = not has_object and self.draft.deps[self.verb] not in ("acl", "parataxis", "advcl")
        for i in subjects if self.takes_object else ():
            is_thing = is_transitive and self.draft.pos[i] == "NOUN"
            is_needed = is_open and (self.needs_object or is_thing)
            is_false = i > self.verb and (i != subjects[0] or not self._agrees(i) or is_needed)
            if is_false or self._is_relative_object(i):
                self.draft.deps[i] = "obj"

    def _is_relative_object(self, i: int) -> bool:
        """Say whether this is the "que" of "la chica que vi", whose verb has another person."""
        draft = self.draft
        is_on_noun = draft.pos[draft.heads[self.verb]] in ("NOUN", "PROPN")
        is_relative = is_on_noun and draft.lemmas[i] in draft.grammar.relative_pronouns
        return is_relative and self._ending(self.finite)[0] in ("1", "2")

    def _turned_round(self) -> None:
        """Find the subject that was taken for an object, though no object could look like it.

        A person as an object has its marker, and a clitic repeats no bare noun after the verb.
        """
        draft, lists = self.draft, self.lists
        has_clitic = any(draft.forms[i] in lists.object_clitics for i in self.clitics)
        for i in filter(self._agrees, self._with("obj")) if self.finite is not None else ():
            is_late = has_clitic and i > self.verb and self._is_definite(i)
            is_person = draft.lemmas[i] in lists.person_nouns and self._is_definite(i)
            is_person &= not (self._with("nsubj") or self.needs_object)
            if is_late or is_person or draft.forms[i] in lists.person_pronouns:
                self._relabel(self._with("nsubj"), "obj")
                draft.deps[i] = "nsubj"
                return

    def _hidden_subject(self, persons: list[int]) -> None:
        """Find the subject among the objects, if the object's place is taken or there is none."""
        draft = self.draft
        if draft.child(self.verb, ("nsubj", "nsubjpass", "csubj")) is not None:
            return
        has_clitic = any(draft.deps[i] == "obj" for i in self.clitics)
        is_fronted = any(i < self.verb for i in persons) and not self.takes_recipient
        is_taken = has_clitic or is_fronted or (persons and self.needs_object)
        for i in filter(self._agrees, self._with("obj", "iobj")):
            if i < self.verb:
                is_subject = draft.pos[i] != "PRON" and (persons or not has_clitic)
            else:
                is_subject = not self.takes_object or (is_taken and self._is_definite(i))
            if is_subject and (self.finite is not None or not self.takes_object):
                draft.deps[i] = "nsubj"
                return

    def _reflexive_passive(self, reflexive: int) -> None:
        """Read "se venden casas" as "casas son vendidas"; "Juan se lava" keeps its subject."""
        draft, lists = self.draft, self.lists
        if not self.takes_object or self.lemma in lists.reflexive_verbs or self._with("obj"):
            return
        for i in self._with("nsubj")[:1]:
            if draft.pos[i] == "NOUN" and (i > self.verb or self.lemma in lists.passive_verbs):
                draft.deps[i] = "nsubjpass"
                # It does the auxiliary's work, and like that is no word of its own.
                draft.lemmas[reflexive] = min(draft.grammar.passive_auxiliaries)

    def _persons(self, persons: list[int]) -> None:
        """Make each marked person an object or a recipient."""
        draft, kinds = self.draft, {self.draft.deps[i] for i in self.clitics}
        has_object = bool(self._with("obj")) or draft.child(self.verb, ("ccomp",)) is not None
        for i in persons:
            if "iobj" in kinds or (self.takes_recipient and (has_object or not self.takes_object)):
                draft.deps[i] = "iobj"
            elif self.takes_object and not self._with("obj"):
                draft.deps[i] = "obj"
                self.bare.append(i)
            elif draft.pos[i] in ("PROPN", "PRON"):
                draft.deps[i] = "iobj"

    def _doubled_clitics(self, persons: list[int]) -> None:
        """Drop a clitic that repeats a marked person, or an object that has moved to the front."""
        draft = self.draft
        fronted = [i for i in self._with("obj") if i < self.verb]
        for clitic in self.clitics:
            if any(draft.deps[i] == draft.deps[clitic] for i in (*persons, *fronted)):
                draft.silence(clitic)
