"""Edits to an English parse that give different wordings of one content the same shape."""

from symss_opt.languages import words
from symss_opt.syntax import rewrites
from symss_opt.syntax.clauses import COMPLEMENTS, Clause
from symss_opt.syntax.tree import SUBJECTS, Tree
from symss_opt.syntax.vocabulary import Reading

SETTING_PREPOSITIONS = words(
    "in on at near front inside outside behind beside under during after before"
)
#: Verbs after which these prepositions are particles: "turn on the fan".
PARTICLE_VERBS = {
    **dict.fromkeys(("turn", "switch", "power", "shut", "toggle", "flip"), words("on off up down")),
    **dict.fromkeys(("log", "sign", "opt", "check", "zoom", "plug"), words("in out off")),
}
#: Verbs after which a lone "-ing" word is an action of the same subject, not a thing.
_GERUND_VERBS = words(
    "avoid be begin come consider continue enjoy finish go hate keep like love practise practice "
    "prefer quit sit stand start stop try"
)
#: Verbs that a headline makes passive by leaving out their object: "Two killed in crash".
_TRANSITIVE_VERBS = words(
    "accuse appoint arrest ban convict damage destroy detain elect evacuate execute "
    "injure jail kidnap kill murder name release rescue sentence suspend wound"
)
_CORE = words("nsubj nsubjpass dobj")


def headline_voice(tree: Tree, clause: Clause) -> bool | None:
    """Tell a past tense from a participle of the same form, where the words show it."""
    verb, labels, tag = clause.verb, clause.labels, tree.tags[clause.verb]
    subject = tree.child(verb, ("nsubj",))
    could_be_past = tag == "VBD" or tree.texts[verb].endswith("ed")
    if could_be_past and subject is not None and _is_prose(tree, subject):
        return False
    if tag == "VBD" and tree.lemma(verb) in _TRANSITIVE_VERBS and "prep" in labels:
        return labels.isdisjoint(COMPLEMENTS) and tree.deps[verb] == "ROOT"
    return None


def _is_prose(tree: Tree, subject: int) -> bool:
    """Tell a subject that no headline has, as it would drop the "the" along with the "was"."""
    article = tree.child(subject, ("det", "poss"))
    opener = subject if article is None else article
    return tree.lemma(opener) == "the" or tree.tags[opener] in ("PRP", "PRP$")


def participle(tree: Tree, action: int) -> None:
    """Make a participle the main verb; in prose, one tagged as a past tense is active."""
    is_past = tree.tags[action] == "VBD" and _is_prose(tree, tree.heads[action])
    rewrites.participle(tree, action, is_past)


def existential(tree: Tree, there: int) -> None:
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


def cleft(tree: Tree, it: int) -> None:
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


def no(tree: Tree, no: int) -> None:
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


def not_only(tree: Tree, negator: int) -> None:
    """Drop the "not" of "not only" and "whether or not", which deny nothing."""
    if tree.lemma(negator + 1) in ("only", "just", "merely"):
        tree.mute(negator)
        tree.mute(negator + 1)
    elif tree.lemma(negator - 1) == "or":
        tree.mute(negator)


def prefix(tree: Tree, hyphen: int) -> None:
    """Make one phrase of "co-founder", whose three tokens the parser labels alike."""
    first, last = hyphen - 1, hyphen + 1
    if first < 0 or last == len(tree.deps) or tree.deps[hyphen] == "punct":
        return
    if tree.heads[first] == tree.heads[last] != first and tree.deps[first] == tree.deps[last]:
        tree.move(first, last, "compound")


def semi_modal(tree: Tree, verb: int) -> None:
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


def particle(tree: Tree, verb: int) -> None:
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


def raised_object(tree: Tree, complement: int) -> None:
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


def inverted_subject(tree: Tree, noun: int) -> None:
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


def gerund(tree: Tree, i: int) -> None:
    """Read a lone "-ing" word, as in "smoking causes cancer", as an argument."""
    if tree.tags[i] != "VBG" or tree.children[i]:
        return
    dep = tree.deps[i]
    if dep in SUBJECTS:
        tree.deps[i] = dep.replace("csubj", "nsubj")
    elif dep == "pcomp" and tree.deps[tree.heads[i]] == "agent":
        tree.deps[i] = "pobj"
    elif dep == "xcomp" and tree.lemma(tree.heads[i]) not in _GERUND_VERBS:
        tree.deps[i] = "dobj" if tree.child(tree.heads[i], ("dobj",)) is None else dep


def open_complement(tree: Tree, i: int) -> None:
    """Look for a raised object, and for a lone "-ing" word."""
    raised_object(tree, i)
    gerund(tree, i)
