"""An explanation, and how it reads in a terminal and on a page."""

from dataclasses import asdict, dataclass, field, replace
from functools import cache
from importlib.resources import files
from io import StringIO
from typing import Any, NamedTuple

from jinja2 import Template
from rich import box
from rich.console import Console
from rich.table import Column, Table

from symss_opt._names import RESERVED
from symss_opt._printable import printable
from symss_opt.explanation.differences import ClaimCheck, Difference
from symss_opt.explanation.marking import Piece, pieces_of, underlined
from symss_opt.features.comparison import Match
from symss_opt.verdict.result import Relation

_WIDTH = 100
_STYLE: dict[str, Any] = {"box": box.SIMPLE_HEAD, "show_edge": False, "pad_edge": False}
_VERDICTS = {"missing": "only in A", "extra": "only in B"}
#: Evidence beyond this is summed up, as a paragraph may have much of it.
_MOST_EVIDENCE = 6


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

    It prints as the texts with their differences marked, then the terms. It displays as HTML in
    a notebook, and `to_dict` gives it as JSON.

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
    relation : {"same", "different", "unsure", "first_says_more", "second_says_more"}
        The verdict on the pair, as `verdicts` gives it; with the profile's judge, if it has one.
    reason : str
        The difference that decided the verdict, in plain words; empty for the same.
    deciding : Difference or None
        That difference, with its place in each text.
    differences : list of Difference
        The ``kind`` of each, its words ``first`` and ``second`` with their ``first_span`` and
        ``second_span``, the ``terms`` that count it, and a plain ``sentence``.
    claims : list of ClaimCheck
        The same differences by sentence, each with a ``verdict`` and any judge's ``support``.
    meanings : dict of str to str
        What sets each penalty off, in a line.
    """

    first: str
    second: str
    score: float
    terms: list[Term]
    matches: list[Match]
    profile: str
    threshold: float | None
    relation: Relation
    deciding: Difference | None
    claims: list[ClaimCheck] = field(default_factory=list)
    meanings: dict[str, str] = field(default_factory=dict)

    @property
    def reason(self) -> str:
        """The difference that decided the verdict."""
        return self.deciding.sentence if self.deciding else ""

    @property
    def differences(self) -> list[Difference]:
        """Every `Difference` between the texts, claim by claim."""
        return [difference for claim in self.claims for difference in claim.differences]

    def to_dict(self) -> dict[str, Any]:
        """Return the explanation in plain values, ready for `json.dumps`."""
        return {
            **vars(self),
            "terms": [term._asdict() for term in self.terms],
            "matches": [match._asdict() for match in self.matches],
            "reason": self.reason,
            "deciding": self.deciding and asdict(self.deciding),
            "claims": list(map(asdict, self.claims)),
            "differences": list(map(asdict, self.differences)),
        }

    def to_text(self, *, words: bool = False) -> str:
        """Return what printing shows; with ``words``, the table of all matches after it."""
        return _as_text(self, words)

    def __repr__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        return _as_html(self)


def _as_text(e: Explanation, words: bool) -> str:
    """Show the texts with their differences underlined, the terms, and if asked every word."""
    out = StringIO()
    console = Console(
        file=out, width=_WIDTH, markup=False, emoji=False, color_system=None, force_jupyter=False
    )
    claims = _claims(e)
    for number, (verdict, a, b, sentences, support) in enumerate(claims, 1):
        if len(claims) > 1:
            console.print(f"{number}. {verdict}")
        for name, pieces in (("A", a), ("B", b)):
            if pieces or len(claims) == 1:
                console.print(*underlined(name, pieces, console), sep="\n")
        for sentence in sentences if verdict not in _VERDICTS.values() else ():
            console.print(f"- {printable(sentence)}")
        if support:
            console.print(printable(support))
        console.print()
    terms = Table("term", Column("adds", justify="right"), "because of", **_STYLE)
    for name, contribution, evidence in _terms(e):
        terms.add_row(printable(name), f"{contribution:+.3f}", printable("; ".join(evidence)))
    terms.add_row("= score", f"{e.score:.3f}")
    console.print(_verdict(e), _headline(e), "", terms, sep="\n")
    if words:
        console.print("", _word_table(e), sep="\n")
    return "\n".join(line.rstrip() for line in out.getvalue().splitlines())


def _as_html(e: Explanation) -> str:
    """Show the same as a fragment of a page, with the table of words folded away."""
    lines = {"verdict": _verdict(e), "headline": _headline(e)}
    return _template().render(e=e, claims=_claims(e), lines=lines, terms=_terms(e))


def _claims(e: Explanation) -> list[tuple[str, list[Piece], list[Piece], list[str], str]]:
    """For each claim: its verdict, each text's pieces, its differences and its support."""
    checks = e.claims
    if len(checks) < 2:
        only = checks[0] if checks else ClaimCheck("changed", [], [], [])
        checks = [
            replace(
                only,
                verdict="changed",
                first_spans=[(0, len(e.first))],
                second_spans=[(0, len(e.second))],
            )
        ]
    return [
        (
            _VERDICTS.get(check.verdict, check.verdict),
            pieces_of(e.first, check.first_spans, ((d.first_span, d) for d in check.differences)),
            pieces_of(
                e.second, check.second_spans, ((d.second_span, d) for d in check.differences)
            ),
            list(dict.fromkeys(d.sentence + " (harmless)" * d.harmless for d in check.differences)),
            _support(check),
        )
        for check in checks
    ]


def _support(check: ClaimCheck) -> str:
    if check.support is None:
        return ""
    words = ", ".join(f"“{words}”" for words in check.unsupported)
    return f"A supports B: {check.support:.2f}" + (words and f"; at fault: {words}")


def _verdict(e: Explanation) -> str:
    is_listed = any(difference.sentence == e.reason for difference in e.differences)
    is_plain = not e.reason or (is_listed and len({d.sentence for d in e.differences}) == 1)
    return f"Verdict: {e.relation.replace('_', ' ')}" + (
        "" if is_plain else f" ({printable(e.reason)})"
    )


def _headline(e: Explanation) -> str:
    verdict = ""
    if e.threshold is not None:
        side = "a paraphrase" if e.score > e.threshold else "not a paraphrase"
        verdict = f": {side} at its threshold of {e.threshold:.3f}"
    return f"Similarity {e.score:.3f} (profile {printable(e.profile)}{verdict})"


def _terms(e: Explanation) -> list[Term]:
    roles = {match.role for match in e.matches}
    shown = [term for term in e.terms if round(term.contribution, 3) or term.name in roles]
    # The roles keep their order, and the greatest cost comes first.
    shown.sort(key=lambda t: (t.name in RESERVED, t.name not in roles, min(t.contribution, 0)))
    return [term._replace(evidence=_abridged(term.evidence)) for term in shown]


def _abridged(evidence: list[str]) -> list[str]:
    more = len(evidence) - _MOST_EVIDENCE
    return [*evidence[:_MOST_EVIDENCE], f"and {more} more"] if more > 1 else evidence


def _word_table(e: Explanation) -> Table:
    numbers = (Column("similarity", justify="right"), Column("mass", justify="right"))
    table = Table("role", "A", "B", *numbers, "", **_STYLE)
    for role, first, second, similarity, mass, relation in e.matches:
        words = (printable(word or "–") for word in (first, second))
        table.add_row(role, *words, f"{similarity:.2f}", f"{mass:.1f}", relation)
    return table


@cache
def _template() -> Template:
    source = files(__package__).joinpath("explanation.html").read_text(encoding="utf-8")
    return Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
