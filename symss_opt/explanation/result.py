"""An explanation: the differences between two texts, and the terms of their score."""

from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from symss_opt.explanation import display
from symss_opt.explanation.differences import ClaimCheck, Difference
from symss_opt.features.comparison import Match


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
    differences : list of Difference
        The ``kind`` of each, its words ``first`` and ``second`` with their ``first_span`` and
        ``second_span``, the ``terms`` that count it, and a plain ``sentence``.
    claims : list of ClaimCheck
        The same differences by sentence, each with a ``verdict``.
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
    claims: list[ClaimCheck] = field(default_factory=list)
    meanings: dict[str, str] = field(default_factory=dict)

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
            "claims": list(map(asdict, self.claims)),
            "differences": list(map(asdict, self.differences)),
        }

    def to_text(self, *, words: bool = False) -> str:
        """Return what printing shows; with ``words``, the table of all matches after it."""
        return display.as_text(self, words)

    def __repr__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        return display.as_html(self)
