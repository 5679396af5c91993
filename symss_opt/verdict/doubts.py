"""The first thing in two aligned texts that nothing harmless accounts for."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile

from symss_opt.features.aligned.alignment import Alignment
from symss_opt.features.aligned.exact import other_asides
from symss_opt.features.aligned.paragraphs import Outline
from symss_opt.features.aligned.questions import sentence_type
from symss_opt.syntax.structures import Span
from symss_opt.verdict.exchanges import undo_exchanges
from symss_opt.verdict.order import misplaced
from symss_opt.verdict.pairing import pair_tokens
from symss_opt.verdict.result import Verdict, at_words
from symss_opt.verdict.tokens import Tokens


def doubts(outline: Outline) -> Iterator[Verdict]:
    """Yield the reasons why two texts may not be the same, the plainest first."""
    texts = outline.a.written, outline.b.written
    for view in outline.alignments:
        a, b = pair_tokens(view)
        undo_exchanges(a, b)
        if a.left_over() or b.left_over():
            first, second = _first_gap(a, b)
            yield at_words("unsure", texts[0], first, texts[1], second)
        elif (i := misplaced(a, b)) is not None:
            first, second = view.a.span(i, i), view.b.span(a.partners[i], a.partners[i])
            yield Verdict("unsure", f"“{view.a.show(first)}” has another place in B", first, second)
        else:
            yield from _moved_symbols(view, a)
        for found in (*other_asides(view), *sentence_type(view)):
            yield Verdict("unsure", found.sentence, found.first, found.second)
    for own, text in enumerate((outline.a, outline.b)):
        order = [sentence for group in outline.groups for sentence in group[own]]
        if moved := [sentence for k, sentence in enumerate(order) if sentence != k]:
            spans = (text.spans[moved[0]], None)[:: -1 if own else 1]
            yield Verdict("unsure", "The sentences come in another order", *spans)


def _first_gap(a: Tokens, b: Tokens) -> tuple[Span | None, Span | None]:
    """Find the first stretch with no partner, and any that has its place in the other text."""
    first, second = _gaps(a), _gaps(b)
    # A content word tells a reader more than the small words that come and go with it.
    first.sort(key=lambda gap: a.units.keys().isdisjoint(gap[1]))
    second.sort(key=lambda gap: b.units.keys().isdisjoint(gap[1]))
    for (before, after), run in first:
        for ends, other in second:
            if a.partners.get(before, -1) == ends[0] or a.partners.get(after, -1) == ends[1]:
                return a.side.span(run[0], run[-1]), b.side.span(other[0], other[-1])
    if first and not (second and len(second[0][1]) > len(first[0][1])):
        return a.side.span(first[0][1][0], first[0][1][-1]), None
    return None, b.side.span(second[0][1][0], second[0][1][-1])


def _gaps(own: Tokens) -> list[tuple[tuple[int, int], list[int]]]:
    """List the runs of tokens with no partner, each with the tokens around it or -1."""
    padded, gaps = [-1, *own.kept, -1], []
    for k, i in enumerate(own.kept):
        if i not in own.partners and (k == 0 or padded[k] in own.partners):
            run = list(takewhile(lambda token: token not in own.partners, own.kept[k:]))
            gaps.append(((padded[k], padded[k + len(run) + 1]), run))
    return gaps


def _moved_symbols(view: Alignment, a: Tokens) -> Iterator[Verdict]:
    """Find a symbol or a link that follows another word in the second text."""
    first, second = (
        [x for x in side.source.asides if x.kind != "layout"] for side in (view.a, view.b)
    )
    ours = [view.a.parse[i].start for i in a.kept]
    theirs = sorted(view.b.parse[a.partners[i]].start for i in a.kept)
    for x, y in zip(first, second, strict=False):
        k, n = bisect_left(ours, x.at), bisect_left(theirs, y.at)
        is_kept = k == n and (
            k in (0, len(ours)) or view.b.parse[a.partners[a.kept[k - 1]]].start == theirs[n - 1]
        )
        if x.key == y.key and not is_kept:
            yield Verdict("unsure", f"“{x.text}” has another place in B", x.span, y.span)
