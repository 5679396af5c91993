"""The differences that are known to make two texts say something else."""

from collections.abc import Iterator

from symss_opt.features.aligned import content, grammar, meaning, questions, structure, swaps
from symss_opt.features.aligned.alignment import Alignment
from symss_opt.features.aligned.findings import Finder, Finding
from symss_opt.features.aligned.nodes import Side
from symss_opt.features.aligned.paragraphs import Outline
from symss_opt.syntax.structures import Span
from symss_opt.verdict.pairing import pair_tokens
from symss_opt.verdict.result import Verdict, at_words
from symss_opt.verdict.tokens import Tokens, is_date

#: Another difference can turn one of these back, as "not cheap" does "dear" and "bought from"
#: does "sold to". So each holds only where little else differs.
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
        swapped = [found for find in _IN_PLACES for found in _whole(find, view)]
        in_words = [found for find in _IN_WORDS if (found := _whole(find, view))]
        if (
            swapped
            and not in_words
            and _is_all(swapped, view)
            and not _is_of_steps(swapped[0], view.a)
        ):
            yield _verdict(view, swapped[0])
        elif in_words and not swapped and _is_all(in_words[0], view):
            yield _verdict(view, in_words[0][0])


def _is_all(findings: list[Finding], view: Alignment) -> bool:
    """Say whether nothing but these findings differs, apart from synonyms and a left-out time."""
    a, b = pair_tokens(view)
    first = _rest(a, view, [found.first for found in findings])
    second = _rest(b, view.turned, [found.second for found in findings])
    return not (first or second)


def _rest(this: Tokens, view: Alignment, spans: list[Span | None]) -> list[int]:
    """List the tokens that have neither a partner, a near one, nor a finding."""
    side = this.side
    shared = {side.starts[i] for i, partner in view.of_a.items() if partner.relation == "synonym"}
    dates = {i for i in this.left_over() if i in this.nodes and is_date(this.nodes[i])}
    shared |= dates | {this.beside(i)[0] for i in dates}
    covered = {at for span in spans for at in range(*span or (0, 0))}
    return [
        i
        for i in this.left_over()
        if not (i in shared or side.parse[i].dep[:3] == "aux" or side.parse[i].start in covered)
    ]


def _is_of_steps(swap: Finding, side: Side) -> bool:
    """Recognise two actions in another order, which may or may not matter."""
    return any(side.nodes[i].word.role == "verb" for i in side.nodes_within(swap.first or (0, 0)))


def _whole(find: Finder, view: Alignment) -> list[Finding]:
    return [found for found in find(view) if found.amount >= 1 and found.first and found.second]


def _verdict(view: Alignment, found: Finding) -> Verdict:
    if found.sentence:
        return Verdict("different", found.sentence, found.first, found.second)
    texts = view.a.source.written, view.b.source.written
    return at_words("different", texts[0], found.first, texts[1], found.second)
