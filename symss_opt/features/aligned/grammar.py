"""Differences that lie in an ending, a small word or a sign, and leave every content word alone."""

from bisect import bisect_left
from collections.abc import Iterator
from operator import ne

from symss_opt.features.aligned.alignment import Alignment
from symss_opt.features.aligned.exact import other_asides, other_literals
from symss_opt.features.aligned.findings import Finding, contrast, either, replaced
from symss_opt.features.aligned.marks import Mark, marks_of, rivals, unanswered
from symss_opt.features.aligned.meaning import OMITTED
from symss_opt.features.aligned.nodes import Node, Side
from symss_opt.features.aligned.wording import is_operand

#: How far two tenses disagree, where that is not in full: "has left" is past and holds now.
_NEAR_TENSES = {"past / perfect": 0.0, "perfect / present": 0.25, "future / present": 0.5}
_OPERATORS = {
    "×": "*",
    "÷": "/",
    "−": "-",
    "–": "-",
    **{sign: sign for sign in "+-*/^<>=≤≥≠≈±∪∩∈∉⊂⊃⊆⊇∧∨¬→←|#@("},
}
#: These are also punctuation, so they count only between operands and against another operator.
_DOUBTFUL = "-*/|#@"


def tense(alignment: Alignment) -> Iterator[Finding]:
    """Count the shared verbs that are set in another time."""
    a, b = alignment.a, alignment.b
    for i, j in alignment.shared.items():
        x, y = a.nodes[i], b.nodes[j]
        if x.word.role == y.word.role == "verb":
            first, second = tense_of(a, x), tense_of(b, y)
            amount = _NEAR_TENSES.get(tenses := either(first, second), 1.0)
            if first and second and first != second and amount:
                spans = a.with_helpers(x), b.with_helpers(y)
                words = a.show(spans[0]), b.show(spans[1])
                # "Vivimos" is present or past, and the tagger can only guess.
                if words[0].lower() != words[1].lower():
                    yield Finding(amount, tenses, f"{contrast(*words)}, in another tense", *spans)


def tense_of(side: Side, node: Node) -> str:
    """Name the tense of a finite verb; the empty string for any other."""
    if node.word.modal:
        return "future" if node.word.modal in side.meaning.future_modals else ""
    verb = side.parse[node.word.token]
    before = side.parse[max(node.word.token - 3, 0) : node.word.token]
    grammar = side.language.grammar
    if before and tuple([token.text.lower() for token in before[-2:]]) == side.meaning.habit_mark:
        return "" if before[0].lemma in grammar.copulas else "past"
    finite = side.parse[min(side.helpers(node), default=node.word.token)]
    if finite.feature("Mood") == "Sub":
        return ""
    if finite.tag == "VBD":
        # The tagger can only guess at "put" or "read".
        return "" if finite.text.lower() == finite.lemma else "past"
    if finite.tag not in ("VBZ", "VBP"):
        return ""
    is_perfect = finite.lemma in grammar.perfect_auxiliaries and verb.tag == "VBN"
    return "perfect" if is_perfect else "present"


def degree(alignment: Alignment) -> Iterator[Finding]:
    """Count the adjectives and adverbs that stand in another degree: good, better, best."""
    if not alignment.meaning.degree_words.isdisjoint(alignment.a.tokens + alignment.b.tokens):
        return
    for i, j in alignment.shared.items():
        x, y = alignment.a.nodes[i], alignment.b.nodes[j]
        if x.key == y.key and x.word.pos in "ar" and x.text.lower() != y.text.lower():
            tags = alignment.a.parse[x.word.token].tag, alignment.b.parse[y.word.token].tag
            if tags[0][2:] != tags[1][2:] and {tag[:2] for tag in tags} <= {"JJ", "RB"}:
                yield replaced(alignment, x.span, y.span)


