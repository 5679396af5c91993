"""Give two equal values one wording, so that neither a term nor an encoder sees a difference."""

from bisect import bisect_left
from dataclasses import replace

from symss_opt.features.aligned.nodes import Side, make_side
from symss_opt.features.values import Value, pair_values
from symss_opt.syntax import analyse
from symss_opt.syntax.edits import Splice, selected, spliced
from symss_opt.syntax.structures import Token


def in_values_of(model: Side, side: Side) -> Side:
    """Word a side's values as the model does; return the same object if they are so already."""
    splices, wordings, values = [], {}, {value.span: value for value in side.values}
    for given, equal in pair_values(model.values, side.values).equal:
        first, second = model.show(given.span), side.show(equal.span)
        if first == second or (first.lower() == second.lower() and equal.kind != "literal"):
            continue
        if (source := _tokens(model, given)) and (target := _tokens(side, equal)):
            source, target = _differing(model, source, side, target)
            span = side.span(target[0], target[-1])
            copies = [t._replace(start=span[0], end=span[1]) for t in selected(model.parse, source)]
            splices.append(Splice(target.start, target.stop, _as_one_tree(copies)))
            wordings[span] = model.show(model.span(source[0], source[-1]))
            values[equal.span] = given._replace(span=equal.span)
    if not splices:
        return side
    analysis = analyse(spliced(side.parse, sorted(splices)), side.language.code)
    return make_side(analysis, replace(side.source, values=[*values.values()], wordings=wordings))


def _tokens(side: Side, value: Value) -> range:
    """Find the tokens of a value; none if the parser has glued it to something else."""
    start, stop = (bisect_left(side.parse, at, key=lambda token: token.start) for at in value.span)
    if start == stop:
        return range(0)
    span = side.span(start, stop - 1)
    is_whole = span[0] == value.span[0] and side.show((value.span[1], span[1])) in ("", ".")
    return range(start, stop) if is_whole else range(0)


def _differing(model: Side, source: range, side: Side, target: range) -> tuple[range, range]:
    """Leave out what both wordings have at their ends, as the "miles" of "12 miles"."""
    for end, rest in ((0, slice(1, None)), (-1, slice(-1))):
        while min(len(source), len(target)) > 1 and _shown(model, source[end]) == _shown(
            side, target[end]
        ):
            source, target = source[rest], target[rest]
    return source, target


def _shown(side: Side, i: int) -> str:
    return side.show(side.span(i, i))


def _as_one_tree(tokens: list[Token]) -> list[Token]:
    """Hang the tokens that have lost their heads from the last that is no mark."""
    roots = [i for i, token in enumerate(tokens) if token.head == i]
    top = max(roots, key=lambda i: (tokens[i].text[0].isalnum(), i))
    return [
        token._replace(head=top, dep="" if i == top else "nmod") if i in roots else token
        for i, token in enumerate(tokens)
    ]
