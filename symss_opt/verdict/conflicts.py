"""The differences that are known to make two texts say something else."""

from collections.abc import Iterator

from symss_opt.features.aligned import content, grammar, meaning, questions, structure, swaps
from symss_opt.features.aligned.alignment import Alignment
from symss_opt.features.aligned.findings import Finder, Finding
from symss_opt.features.aligned.paragraphs import Outline
from symss_opt.verdict.pairing import pair_tokens
from symss_opt.verdict.result import Verdict, at_words
from symss_opt.verdict.tokens import Tokens

#: Another difference can turn one of these back, as "not cheap" does "dear" and "bought from"
#: does "sold to". So each holds only where it is all that differs.
_IN_WORDS: tuple[Finder, ...] = (
    meaning.negation,
    meaning.antonym,
    meaning.quantity,
    meaning.modal_conflict,
    grammar.and_or,
    questions.question_word,
    content.alternative,
)
_IN_PLACES: tuple[Finder, ...] = (swaps.role_swap, swaps.modifier_swap, structure.voice)


def conflicts(outline: Outline) -> Iterator[Verdict]:
    """Yield the conflicts of two aligned texts."""
    for view in outline.alignments:
        yield from (_verdict(view, found) for found in _whole(grammar.symbol, view))
        a, b = pair_tokens(view)
        swapped = [found for find in _IN_PLACES for found in _whole(find, view)]
        in_words = [found for find in _IN_WORDS if (found := _whole(find, view))]
        if swapped and not in_words and _is_all(swapped, a, b) and not _is_of_steps(swapped[0], a):
            yield _verdict(view, swapped[0])
        elif in_words and not swapped and _is_all(in_words[0], a, b):
            yield _verdict(view, in_words[0][0])


def _is_all(findings: list[Finding], a: Tokens, b: Tokens) -> bool:
    """Say whether some findings cover every token that has no partner."""
    sides = (a, [found.first for found in findings]), (b, [found.second for found in findings])
    return all(
        own.side.parse[i].dep.startswith("aux")
        or any(span and span[0] <= own.side.parse[i].start < span[1] for span in spans)
        for own, spans in sides
        for i in own.left_over()
    )


def _is_of_steps(swap: Finding, a: Tokens) -> bool:
    """Recognise two actions in another order, which may or may not matter."""
    units = a.side.units_within(swap.first or (0, 0))
    return any(a.side.units[i].word.role == "verb" for i in units)


def _whole(find: Finder, view: Alignment) -> list[Finding]:
    return [found for found in find(view) if found.amount >= 1 and found.first and found.second]


def _verdict(view: Alignment, found: Finding) -> Verdict:
    if found.sentence:
        return Verdict("different", found.sentence, found.first, found.second)
    texts = view.a.source.written, view.b.source.written
    return at_words("different", texts[0], found.first, texts[1], found.second)
