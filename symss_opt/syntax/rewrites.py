"""Edits to a parse that give different wordings of one content the same shape, in any language."""

from symss_opt.languages import words
from symss_opt.syntax.tree import Tree

_TRAILING = words("pobj prep agent dative dobj advmod npadvmod")
_MAX_CLIMB = 4


def rewrite(tree: Tree) -> None:
    """Apply each edit wherever the word or the label that calls for it occurs."""
    by_lemma, by_label = tree.grammar.edits_by_lemma, tree.grammar.edits_by_label
    for i, (lemma, _, _) in enumerate(tree.readings):
        if lemma in by_lemma:
            by_lemma[lemma](tree, i)
    for i, dep in enumerate(tree.deps):
        if dep in by_label and tree.heads[i] != i:
            by_label[dep](tree, i)


def participle(tree: Tree, action: int, is_active: bool = False) -> None:
    """Make the participle the main verb of "(there is) a man running" and "was he bitten?"."""
    noun, tag = tree.heads[action], tree.tags[action]
    above = tree.heads[noun]
    if tag not in ("VBG", "VBN", "VBD") or tree.readings[noun].pos != "n":
        return
    if above == noun:
        is_passive = not is_active and tag != "VBG" and tree.child(action, ("dobj",)) is None
        tree.move(action, action, "ROOT")
        tree.move(noun, action, "nsubjpass" if is_passive else "nsubj")
    elif (
        tree.lemma(above) in tree.grammar.copulas
        and tree.deps[noun] == "nsubj"
        and above < noun
        and tag != "VBD"
        and tree.child(above, ("attr", "acomp")) is None
    ):
        tree.replace(above, action, "aux")


def answer(tree: Tree, i: int) -> None:
    """Keep the "no" of "No, I like it" from negating anything."""
    if tree.lemma(i) in tree.grammar.negators:
        tree.mute(i)


def currency(tree: Tree, sign: int) -> None:
    """Read "$5" as "5 dollars"."""
    amount = tree.heads[sign]
    if tree.readings[amount].kind == "number" and tree.texts[sign] in tree.grammar.currencies:
        tree.replace(amount, sign, "nummod")


def partitive(tree: Tree, quantifier: int) -> None:
    """Read "most of the dogs" as "most dogs", and "none of the dogs" as "no dogs"."""
    of = quantifier + 1
    if tree.lemma(of) != tree.grammar.of_word or tree.heads[of] != quantifier:
        return
    noun = tree.child(of, ("pobj",))
    negator = tree.grammar.negative_quantifiers.get(tree.texts[quantifier].lower())
    if noun is not None and (negator or tree.readings[quantifier].kind != "pronoun"):
        tree.replace(quantifier, noun, "det")
        if negator:
            tree.mute(quantifier, negator)


def _clause_above(tree: Tree, i: int) -> int:
    """Climb from the end of a clause, through its objects and prepositions, to its verb."""
    for _ in range(_MAX_CLIMB):
        if tree.deps[i] in _TRAILING:
            i = tree.heads[i]
    return i


def agent(tree: Tree, by: int) -> None:
    """Give a passive its "by" phrase, wherever near its verb the parser has hung it."""
    noun = tree.child(by, ("pobj", "pcomp"))
    if noun is None or tree.deps[by] not in ("prep", "agent"):
        return
    if tree.readings[noun].kind == "number" or tree.lemma(noun) in tree.grammar.not_agents:
        tree.deps[by] = "prep"
        return
    verb = _clause_above(tree, tree.heads[by])
    if tree.deps[verb] == "acomp" and tree.tags[verb] == "VBN" and tree.heads[verb] != verb:
        tree.replace(tree.heads[verb], verb, "auxpass")
    is_passive = tree.child(verb, ("auxpass", "nsubjpass")) is not None
    # "By working hard" is a means, where "by smoking" may be a cause.
    is_means = tree.deps[noun] == "pcomp" and tree.children[noun]
    if is_passive and not is_means and tree.child(verb, ("agent",)) is None:
        tree.move(by, verb, "agent")


def setting(tree: Tree, preposition: int) -> None:
    """Read a place or a time at the end of a clause as its adverbial.

    "Bit the man in the park" can be parsed either way. One fixed choice makes it match
    "in the park, ... bit the man" and "was bitten by the dog in the park".
    """
    noun = tree.heads[preposition]
    if tree.deps[preposition] != "prep" or tree.deps[noun] not in ("dobj", "pobj", "dative"):
        return
    verb = _clause_above(tree, noun)
    if tree.readings[verb].pos == "v" and verb < noun < preposition:
        tree.move(preposition, verb, "prep")
