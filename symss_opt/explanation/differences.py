"""Where two texts differ, as offsets into the texts as they were given."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from symss_opt.data import check_text
from symss_opt.explanation.support import SUPPORTED, Support
from symss_opt.features.comparison import Change, Claim
from symss_opt.languages import load_language
from symss_opt.syntax.asides import tracer
from symss_opt.syntax.structures import Span, overlap
from symss_opt.verdict.result import Verdict

Kind = Literal["changed", "missing", "extra"]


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
    harmless : bool
        Whether the profile's judge finds that it leaves the meaning as it is. Another value, or a
        swap, is never harmless.
    """

    kind: Kind
    first: str | None
    second: str | None
    first_span: Span | None
    second_span: Span | None
    terms: list[str]
    sentence: str
    harmless: bool = False


@dataclass(frozen=True)
class ClaimCheck:
    """Sentences of one text, beside those of the other that answer to them.

    Attributes
    ----------
    verdict : {"same", "changed", "contradicted", "missing", "extra"}
    first_spans, second_spans : list of (int, int)
        The offsets of the sentences in each text.
    differences : list of Difference
    support : float or None
        From 0 to 1, how far the first text supports the weakest of the ``second_spans``; below 0.5
        it does not. None without an entailment model as a judge, or without such a sentence.
    unsupported : list of str
        If the support is below 0.5, the words of the second text that are at fault.
    unsupported_spans : list of (int, int)
        Their offsets.
    """

    verdict: Literal["same", "changed", "contradicted", "missing", "extra"]
    first_spans: list[Span]
    second_spans: list[Span]
    differences: list[Difference]
    support: float | None = None
    unsupported: list[str] = field(default_factory=list)
    unsupported_spans: list[Span] = field(default_factory=list)


def check_claims(
    a: str,
    b: str,
    claims: Sequence[Claim],
    supports: Sequence[Support | None],
    terms: Collection[str],
    language: str,
    verdict: Verdict,
) -> list[ClaimCheck]:
    """Carry claims over from the cleaned texts to the given ones, naming only these terms."""
    in_a, in_b = (tracer(check_text(text), load_language(language).writing) for text in (a, b))
    is_overruled = not verdict.referral or verdict.referral.trust == "none"

    def checked(change: Change) -> Change:
        """Take back the judge's "harmless" where the verdict does not go by the judge."""
        spans = (in_a(change.first), verdict.first), (in_b(change.second), verdict.second)
        decides = any(overlap(*both) for both in spans)
        return change._replace(harmless=False) if is_overruled and decides else change

    def difference(change: Change) -> Difference:
        counted = [name for name in change.terms if name in terms]
        found = _difference(a, in_a(change.first), b, in_b(change.second), counted, change.sentence)
        return replace(found, harmless=bool(change.harmless))

    checks = []
    for given, support in zip(claims, supports, strict=True):
        claim = replace(given, changes=[*map(checked, given.changes)])
        found = [difference(c) for c in claim.changes if in_a(c.first) or in_b(c.second)]
        first = _stretched([*filter(None, map(in_a, claim.first))], (d.first_span for d in found))
        second = _stretched(
            [*filter(None, map(in_b, claim.second))], (d.second_span for d in found)
        )
        value, spans = support or (None, [])
        spans = [*filter(None, map(in_b, spans))]
        words = [b[start:end] for start, end in spans]
        checks.append(ClaimCheck(_verdict(claim, value), first, second, found, value, words, spans))
    return checks


def deciding_difference(a: str, b: str, verdict: Verdict) -> Difference | None:
    """Return the difference behind a verdict; None if the texts are the same."""
    if verdict.relation == "same":
        return None
    return _difference(a, verdict.first, b, verdict.second, [], verdict.reason)


def _difference(
    a: str, first: Span | None, b: str, second: Span | None, terms: list[str], sentence: str
) -> Difference:
    kind: Kind = "changed" if first and second else "missing" if first else "extra"
    words = first and a[slice(*first)], second and b[slice(*second)]
    return Difference(kind, *words, first, second, terms, sentence)


def _verdict(
    claim: Claim, support: float | None
) -> Literal["same", "changed", "contradicted", "missing", "extra"]:
    if not (claim.first and claim.second):
        return "missing" if claim.first else "extra"
    changes = [change for change in claim.changes if not change.harmless]
    # A summary that leaves a clause out may seem to drop its "not", or to take its number.
    is_supported = support is not None and support >= SUPPORTED
    if not is_supported and any("changed_claim" in change.terms for change in changes):
        return "contradicted"
    return "changed" if changes else "same"


def _stretched(sentences: list[Span], marks: Iterable[Span | None]) -> list[Span]:
    """Let each sentence take in the differences just outside it, such as a closing smiley."""
    for start, end in filter(None, marks) if sentences else ():
        k = max(bisect_right(sentences, start, key=min) - 1, 0)
        sentences[k] = min(sentences[k][0], start), max(sentences[k][1], end)
    return sentences
