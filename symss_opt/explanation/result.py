"""An explanation, and how it reads in a terminal, in a notebook and as JSON."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from io import StringIO
from typing import Any, NamedTuple

from jinja2 import Template
from rich import box
from rich.console import Console
from rich.table import Column, Table

from symss_opt.features.comparison import Match

_WIDTH = 100


class Term(NamedTuple):
    """One named part of a score.

    Attributes
    ----------
    name : str
        A role, a penalty, or "baseline" or "clipping", which keep the score within [0, 1].
    contribution : float
        What it added to the score or, if negative, took away.
    evidence : list of str
        The words that set a penalty off.
    """

    name: str
    contribution: float
    evidence: list[str]


@dataclass(frozen=True, repr=False)
class Explanation:
    """Why two texts got their score.

    It prints as two tables, displays as HTML in a notebook, and `to_dict` gives it as JSON.

    Attributes
    ----------
    first, second : str
        The two texts.
    score : float
        Their similarity, in [0, 1].
    terms : list of Term
        The ``name``, ``contribution`` and ``evidence`` of each term. The contributions sum to
        the score.
    matches : list of Match
        The ``role``, the ``first`` and ``second`` word (None where one has no partner), their
        ``similarity``, the ``mass`` with which they count within the role, and their
        ``relation``, such as "synonym".
    profile : str
        The name of the profile.
    threshold : float or None
        The score above which the profile calls a pair a paraphrase, if it has one.
    """

    first: str
    second: str
    score: float
    terms: list[Term]
    matches: list[Match]
    profile: str
    threshold: float | None

    def to_dict(self) -> dict[str, Any]:
        """Return the explanation in plain values, ready for `json.dumps`."""
        return {
            **vars(self),
            "terms": [term._asdict() for term in self.terms],
            "matches": [match._asdict() for match in self.matches],
        }

    def _headline(self) -> str:
        verdict = ""
        if self.threshold is not None:
            side = "a paraphrase" if self.score > self.threshold else "not a paraphrase"
            verdict = f": {side} at its threshold of {self.threshold:.3f}"
        return f"Similarity {self.score:.3f} (profile {self.profile}{verdict})"

    def _shown_terms(self) -> list[Term]:
        roles = {match.role for match in self.matches}
        return [term for term in self.terms if round(term.contribution, 3) or term.name in roles]

    def __repr__(self) -> str:
        style: dict[str, Any] = {"box": box.SIMPLE_HEAD, "show_edge": False, "pad_edge": False}
        numbers = (Column("similarity", justify="right"), Column("mass", justify="right"))
        matches = Table("role", "A", "B", *numbers, "", **style)
        for role, first, second, similarity, mass, relation in self.matches:
            words = (_printable(word or "–") for word in (first, second))
            matches.add_row(role, *words, f"{similarity:.2f}", f"{mass:.1f}", relation)
        terms = Table("term", Column("adds", justify="right"), "because of", **style)
        for name, contribution, evidence in self._shown_terms():
            terms.add_row(name, f"{contribution:+.3f}", _printable("; ".join(evidence)))
        terms.add_row("= score", f"{self.score:.3f}")
        out = StringIO()
        console = Console(
            file=out,
            width=_WIDTH,
            markup=False,
            emoji=False,
            color_system=None,
            force_jupyter=False,
        )
        texts = f"A: {_printable(self.first)}\nB: {_printable(self.second)}"
        console.print(texts, self._headline(), "", matches, "", terms, sep="\n")
        return "\n".join(line.rstrip() for line in out.getvalue().splitlines())

    def _repr_html_(self) -> str:
        return _template().render(e=self, headline=self._headline(), terms=self._shown_terms())


def _printable(text: str) -> str:
    # A control character in a user's text must not drive the terminal.
    return "".join(character if character.isprintable() else " " for character in text)


@cache
def _template() -> Template:
    source = files(__package__).joinpath("explanation.html").read_text(encoding="utf-8")
    return Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
