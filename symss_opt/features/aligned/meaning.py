"""Differences that change a claim while leaving its topic: polarity, modality and quantity."""

from symss_opt.features.aligned.alignment import SHARED, Alignment
from symss_opt.features.aligned.findings import Findings
from symss_opt.features.aligned.units import Unit

_MODAL_FORCE = {
    "can": "possible",
    "could": "possible",
    "may": "possible",
    "might": "possible",
    "should": "advised",
    "ought": "advised",
    "shall": "future",
    "will": "future",
    "would": "future",
}
#: A quantity that one text merely leaves out tells less than one that it contradicts.
_OMITTED_QUANTITY = 0.25
#: Where both texts deny something, a negation may only have moved to another word.
_MOVED_NEGATION = 0.5


def find_meaning(alignment: Alignment, findings: Findings) -> None:
    """Compare what is denied, what is said to be possible or required, and how many there are."""
    denied, quantities = [], []
    for view in alignment.views():
        denied.append(_find_polarity(view, findings))
        quantities.append(
            [
                unit.text
                for i, unit in enumerate(view.a.units)
                if unit.kind in ("number", "quantifier")
                and (i not in view.of_a or view.of_a[i].similarity < SHARED)
            ]
        )
    if denied[0] or denied[1]:
        one_sided = not all(any(u.negated for u in s.units) for s in (alignment.a, alignment.b))
        for text in denied[0] + denied[1]:
            findings.add("negation", 1.0 if one_sided else _MOVED_NEGATION, f"not {text}")
    if quantities[0] or quantities[1]:
        fewer, more = sorted(map(len, quantities))
        texts = " / ".join(", ".join(side) or "none" for side in quantities)
        findings.add("quantity", fewer + _OMITTED_QUANTITY * (more - fewer), texts)


def _find_polarity(view: Alignment, findings: Findings) -> list[str]:
    """Count antonyms and changed modals; return the words negated in the first text alone."""
    denied = []
    for i, x in enumerate(view.a.units):
        partner = view.of_a.get(i)
        if partner is None:
            if x.negated:
                denied.append(x.word.lemma)
            continue
        y = view.b.units[partner.unit]
        if partner.relation == "antonym":
            findings.add("antonym", 0.5, " / ".join(sorted((x.text, y.text))))
        elif x.negated and not y.negated and partner.relation != "negated antonym":
            denied.append(x.word.lemma)
        if x.word.modal != y.word.modal and _force(x) != _force(y):
            modals = sorted(unit.word.modal or "no modal" for unit in (x, y))
            findings.add("modality", 0.5, " / ".join(modals))
    return denied


def _force(unit: Unit) -> str:
    return _MODAL_FORCE.get(unit.word.modal, unit.word.modal)
