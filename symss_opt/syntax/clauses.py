"""What a verb's auxiliaries, particles and negators say about its clause."""

from dataclasses import dataclass, field

from symss_opt.languages import words
from symss_opt.syntax.structures import Word
from symss_opt.syntax.tree import Tree

#: Stands for a token where there is none.
NONE = -1

_AUXILIARIES = words("aux auxpass modal")
COMPLEMENTS = words("dobj ccomp xcomp attr acomp")
_NON_FINITE = ("VB", "VBG", "VBN")


@dataclass(slots=True)
class Clause:
    """A clause, or a fragment with no verb. Tokens are given by their positions."""

    number: int
    verb: int = NONE
    passive: bool = False
    #: Whether the verb itself is negated, as opposed to one of its phrases.
    denied: bool = False
    #: The clause whose negation reaches into this one, as into the infinitive of "no quiero ver".
    above: "Clause | None" = None
    subordinator: str = ""
    #: The labels of the verb's dependents, and those of them that may hold content words.
    labels: set[str] = field(default_factory=set)
    dependents: list[int] = field(default_factory=list)
    #: What a relative pronoun stands for, and whether one has been met.
    antecedent: int = NONE
    resolved: bool = False
    #: The grammatical subjects, objects and agents, which another clause may share.
    subjects: list[int] = field(default_factory=list)
    objects: list[int] = field(default_factory=list)
    agents: list[int] = field(default_factory=list)


def open_clause(tree: Tree, verb: int, number: int, outer: Clause) -> tuple[Clause, Word]:
    """Fold the function words around a verb into the verb and its clause."""
    lemma, _, kind = tree.readings[verb]
    kind = "copula" if kind == "copula" else "common"
    word = Word(tree.texts[verb], lemma, "v", kind, verb, "verb", is_head=True)
    clause, grammar = Clause(number, verb), tree.grammar
    for child in tree.children[verb]:
        dep, tag, (name, pos, _) = _label(tree, child, verb), tree.tags[child], tree.readings[child]
        clause.labels.add(dep)
        folded = True
        if dep in _AUXILIARIES and pos in ("", "v"):
            if dep == "modal" or tag == "MD":
                word.modal = word.modal or name
        elif dep == "prt" and name.isalpha():
            word.lemma += f"_{name}"
        elif dep == "mark" or (tag == "WRB" and tree.deps[verb] in ("advcl", "relcl")):
            clause.subordinator = "" if name in grammar.complementisers else name
            clause.resolved = tag == "WRB"
        else:
            # A "nor" after the verb belongs to the next one.
            folded = not pos and (dep == "punct" or (dep == "cc" and child > verb))
            if name in grammar.negators and dep in ("neg", "advmod", "preconj"):
                clause.denied = grammar.has_negative_concord or not clause.denied
        if folded and tree.children[child]:
            tree.mute(child)
        if not folded or tree.children[child]:
            clause.dependents.append(child)
    clause.passive = _is_passive(tree, clause, outer)
    word.modal = word.modal or _inflected_modal(tree, verb)
    return clause, word


def _inflected_modal(tree: Tree, verb: int) -> str:
    """Find the "will" that lies in the ending of a verb or of its auxiliary."""
    for feature, name in tree.grammar.inflected_modals.items():
        helpers = (i for i in tree.children[verb] if tree.deps[i] in _AUXILIARIES)
        if any(feature in tree.morphs[i] for i in (verb, *helpers)):
            return name
    return ""


def _label(tree: Tree, child: int, verb: int) -> str:
    """Correct the label of a particle or of a passive's auxiliary."""
    dep = tree.deps[child]
    if dep == "advmod" and tree.tags[child] in ("RP", "IN") and not tree.children[child]:
        return "prt"
    if (
        dep in ("aux", "auxpass")
        and tree.tags[verb] == "VBN"
        and tree.lemma(child) in tree.grammar.passive_auxiliaries
    ):
        if tree.texts[child].isalpha():
            return "auxpass"
        if tree.child(verb, ("dobj",)) is not None:  # The "'s" of "he's eaten it" is "has".
            return "aux"
    return dep


def _is_passive(tree: Tree, clause: Clause, outer: Clause) -> bool:
    labels, tag = clause.labels, tree.tags[clause.verb]
    if "auxpass" in labels or ("nsubjpass" in labels and not {"aux", "dobj"} <= labels):
        return tag != "VBG"
    if "agent" in labels and "dobj" not in labels:
        return True
    if (is_passive := tree.grammar.bare_voice(tree, clause)) is not None:
        return is_passive
    if tag != "VBN" or "aux" in labels or "modal" in labels:
        return False
    if tree.deps[clause.verb] == "conj" and outer.verb != NONE:
        return outer.passive and "dobj" not in labels
    # A bare participle is passive: "the man arrested there", "Dozens killed in crash".
    return "nsubj" not in labels or labels.isdisjoint(COMPLEMENTS)


def coordinate(tree: Tree, clause: Clause, word: Word, first: Clause, first_word: Word) -> None:
    """Carry "could not" over to "drink" in "could not eat or drink"."""
    conjunction, grammar = tree.child(first.verb, ("cc",)), tree.grammar
    joined_by = grammar.or_word if conjunction is None else tree.lemma(conjunction)
    is_bare = clause.labels.isdisjoint(_AUXILIARIES) and tree.tags[clause.verb] in _NON_FINITE
    if is_bare:
        word.modal = first_word.modal
    if not clause.denied and (
        joined_by == grammar.nor_word or (is_bare and joined_by == grammar.or_word and first.denied)
    ):
        word.negated = clause.denied = True
