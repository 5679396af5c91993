"""Edits to a parse that give different wordings of one content the same shape."""

from collections.abc import Callable

from symss_opt.syntax.tree import SUBJECTS, Tree
from symss_opt.syntax.vocabulary import NEGATIVE_PRONOUNS, QUANTIFIERS, Lexeme, words

_NOT_AGENTS = words(
    "accident chance day default end far hand mistake month morning night noon now percent point "
    "then time today tomorrow week year monday tuesday wednesday thursday friday saturday sunday"
)


def rewrite(tree: Tree) -> None:
    """Apply each edit wherever the word that calls for it occurs."""
    for i, (lemma, _, _) in enumerate(tree.lexemes):
        if lemma in _EDITS:
            _EDITS[lemma](tree, i)
        elif tree.deps[i] == "ccomp" and tree.lexemes[i].pos != "v":
            _small_clause(tree, i)


def _existential(tree: Tree, there: int) -> None:
    """Read "there is a man running" as "a man is running"."""
    verb = tree.heads[there]
    if tree.deps[there] != "expl":
        return
    tree.mute(there)
    noun = tree.child(verb, ("attr", "nsubj", "dobj"))
    if noun is None:
        return
    tree.deps[noun] = "nsubj"
    if tree.lemma(verb) != "be":
        return
    action = tree.child(noun, ("acl", "relcl"))
    if action is None or tree.tags[action] == "VB":
        for child in list(tree.children[noun]):
            if tree.deps[child] == "prep" and tree.lemma(child) != "of":
                tree.move(child, verb, "prep")
    elif tree.deps[action] == "acl":
        tree.replace(verb, action, "auxpass" if tree.tags[action] == "VBN" else "aux")


def _partitive(tree: Tree, quantifier: int) -> None:
    """Read "most of the dogs" as "most dogs"."""
    of = quantifier + 1
    if tree.lemma(of) != "of" or tree.heads[of] != quantifier:
        return
    noun = tree.child(of, ("pobj",))
    if noun is not None:
        if tree.texts[quantifier].lower() in NEGATIVE_PRONOUNS:
            tree.mute(quantifier, "no")
        tree.replace(quantifier, noun, "det")


def _someone(tree: Tree, i: int) -> None:
    if tree.texts[i].lower() == "none":
        _partitive(tree, i)


def _no(tree: Tree, no: int) -> None:
    """Read "no one" as "not someone" and "no longer" as "not"."""
    after = no + 2 if tree.lemma(no + 1) == "-" else no + 1
    if tree.lemma(after) == "one":
        tree.lexemes[after] = Lexeme("someone", "n", "pronoun")
    elif tree.lemma(after) in ("long", "longer") and tree.heads[no] == after:
        tree.replace(after, no, "advmod")
        tree.mute(after)
    elif tree.lemma(after) in ("", ",", ".", "!", "doubt", "matter") or tree.tags[no][0] == "N":
        tree.lexemes[no] = Lexeme("no", "r")


def _not_only(tree: Tree, negator: int) -> None:
    if tree.lemma(negator + 1) in ("only", "just", "merely"):
        tree.mute(negator)
        tree.mute(negator + 1)


def _semi_modal(tree: Tree, verb: int) -> None:
    """Read "is going to", "has to" and "ought to" as modal auxiliaries."""
    lemma = tree.lemma(verb)
    if tree.lemma(verb + 1) != "to" or (lemma == "go" and tree.tags[verb] != "VBG"):
        return
    main = tree.heads[verb + 1]
    if main != verb and tree.heads[main] == verb and tree.deps[main] == "xcomp":
        tree.replace(verb, main, "modal")
        tree.mute(verb, {"go": "will", "have": "must", "ought": "should"}[lemma])
        tree.deps[verb + 1] = "dep"


def _agent(tree: Tree, by: int) -> None:
    """Give a passive its "by" phrase, even one that the parser hung on a noun before it."""
    noun = tree.child(by, ("pobj",))
    if tree.deps[by] != "prep" or noun is None:
        return
    if tree.lexemes[noun].kind == "number" or tree.lemma(noun) in _NOT_AGENTS:
        return
    verb = tree.heads[by]
    for _ in range(4):
        if tree.deps[verb] in ("pobj", "prep", "dative", "dobj", "advmod", "npadvmod"):
            verb = tree.heads[verb]
    passive = tree.child(verb, ("auxpass", "nsubjpass")) is not None
    if passive and tree.child(verb, ("agent",)) is None:
        tree.move(by, verb, "agent")


def _small_clause(tree: Tree, predicate: int) -> None:
    """Read "made [him happy]" as an object and its predicate."""
    subject = tree.child(predicate, SUBJECTS)
    if subject is not None and tree.child(predicate, ("aux", "auxpass", "dobj")) is None:
        tree.move(subject, tree.heads[predicate], "dobj")
        tree.deps[predicate] = "oprd"


_EDITS: dict[str, Callable[[Tree, int], None]] = {
    **dict.fromkeys((*QUANTIFIERS, "neither"), _partitive),
    **dict.fromkeys(("go", "have", "ought"), _semi_modal),
    "by": _agent,
    "no": _no,
    "not": _not_only,
    "someone": _someone,
    "there": _existential,
}