def and_or(alignment: Alignment) -> Iterator[Finding]:
    """Count the places where one text has "and" and the other "or"."""
    a, b, both = alignment.a, alignment.b, alignment.meaning.and_or
    if not {*a.tokens, *b.tokens} >= both:
        return
    # "Not A or B" is "not A and not B".
    if len({sum([node.negated for node in side.nodes]) for side in (a, b)}) == 1:
        for x, y in rivals(alignment, marks_of(a, both), marks_of(b, both), ne):
            yield replaced(alignment, x.span, y.span)


def reflexive(alignment: Alignment) -> Iterator[Finding]:
    """Count the pronouns that point back at the subject in one text only."""
    for i, j in alignment.shared.items():
        x, y = alignment.a.nodes[i], alignment.b.nodes[j]
        if x.kind == y.kind == "pronoun":
            endings = alignment.meaning.reflexive_endings
            is_x, is_y = (node.text.lower().endswith(endings) for node in (x, y))
            # In "he did it himself", the pronoun only adds stress.
            label = (
                alignment.a.parse[x.word.token] if is_x else alignment.b.parse[y.word.token]
            ).dep
            if (
                is_x != is_y
                and label not in ("appos", "npadvmod")
                and x.word.role != "subject" != y.word.role
            ):
                yield replaced(alignment, x.span, y.span)


def symbol(alignment: Alignment) -> Iterator[Finding]:
    """Count the operators, symbols and literals that the other text lacks."""
    for find in (_signs, other_literals, other_asides):
        yield from find(alignment)


def _signs(alignment: Alignment) -> Iterator[Finding]:
    """Find the operators, and the signed names such as C++."""
    a, b = alignment.a, alignment.b
    for i, (j, _, _) in alignment.of_a.items():
        one, other = a.nodes[i], b.nodes[j]
        is_symbol = "symbol" in (one.kind, other.kind) and alignment.is_unshared(i)
        if is_symbol and (one.kind == other.kind or one.text[:1] == other.text[:1]):
            yield replaced(alignment, one.span, other.span)
    signs = marks_of(a, _OPERATORS, _operator), marks_of(b, _OPERATORS, _operator)
    if not any(signs):
        return
    first, second = unanswered(alignment, signs[0] + _worded(a), signs[1] + _worded(b))
    written = set(signs[0]), set(signs[1])
    for x, y in zip(first, second, strict=False):
        if x in written[0] or y in written[1]:
            yield replaced(alignment, x.span, y.span)
    for turned, rest in enumerate((first[len(second) :], second[len(first) :])):
        for x in rest:
            if x in written[turned] and x.word not in _DOUBTFUL:
                sentence = f"Only {'AB'[turned]} has “{x.word}”"
                yield Finding(OMITTED, x.word, sentence, *(x.span, None)[:: -1 if turned else 1])


def _operator(side: Side, i: int) -> str | None:
    sign = _OPERATORS[side.tokens[i]]
    if i + 1 == len(side.tokens):
        return None
    if sign == "(":
        near = side.tokens[max(i - 1, 0) : i + 6]
        is_sum = any(word in ("+", "^", "*") for word in near) and is_operand(
            side.tokens[i + 1], side.language
        )
        return sign if is_sum else None
    token, after = side.parse[i : i + 2]
    is_spaced = (i == 0 or side.parse[i - 1].end < token.start) and token.end < after.start
    if sign not in _DOUBTFUL:
        return sign if is_spaced or is_operand(side.tokens[i + 1], side.language) else None
    operands = [is_operand(word, side.language) for word in side.tokens[max(i - 1, 0) : i + 2 : 2]]
    return sign if all(operands) or (sign != "-" and is_spaced) else None


def _worded(side: Side) -> list[Mark]:
    """List the comparisons in words, which can answer or contradict those in signs."""
    marks = []
    for i in range(len(side.tokens)):
        for stop in (i + 1, i + 2):
            sign = side.meaning.comparisons.get(" ".join(side.tokens[i:stop]))
            if sign and stop < len(side.tokens):
                around = bisect_left(side.starts, i) - 1, bisect_left(side.starts, stop)
                marks.append(Mark(sign, side.span(i, stop - 1), *around))
    return marks
