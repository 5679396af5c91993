"""From two analysed texts to a row of the feature matrix."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from symss_opt._names import ROLES
from symss_opt.features.aligned.alignment import Alignment
from symss_opt.features.aligned.changes import describe_claim, list_matches
from symss_opt.features.aligned.findings import Finding
from symss_opt.features.aligned.matching import Vectors, align
from symss_opt.features.aligned.paragraphs import Outline
from symss_opt.features.aligned.terms import TERMS, ClaimTerm, TextTerm
from symss_opt.features.aligned.texts import Text
from symss_opt.features.comparison import Claim, Comparison
from symss_opt.syntax.structures import Analysis

VERSION = 2

_ENCODED_TOGETHER = 100
_ROLE_COLUMN = {role: column for column, role in enumerate(ROLES)}
_CLAIM_TERMS = [term for term in TERMS if isinstance(term, ClaimTerm)]
_TEXT_TERMS = [term for term in TERMS if isinstance(term, TextTerm)]

#: For each claim, what each term found in it.
Findings = list[dict[str, list[Finding]]]


def compare(
    pairs: Sequence[tuple[Analysis, Analysis]],
    measure: Any,
    detail: bool = False,
    vectors: Vectors | None = None,
    with_claims: bool = False,
) -> list[Comparison]:
    """Compare each pair of texts, naming the words behind each term if ``detail`` is set."""
    # Few pairs at a time spare the garbage collector, where an encoder is faster on many words.
    size = _ENCODED_TOGETHER if vectors else 1
    batches = (pairs[start : start + size] for start in range(0, len(pairs), size))
    options = measure, detail, vectors, with_claims
    return [found for batch in batches for found in _compare(batch, *options)]


def _compare(
    pairs: Sequence[tuple[Analysis, Analysis]],
    measure: Any,
    detail: bool,
    vectors: Vectors | None,
    with_claims: bool,
) -> list[Comparison]:
    analyses = {id(analysis): analysis for pair in pairs for analysis in pair}
    texts = {key: Text(analysis) for key, analysis in analyses.items()}
    # Ties are broken by position, so the texts are aligned in one order, however they came.
    turned = [(list(a.tokens), a.text) > (list(b.tokens), b.text) for a, b in pairs]
    outlines = [
        Outline.of(*[texts[id(analysis)] for analysis in (pair[::-1] if turn else pair)])
        for pair, turn in zip(pairs, turned, strict=True)
    ]
    alignments = [alignment for outline in outlines for alignment in outline.alignments]
    align(alignments, measure, pairs[0][0].language, vectors)
    comparisons = []
    for outline, turn in zip(outlines, turned, strict=True):
        outline = outline.without_false_pairs()
        findings = _examine(outline)
        comparison = Comparison(_role_columns(outline.alignments), _penalties(outline, findings))
        if detail and turn:
            outline = outline.renamed()
            findings = _examine(outline)
        if detail or with_claims:
            comparison.claims = [
                Claim(passages_of(alignment), weight)
                for alignment, weight in zip(outline.alignments, outline.weights, strict=True)
            ]
        if detail:
            _add_detail(comparison, outline, findings)
        comparisons.append(comparison)
    return comparisons


def _role_columns(alignments: list[Alignment]) -> list[float]:
    """Sum mass times similarity, and mass, for each role; each text gives half."""
    similarity, mass = [0.0] * len(ROLES), [0.0] * len(ROLES)
    for view in (view for alignment in alignments for view in alignment.views()):
        for index, node in enumerate(view.a.nodes):
            column = _ROLE_COLUMN[node.word.role]
            mass[column] += node.mass / 2
            if index in view.of_a:
                similarity[column] += node.mass / 2 * view.of_a[index].similarity
    return similarity + mass


def _examine(outline: Outline) -> Findings:
    """Run every term on every claim, and note in the outline which claims are contradicted."""
    findings = [
        {term.name: found for term in _CLAIM_TERMS if (found := list(term.find(alignment)))}
        for alignment in outline.alignments
    ]
    is_paragraph = len(findings) > 1
    outline.contradictions = [_contradictions(found) if is_paragraph else {} for found in findings]
    return findings


def _contradictions(found: dict[str, list[Finding]]) -> dict[str, list[str]]:
    """Keep the findings that are whole, of a sure kind, and in a place that both texts have."""
    evidence = {
        term.name: [f.evidence for f in found[term.name] if f.amount >= 1 and f.first and f.second]
        for term in _CLAIM_TERMS
        if term.contradicts and term.name in found
    }
    return {name: words for name, words in evidence.items() if words}


def _penalties(outline: Outline, findings: Findings) -> dict[str, float]:
    penalties = dict.fromkeys([term.name for term in TERMS], 0.0)
    for alignment, weight, found in zip(outline.alignments, outline.weights, findings, strict=True):
        for term in _CLAIM_TERMS:
            if term.name in found:
                penalties[term.name] += weight * term.measure(found[term.name], alignment)
    return penalties | {term.name: term.find(outline)[0] for term in _TEXT_TERMS}


def passages_of(alignment: Alignment) -> tuple[str, str]:
    """Give what each text says in a claim, as a model should read it."""
    a, b = alignment.a, alignment.b
    first, second = a.passage(), b.passage()
    # The stop of "5 p.m." may have ended its sentence too.
    letters = {passage.replace(" ", "").rstrip(".") for passage in (first, second)}
    is_reworded = bool(a.source.wordings or b.source.wordings)
    is_alike = a.tokens == b.tokens or (is_reworded and len(letters) == 1)
    return (min(first, second),) * 2 if is_alike else (first, second)


def _add_detail(comparison: Comparison, outline: Outline, findings: Findings) -> None:
    evidence: dict[str, list[str]] = defaultdict(list)
    for found in findings:
        for name, listed in found.items():
            evidence[name] += [finding.evidence for finding in listed]
    for term in _TEXT_TERMS:
        evidence[term.name] = term.find(outline)[1]
    comparison.evidence = {
        name: list(dict.fromkeys(filter(None, evidence[name])))
        for name, value in comparison.penalties.items()
        if value
    }
    for number, claim in enumerate(comparison.claims):
        describe_claim(claim, outline, number, findings[number])
    comparison.claims.sort(key=lambda claim: (not claim.first, claim.first, claim.second))
    matches = [match for alignment in outline.alignments for match in list_matches(alignment)]
    comparison.matches = sorted(matches, key=lambda match: _ROLE_COLUMN[match.role])
