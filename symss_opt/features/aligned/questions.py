"""Whether two texts ask or tell, and what they ask for."""

from collections.abc import Iterator

from symss_opt.features.aligned.alignment import Alignment
from symss_opt.features.aligned.findings import Finding, both_ways, either
from symss_opt.features.aligned.nodes import Side
from symss_opt.syntax.structures import Span
from symss_opt.syntax.tree import SUBJECTS

_YES_OR_NO = "yes or no"
#: "What" can stand in for any other question word: "what causes it" asks why.
_VAGUE, _VAGUE_AMOUNT = "a thing", 0.25


@both_ways
def sentence_type(view: Alignment) -> Iterator[Finding]:
    """Find a yes-or-no question of which the other text makes a statement."""
    asked = _question_mark(view.a)
    is_open = any(token.lemma in view.meaning.question_words for token in view.a.parse[:2])
    if asked and not is_open and not _question_mark(view.b) and _states(view.b, view.a):
        sentence = f"{view.names[0]} asks what {view.names[1]} states"
        yield Finding(1.0, "question / statement", sentence, asked)


def _question_mark(side: Side) -> Span | None:
    """Find what shows a text to be a question: its mark, or else a verb before the subject."""
    if "?" in side.tokens:
        at = side.tokens.index("?")
        return side.span(at, at)
    inverting = side.meaning.inverting_verbs
    if not inverting or side.tokens[-1:] in ([], ["."], ["!"]):
        return None
    first = side.parse[0]
    is_auxiliary = first.tag == "MD" or (first.lemma in inverting and first.tag != "VB")
    # "Did the update" may have dropped its "I".
    if first.tag == "VBD" and first.lemma not in side.language.grammar.copulas:
        is_auxiliary &= any(token.tag == "PRP" for token in side.parse[1:2])
    return side.span(0, 0) if is_auxiliary and _has_subject(side) else None


def _has_subject(side: Side) -> bool:
    return any(
        (token.dep in SUBJECTS or token.dep == "expl") and side.parse[token.head].dep == "ROOT"
        for token in side.parse
    )


def _states(side: Side, question: Side) -> bool:
    added = {token.lemma for token in side.parse} - {token.lemma for token in question.parse}
    shows_subject = bool(side.meaning.subject_pronouns) and any(
        t.feature("Mood") == "Ind" for t in side.parse
    )
    return (shows_subject or _has_subject(side)) and side.meaning.asking_words.isdisjoint(added)


def question_word(alignment: Alignment) -> Iterator[Finding]:
    """Find two texts that ask for different kinds of answer."""
    first, second = _asked_for(alignment.a), _asked_for(alignment.b)
    ours, other = [k for k in first if k not in second], [k for k in second if k not in first]
    if ours and other:
        x, y = ours[0], other[0]
        words = alignment.a.show(first[x]), alignment.b.show(second[y])
        amount = _VAGUE_AMOUNT if _VAGUE in (x, y) else 1.0
        yield Finding(amount, either(*words), f"A asks for {x}, B for {y}", first[x], second[y])


def _asked_for(side: Side) -> dict[str, Span]:
    """List the kinds of answer that a text asks for, with the words that do so."""
    found: dict[str, Span] = {}
    meaning = side.meaning
    for i, word in enumerate([token.lemma for token in side.parse]):
        if word in meaning.question_words and not _is_relative(side, i):
            kind, last = meaning.question_words[word], i
            if i and (both := meaning.question_words.get(f"{side.tokens[i - 1]} {word}")):
                found.setdefault(both, side.span(i - 1, i))
                continue
            ahead = meaning.question_reach.get(word, 0)
            for k, token in enumerate(side.parse[i + 1 : i + 1 + ahead], i + 1):
                if token.lemma in meaning.question_nouns and last == i:
                    kind, last = meaning.question_nouns[token.lemma], k
            found.setdefault(kind, side.span(i, last))
    if not found and _question_mark(side):
        found[_YES_OR_NO] = side.span(0, 0)
    return found


def _is_relative(side: Side, i: int) -> bool:
    """Say whether a question word only opens a relative or an adverbial clause."""
    if i == 0 and "," not in side.tokens:
        return False
    head = side.parse[i].head
    for _ in range(2):
        if not side.parse[head].tag.startswith("VB"):
            head = side.parse[head].head
    return side.parse[head].dep in ("relcl", "advcl", "acl")
