"""A text cut into pieces at its differences, and shown with carets under them."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from symss_opt._printable import printable
from symss_opt.explanation.differences import Difference
from symss_opt.syntax.structures import Span

#: Some characters, and the kind of difference that they are part of, if any.
Piece = tuple[str, str]


def pieces_of(
    text: str, sentences: list[Span], marks: Iterable[tuple[Span | None, Difference]]
) -> list[Piece]:
    """Cut the sentences of a text wherever a difference begins or ends."""
    kinds = {
        i: "harmless" if difference.harmless else difference.kind
        for span, difference in marks
        if span
        for i in range(*span)
    }
    pieces: list[Piece] = []
    for span in sentences:
        pieces += [(" ", "")] * bool(pieces)
        for kind, run in groupby(range(*span), lambda i: kinds.get(i, "")):
            pieces.append(("".join(text[i] for i in run), kind))
    return pieces


def underlined(name: str, pieces: list[Piece], console: Console) -> Iterator[str]:
    """Wrap a text, with carets under each difference, and tildes under a harmless one."""
    text = Text.assemble(*((printable(piece), kind) for piece, kind in pieces))
    for number, line in enumerate(text.wrap(console, console.width - 3, overflow="fold")):
        yield ("   " if number else f"{name}: ") + line.plain.rstrip()
        carets = ""
        for start, end, kind in line.spans:
            mark = "~" if kind == "harmless" else "^"
            carets = carets.ljust(cell_len(line.plain[:start])) + mark * cell_len(
                line.plain[start:end].rstrip()
            )
        if carets:
            yield f"   {carets}"
