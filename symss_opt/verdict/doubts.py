"""The first thing in two aligned texts that nothing harmless accounts for."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain, groupby
from typing import NamedTuple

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

_END = -1


class Gap(NamedTuple):
    """Tokens with no partner, and the tokens around them."""

    span: Span
    weight: int
    before: int
    after: int


def doubts(outline: Outline) -> Iterator[Verdict]:
    """Yield the reasons why two texts may not be the same, the plainest first."""
    texts = outline.a.written, outline.b.written
    for view in outline.alignments:
        a, b = pair_tokens(view)
        undo_exchanges(a, b)
        if a.left_over() or b.left_over():
            first, second = _telling_gap(view, a, b)
            yield at_words("unsure", texts[0], first, texts[1], second)
        elif (i := misplaced(a, b)) is not None:
            first, second = view.a.span(i, i), view.b.span(a.partners[i], a.partners[i])
            yield Verdict("unsure", f"“{view.a.show(first)}” has another place in B", first, second)
        else:
            yield from _moved_symbols(view, a)
        for found in (*other_asides(view), *sentence_type(view)):
            yield Verdict("unsure", found.sentence, found.first, found.second)
    if moved := outline.first_moved():
        yield Verdict("unsure", "The sentences come in another order", *moved)


def _telling_gap(view: Alignment, a: Tokens, b: Tokens) -> tuple[Span | None, Span | None]:
    """Find the most telling stretch with no partner, and any in its place in the other text."""
    first, second = _gaps(a, b), _gaps(b, a)
    is_turned = not first or bool(second and second[0].weight > first[0].weight)
    this, gap, others = (b, second[0], first) if is_turned else (a, first[0], second)
    before, after = (this.partners.get(i, _END) for i in (gap.before, gap.after))
    view = view.turned if is_turned else view
    near = [view.shared[i] for i in view.a.nodes_within(gap.span) if i in view.shared]
    in_its_place = (x for x in others if x.before == before or x.after == after)
    with_its_like = (x for x in others if any(j in view.b.nodes_within(x.span) for j in near))
    facing = next((other.span for other in chain(with_its_like, in_its_place)), None)
    return (facing, gap.span) if is_turned else (gap.span, facing)


def _gaps(this: Tokens, other: Tokens) -> list[Gap]:
    """List the runs of tokens with no partner, the most telling first."""
    side, keys = this.side, {node.key for node in other.side.nodes}
    padded, gaps, at = [_END, *this.kept, _END], [], 0
    for has_partner, tokens in groupby(this.kept, this.partners.__contains__):
        run = list(tokens)
        if not has_partner:
            nodes = [this.nodes[i] for i in run if i in this.nodes]
            # A new word tells more than a new form, and that more than a small word.
            weight = any(node.key not in keys for node in nodes) + bool(nodes)
            start = min([side.parse[run[0]].start, *(side.with_helpers(u)[0] for u in nodes)])
            span = start, side.parse[run[-1]].end
            gaps.append(Gap(span, weight, padded[at], padded[at + len(run) + 1]))
        at += len(run)
    return sorted(gaps, key=lambda gap: -gap.weight)


def _moved_symbols(view: Alignment, a: Tokens) -> Iterator[Verdict]:
    """Find a symbol, a link or a tag that follows another word in the second text."""
    first, second = view.a.source.asides, view.b.source.asides
    if len(first) != len(second):  # One text alone has a layout.
        first, second = ([x for x in this if x.kind != "layout"] for this in (first, second))
    ours = [view.a.parse[i].start for i in a.kept]
    theirs = sorted(view.b.parse[a.partners[i]].start for i in a.kept)
    for x, y in zip(first, second, strict=False):
        k, n = bisect_left(ours, x.at), bisect_left(theirs, y.at)
        is_kept = k == n and (
            k in (0, len(ours)) or view.b.parse[a.partners[a.kept[k - 1]]].start == theirs[n - 1]
        )
        if x.key == y.key and not is_kept:
            yield Verdict("unsure", f"“{x.text}” has another place in B", x.span, y.span)
