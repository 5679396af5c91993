"""Edits to a parse that give different wordings of one content the same shape."""

from collections.abc import Callable

from symss_opt.languages import words
from symss_opt.languages.en.grammar import (
    CURRENCIES,
    GERUND_VERBS,
    NOT_AGENTS,
    PARTICLE_VERBS,
    QUANTIFIERS,
    SETTING_PREPOSITIONS,
)
from symss_opt.syntax.clauses import is_prose
from symss_opt.syntax.tree import SUBJECTS, Tree
from symss_opt.syntax.vocabulary import Reading

_TRAILING = words("pobj prep agent dative dobj advmod npadvmod")
_CORE = words("nsubj nsubjpass dobj")
_MAX_CLIMB = 4


def rewrite(tree: Tree) -> None:
    """Apply each edit wherever the word or the label that calls for it occurs."""
    for i, (lemma, _, _) in enumerate(tree.readings):
        if lemma in _BY_LEMMA:
            _BY_LEMMA[lemma](tree, i)
    for i, dep in enumerate(tree.deps):
        if dep in _BY_LABEL and tree.heads[i] != i:
            _BY_LABEL[dep](tree, i)


def _existential(tree: Tree, there: int) -> None:
    """Read "there is a dog in the garden" as "a dog is in the garden"."""
    if tree.deps[there] != "expl":
        return
    tree.mute(there)
    verb = tree.heads[there]
    noun = tree.child(verb, ("attr", "nsubj", "dobj"))
    if noun is None:
        return
    tree.deps[noun] = "nsubj"
    for child in list(tree.children[noun]):
        if tree.deps[child] == "prep" and tree.lemma(child) in SETTING_PREPOSITIONS:
            tree.move(child, verb, "prep")


def _participle(tree: Tree, action: int) -> None:
    """Make the participle the main verb of "(there is) a man running" and "was he bitten?"."""
    noun, tag = tree.heads[action], tree.tags[action]
    above = tree.heads[noun]
    if tag not in ("VBG", "VBN", "VBD") or tree.readings[noun].pos != "n":
        return
    if above == noun:
        is_passive = tag != "VBG" and tree.child(action, ("dobj",)) is None
        is_passive &= not (tag == "VBD" and is_prose(tree, noun))
        tree.move(action, action, "ROOT")
        tree.move(noun, action, "nsubjpass" if is_passive else "nsubj")
    elif (
        tree.lemma(above) == "be"
        and tree.deps[noun] == "nsubj"
        and above < noun
        and tag != "VBD"
        and tree.child(above, ("attr", "acomp")) is None
    ):
        tree.replace(above, action, "aux")


def _cleft(tree: Tree, it: int) -> None:
    """Read "it was the dog that bit him" as "the dog bit him"."""
    be = tree.heads[it]
    if tree.lemma(be) != "be" or tree.deps[it] != "nsubj":
        return
    focus = tree.child(be, ("attr",))
    if focus is None:
        return
    after = (i for i in tree.children[focus] + tree.children[be] if i > focus and tree.children[i])
    verb = next((i for i in after if tree.readings[i].pos == "v" and tree.deps[i] != "conj"), None)
    if verb is None:
        return
    pronoun = min(tree.children[verb])
    if tree.lemma(pronoun) in ("who", "that", "which") and tree.deps[pronoun] in _CORE:
        tree.replace(be, verb, "dep")
        tree.move(focus, verb, tree.deps[pronoun])
        for i in (it, be, pronoun):
            tree.mute(i)
            tree.deps[i] = "dep"


def _currency(tree: Tree, sign: int) -> None:
    """Read "$5" as "5 dollars"."""
    amount = tree.heads[sign]
    if tree.readings[amount].kind == "number" and tree.texts[sign] in CURRENCIES:
        tree.replace(amount, sign, "nummod")


def _partitive(tree: Tree, quantifier: int) -> None:
    """Read "most of the dogs" as "most dogs", and "none of the dogs" as "no dogs"."""
    of = quantifier + 1
    if tree.lemma(of) != "of" or tree.heads[of] != quantifier:
        return
    noun = tree.child(of, ("pobj",))
    is_none = tree.texts[quantifier].lower() == "none"
    if noun is not None and (is_none or tree.readings[quantifier].kind != "pronoun"):
        tree.replace(quantifier, noun, "det")
        if is_none:
            tree.mute(quantifier, "no")


def _no(tree: Tree, no: int) -> None:
    """Read "no one" as "not someone" and "no longer" as "not"; some uses negate nothing."""
    after = no + 2 if tree.lemma(no + 1) == "-" else no + 1
    lemma = tree.lemma(after)
    if lemma == "one":
        tree.readings[after] = Reading("someone", "n", "pronoun")
    elif lemma in ("long", "longer") and tree.heads[no] == after != tree.heads[after]:
        tree.move(no, tree.heads[after], "neg")
        tree.mute(after)
    elif lemma in ("", ",", ".", "!", "doubt", "matter") or tree.tags[no].startswith("NN"):
        tree.readings[no] = Reading("no", "r")


def _not_only(tree: Tree, negator: int) -> None:
    """Drop the "not" of "not only" and "whether or not", which deny nothing."""
    if tree.lemma(negator + 1) in ("only", "just", "merely"):
        tree.mute(negator)
        tree.mute(negator + 1)
    elif tree.lemma(negator - 1) == "or":
        tree.mute(negator)


