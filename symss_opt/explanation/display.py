"""How an explanation reads in a terminal and on a page."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from io import StringIO
from itertools import groupby
from typing import TYPE_CHECKING, Any

from jinja2 import Template
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from symss_opt._names import RESERVED
from symss_opt.explanation.differences import ClaimCheck, Difference
from symss_opt.syntax.structures import Span

if TYPE_CHECKING:
    from symss_opt.explanation.result import Explanation, Term

_WIDTH = 100
_STYLE: dict[str, Any] = {"box": box.SIMPLE_HEAD, "show_edge": False, "pad_edge": False}
_VERDICTS = {"missing": "only in A", "extra": "only in B"}
#: Evidence beyond this is summed up, as a paragraph may have much of it.
_MOST_EVIDENCE = 6

#: Some characters, and the kind of difference that they are part of, if any.
Piece = tuple[str, str]


def as_text(e: "Explanation", words: bool = False) -> str:
    """Show the texts with their differences underlined, the terms, and if asked every word."""
    out = StringIO()
    console = Console(
        file=out, width=_WIDTH, markup=False, emoji=False, color_system=None, force_jupyter=False
    )
    claims = _claims(e)
    for number, (verdict, a, b, sentences) in enumerate(claims, 1):
        if len(claims) > 1:
            console.print(f"{number}. {verdict}")
        for name, pieces in (("A", a), ("B", b)):
            if pieces or len(claims) == 1:
                console.print(*_underlined(name, pieces, console), sep="\n")
        for sentence in sentences if verdict not in _VERDICTS.values() else ():
            console.print(f"- {_printable(sentence)}")
        console.print()
    terms = Table("term", Column("adds", justify="right"), "because of", **_STYLE)
    for name, contribution, evidence in _terms(e):
        terms.add_row(name, f"{contribution:+.3f}", _printable("; ".join(evidence)))
    terms.add_row("= score", f"{e.score:.3f}")
    console.print(_headline(e), "", terms, sep="\n")
    if words:
        console.print("", _word_table(e), sep="\n")
    return "\n".join(line.rstrip() for line in out.getvalue().splitlines())


def as_html(e: "Explanation") -> str:
    """Show the same as a fragment of a page, with the table of words folded away."""
    return _template().render(e=e, claims=_claims(e), headline=_headline(e), terms=_terms(e))


def _claims(e: "Explanation") -> list[tuple[str, list[Piece], list[Piece], list[str]]]:
    """For each claim: its verdict, the pieces of each text, and a sentence for each difference."""
    checks = e.claims
    if len(checks) < 2:
        checks = [ClaimCheck("changed", [(0, len(e.first))], [(0, len(e.second))], e.differences)]
    return [
        (
            _VERDICTS.get(check.verdict, check.verdict),
            _pieces(e.first, check.first_spans, ((d.first_span, d) for d in check.differences)),
            _pieces(e.second, check.second_spans, ((d.second_span, d) for d in check.differences)),
            list(dict.fromkeys(difference.sentence for difference in check.differences)),
        )
        for check in checks
    ]


def _pieces(
    text: str, sentences: list[Span], marks: Iterable[tuple[Span | None, Difference]]
) -> list[Piece]:
    kinds = {i: difference.kind for span, difference in marks if span for i in range(*span)}
    pieces: list[Piece] = []
    for span in sentences:
        pieces += [(" ", "")] * bool(pieces)
        for kind, run in groupby(range(*span), lambda i: kinds.get(i, "")):
            pieces.append(("".join(text[i] for i in run), kind))
    return pieces


def _underlined(name: str, pieces: list[Piece], console: Console) -> Iterator[str]:
    """Wrap a text, with a row of carets under each line that holds a difference."""
    text = Text.assemble(*((_printable(piece), kind and "bold") for piece, kind in pieces))
    for number, line in enumerate(text.wrap(console, _WIDTH - 3, overflow="fold")):
        yield ("   " if number else f"{name}: ") + line.plain.rstrip()
        carets = ""
        for start, end, _ in line.spans:
            carets = carets.ljust(cell_len(line.plain[:start])) + "^" * cell_len(
                line.plain[start:end].rstrip()
            )
        if carets:
            yield f"   {carets}"


def _headline(e: "Explanation") -> str:
    verdict = ""
    if e.threshold is not None:
        side = "a paraphrase" if e.score > e.threshold else "not a paraphrase"
        verdict = f": {side} at its threshold of {e.threshold:.3f}"
    return f"Similarity {e.score:.3f} (profile {e.profile}{verdict})"


def _terms(e: "Explanation") -> list["Term"]:
    roles = {match.role for match in e.matches}
    shown = [term for term in e.terms if round(term.contribution, 3) or term.name in roles]
    # The roles keep their order, and the greatest cost comes first.
    shown.sort(key=lambda t: (t.name in RESERVED, t.name not in roles, min(t.contribution, 0)))
    return [term._replace(evidence=_abridged(term.evidence)) for term in shown]


def _abridged(evidence: list[str]) -> list[str]:
    more = len(evidence) - _MOST_EVIDENCE
    return [*evidence[:_MOST_EVIDENCE], f"and {more} more"] if more > 1 else evidence


def _word_table(e: "Explanation") -> Table:
    numbers = (Column("similarity", justify="right"), Column("mass", justify="right"))
    table = Table("role", "A", "B", *numbers, "", **_STYLE)
    for role, first, second, similarity, mass, relation in e.matches:
        words = (_printable(word or "–") for word in (first, second))
        table.add_row(role, *words, f"{similarity:.2f}", f"{mass:.1f}", relation)
    return table


def _printable(text: str) -> str:
    # A control character in a user's text must not drive the terminal.
    return "".join(character if character.isprintable() else " " for character in text)


@cache
def _template() -> Template:
    source = files(__package__).joinpath("explanation.html").read_text(encoding="utf-8")
    return Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
