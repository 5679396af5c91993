"""Turn a tree headed by content words into one in which copulas and prepositions are heads."""

from symss_opt.syntax.edits import selected
from symss_opt.syntax.structures import Token
from symss_opt.syntax.universal.draft import JOINED, NOMINALS, VERBALS, Draft
from symss_opt.syntax.universal.tags import penn_tag
from symss_opt.syntax.universal.verbs import CLAUSAL

_LABELS = {
    "obj": "dobj",
    "iobj": "dative",
    "obl": "npadvmod",
    "flat": "compound",
    "fixed": "compound",
    "nmod": "appos",
    "vocative": "npadvmod",
    "discourse": "intj",
}
_OF_THE_COPULA = CLAUSAL | {"aux", "advcl", "ccomp", "iobj", "dep"}


def reshape(draft: Draft) -> list[Token]:
    """Return the tokens with the tags and labels of `Token`."""
    every = range(len(draft.tokens))
    for step in (_answer, _conjunction, _copula, _preposition):
        for i in every:
            step(draft, i)
    tags = [draft.tags.get(i) or penn_tag(draft.pos[i], draft.tokens[i]) for i in every]
    tokens = [
        Token(text, draft.lemmas[i], tags[i], _label(draft, i), draft.heads[i], start, end, morph)
        for i, (text, _, _, _, _, start, end, morph) in enumerate(draft.tokens)
    ]
    return selected(tokens, [i for i in every if draft.deps[i] != JOINED])


def _answer(draft: Draft, i: int) -> None:
    """Take a "no" between marks for an answer or a tag, which denies no clause."""
    if draft.forms[i] == draft.grammar.not_word and draft.deps[i] == "advmod":
        beside = draft.pos[max(i - 1, 0) : i] + draft.pos[i + 1 : i + 2]
        draft.deps[i] = "discourse" if set(beside) == {"PUNCT"} else "advmod"


def _conjunction(draft: Draft, i: int) -> None:
    """Hang "and" from the first of the words that it joins."""
    owner = draft.heads[i]
    if draft.deps[i] == "cc" and i < owner:
        if draft.deps[owner] == "conj":
            draft.move(i, draft.heads[owner], "cc")
        elif draft.forms[i] in draft.grammar.negators:  # The first of "ni ... ni".
            draft.deps[i] = "preconj"


def _copula(draft: Draft, i: int) -> None:
    predicate = draft.heads[i]
    if draft.deps[i] != "cop":
        return
    is_nominal = draft.pos[predicate] in NOMINALS
    dep = "obl" if draft.marker(predicate) else "attr" if is_nominal else "acomp"
    if draft.pos[predicate] in (*VERBALS, "ADV") and dep == "acomp":
        dep = "advmod" if draft.pos[predicate] == "ADV" else "xcomp"
    subjects = draft.dependents(predicate, ("nsubj",))
    # "La capital es París" says something of Paris, as "París es la capital" does.
    is_inverted = draft.pos[predicate] == "PROPN" and dep == "attr" and i < predicate
    if (
        is_inverted
        and subjects
        and draft.pos[subjects[0]] != "PROPN"
        and not draft.feature(subjects[0], "Person")
    ):
        draft.move(subjects[0], i, "attr")
        dep = "nsubj"
    draft.lift(i, predicate, dep)
    for child in list(draft.children[predicate]):
        label = draft.deps[child]
        is_clause = draft.pos[child] in VERBALS or draft.child(child, ("cop",)) is not None
        is_early = child < i < predicate or predicate < i < child
        if (
            label in _OF_THE_COPULA
            or is_early
            or (label == "conj" and is_clause)
            or (label == "obl" and is_nominal)
        ):
            draft.move(child, i, label)


def _preposition(draft: Draft, noun: int) -> None:
    """Put a phrase's prepositions above it, unless they only mark an object or an infinitive."""
    is_infinitive = draft.pos[noun] in VERBALS and draft.feature(noun, "VerbForm") == "Inf"
    for i in draft.dependents(noun, ("case", "mark")):
        dep = draft.deps[noun]
        if draft.pos[i] != "ADP" or i > noun or (draft.deps[i] == "mark" and not is_infinitive):
            continue
        if dep in ("xcomp", "ccomp") and is_infinitive:
            draft.deps[i], draft.tags[i] = "aux", "TO"
        elif dep in ("obj", "iobj", "conj", "nsubj", "nsubjpass") or draft.heads[noun] == noun:
            draft.silence(i)
        else:
            draft.lift(i, noun, "pcomp" if draft.pos[noun] in VERBALS else "pobj")
            draft.deps[i] = dep if dep == "agent" else "prep"


def _label(draft: Draft, i: int) -> str:
    dep, head = draft.deps[i], draft.heads[i]
    if dep == "advmod" and draft.forms[i] in draft.grammar.negators:
        return "neg"
    if dep == "det" and draft.feature(i, "Poss"):
        return "poss"
    if dep == "acl" and any(
        draft.feature(k, "Mood") for k in (i, *draft.dependents(i, ("aux", "auxpass")))
    ):
        return "relcl"
    if dep in ("xcomp", "obj") and draft.pos[i] == "ADJ" and draft.child(i, ("det",)) is None:
        return "oprd"
    if dep == "obj" and draft.lemmas[head] in draft.grammar.copulas:
        return "attr"
    if dep == "obl" and draft.pos[head] not in VERBALS:
        return "appos"
    return _LABELS.get(dep, dep)
