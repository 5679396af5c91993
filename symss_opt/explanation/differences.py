"""Where two texts differ, as offsets into the texts as they were given."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from symss_opt.data import check_text
from symss_opt.features.comparison import Change, Claim
from symss_opt.languages import load_language
from symss_opt.syntax.cleaning import origins
from symss_opt.syntax.structures import Span


@dataclass(frozen=True)
class Difference:
    """One place in which two texts do not say the same. A synonym or a passive is none.

    Attributes
    ----------
    kind : {"changed", "missing", "extra"}
        ``"missing"`` is in the first text only, and ``"extra"`` in the second only.
    first, second : str or None
        The words as written; None for the text that has nothing there.
    first_span, second_span : (int, int) or None
        Their character offsets, so that ``a[start:end] == first``.
    terms : list of str
        The roles and penalties of the profile that count it.
    sentence : str
        The difference in plain words, such as "B denies “hired”".
    """

    kind: Literal["changed", "missing", "extra"]
    first: str | None
    second: str | None
    first_span: Span | None
    second_span: Span | None
    terms: list[str]
    sentence: str


@dataclass(frozen=True)
class ClaimCheck:
    """Sentences of one text, beside those of the other that answer to them.

    Attributes
    ----------
    verdict : {"same", "changed", "contradicted", "missing", "extra"}
    first_spans, second_spans : list of (int, int)
        The offsets of the sentences in each text.
    differences : list of Difference
    """

    verdict: Literal["same", "changed", "contradicted", "missing", "extra"]
    first_spans: list[Span]
    second_spans: list[Span]
    differences: list[Difference]


def check_claims(
    a: str, b: str, claims: Sequence[Claim], terms: Collection[str], language: str
) -> list[ClaimCheck]:
    """Carry claims over from the cleaned texts to the given ones, naming only these terms."""
    in_a, in_b = (origins(check_text(text), load_language(language).writing) for text in (a, b))

    def difference(change: Change) -> Difference:
        first, second = _traced(change.first, in_a), _traced(change.second, in_b)
        return Difference(
            "changed" if first and second else "missing" if first else "extra",
            first and a[slice(*first)],
            second and b[slice(*second)],
            first,
            second,
            [name for name in change.terms if name in terms],
            change.sentence,
        )

    checks = []
    for claim in claims:
        first = list(filter(None, (_traced(span, in_a) for span in claim.first)))
        second = list(filter(None, (_traced(span, in_b) for span in claim.second)))
        changes = [c for c in claim.changes if _traced(c.first, in_a) or _traced(c.second, in_b)]
        checks.append(ClaimCheck(_verdict(claim), first, second, list(map(difference, changes))))
    return checks


def _verdict(claim: Claim) -> Literal["same", "changed", "contradicted", "missing", "extra"]:
    if not (claim.first and claim.second):
        return "missing" if claim.first else "extra"
    if any("changed_claim" in change.terms for change in claim.changes):
        return "contradicted"
    return "changed" if claim.changes else "same"


def _traced(span: Span | None, sources: list[Span]) -> Span | None:
    found = sources[slice(*span)] if span else []
    return (min(found)[0], max(end for _, end in found)) if found else None