def _prefix(tree: Tree, hyphen: int) -> None:
    """Make one phrase of "co-founder", whose three tokens the parser labels alike."""
    first, last = hyphen - 1, hyphen + 1
    if first < 0 or last == len(tree.deps) or tree.deps[hyphen] == "punct":
        return
    if tree.heads[first] == tree.heads[last] != first and tree.deps[first] == tree.deps[last]:
        tree.move(first, last, "compound")


def _semi_modal(tree: Tree, verb: int) -> None:
    """Read "is going to", "has to" and "ought to" as modal auxiliaries."""
    lemma = tree.lemma(verb)
    if tree.lemma(verb + 1) not in ("to", "na") or (lemma == "go" and tree.tags[verb] != "VBG"):
        return
    main = tree.heads[verb + 1]
    if main != verb and tree.heads[main] == verb and tree.deps[main] == "xcomp":
        # "Does not have to" is "need not", and far from "must not".
        have = "must" if tree.child(verb, ("neg",)) is None else "need"
        tree.replace(verb, main, "modal")
        tree.mute(verb, {"go": "will", "have": have, "ought": "should"}[lemma])


def _particle(tree: Tree, verb: int) -> None:
    """Read the "on" of "turn on the fan" as that of "turn the fan on"."""
    particle = verb + 1
    if tree.lemma(particle) not in PARTICLE_VERBS[tree.lemma(verb)] or tree.heads[particle] != verb:
        return
    noun = tree.child(particle, ("pobj",))
    # "Sign in blue ink" and "turned down the road" keep their prepositions.
    if noun is None or tree.lemma(particle) in ("on", "off"):
        for child in list(tree.children[particle]):
            tree.move(child, verb, "dobj" if child == noun else tree.deps[child])
        tree.deps[particle] = "prt"


def _clause_above(tree: Tree, i: int) -> int:
    """Climb from the end of a clause, through its objects and prepositions, to its verb."""
    for _ in range(_MAX_CLIMB):
        if tree.deps[i] in _TRAILING:
            i = tree.heads[i]
    return i


def _agent(tree: Tree, by: int) -> None:
    """Give a passive its "by" phrase, wherever near its verb the parser has hung it."""
    noun = tree.child(by, ("pobj", "pcomp"))
    if noun is None or tree.deps[by] not in ("prep", "agent"):
        return
    if tree.readings[noun].kind == "number" or tree.lemma(noun) in NOT_AGENTS:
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


def _setting(tree: Tree, preposition: int) -> None:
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


def _raised_object(tree: Tree, complement: int) -> None:
    """Read the "him" of "made him happy" and "wants him to go" as an object."""
    subject = tree.child(complement, ("nsubj", "nsubjpass"))
    verb = tree.heads[complement]
    if subject is None or subject < verb or tree.child(verb, ("dobj",)) is not None:
        return
    auxiliary = tree.child(complement, ("aux", "auxpass", "mark", "modal"))
    if auxiliary is not None and tree.tags[auxiliary] != "TO":
        return
    if tree.tags[complement] in ("VB", "VBG", "VBN"):
        tree.deps[complement] = "xcomp"
    elif tree.readings[complement].pos in ("a", "n"):
        tree.deps[complement] = "oprd"
    else:
        return
    tree.move(subject, verb, "dobj")


def _inverted_subject(tree: Tree, noun: int) -> None:
    """Read "on the table is a book" as "a book is on the table"."""
    verb = tree.heads[noun]
    first = min(tree.children[verb])
    opens_with_adverbial = first < verb and tree.deps[first] in ("prep", "advmod")
    is_finite = tree.tags[verb] in ("VBZ", "VBP", "VBD")
    if (
        opens_with_adverbial
        and is_finite
        and tree.deps[verb] != "conj"
        and tree.child(verb, SUBJECTS) is None
    ):
        tree.deps[noun] = "nsubj"


def _gerund(tree: Tree, i: int) -> None:
    """Read a lone "-ing" word, as in "smoking causes cancer", as an argument."""
    if tree.tags[i] != "VBG" or tree.children[i]:
        return
    dep = tree.deps[i]
    if dep in SUBJECTS:
        tree.deps[i] = dep.replace("csubj", "nsubj")
    elif dep == "pcomp" and tree.deps[tree.heads[i]] == "agent":
        tree.deps[i] = "pobj"
    elif dep == "xcomp" and tree.lemma(tree.heads[i]) not in GERUND_VERBS:
        tree.deps[i] = "dobj" if tree.child(tree.heads[i], ("dobj",)) is None else dep


def _open_complement(tree: Tree, i: int) -> None:
    _raised_object(tree, i)
    _gerund(tree, i)


_Edits = dict[str, Callable[[Tree, int], None]]
_BY_LEMMA: _Edits = {
    **dict.fromkeys((*QUANTIFIERS, "neither", "someone"), _partitive),
    **dict.fromkeys(("go", "have", "ought"), _semi_modal),
    **dict.fromkeys(SETTING_PREPOSITIONS, _setting),
    **dict.fromkeys(CURRENCIES.values(), _currency),
    **dict.fromkeys(PARTICLE_VERBS, _particle),
    "-": _prefix,
    "by": _agent,
    "it": _cleft,
    "no": _no,
    "not": _not_only,
    "there": _existential,
}
_BY_LABEL: _Edits = {
    **dict.fromkeys(("csubj", "csubjpass", "pcomp"), _gerund),
    "acl": _participle,
    "attr": _inverted_subject,
    "ccomp": _raised_object,
    "xcomp": _open_complement,
}
