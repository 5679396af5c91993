"""A pair of texts as claims, and the penalties that keep one bad claim from being averaged away."""

from dataclasses import dataclass, field

from symss_opt.features.aligned.alignment import Alignment
from symss_opt.features.aligned.claims import Group, group_sentences
from symss_opt.features.aligned.texts import Text, reconciled
from symss_opt.syntax.structures import Span

#: Up to this many sentences in all, two texts make one claim.
_FEW_SENTENCES = 3
#: Faults are counted per so many claims, so that a long text is not worse for its length.
_PER_CLAIMS = 5
#: A shorter sentence, such as "Thanks!", counts as a part of a claim.
_CLAIM_MASS = 20.0
#: Sentences with less in common than this are two claims, each missing from the other text.
_LEAST_OVERLAP = 0.2


@dataclass
class Outline:
    """Two texts, the sentences of each claim, and each claim's alignment."""

    a: Text
    b: Text
    groups: list[Group]
    alignments: list[Alignment]
    #: For each claim, the terms that contradict it, with their evidence.
    contradictions: list[dict[str, list[str]]] = field(default_factory=list)

    @classmethod
    def of(cls, a: Text, b: Text) -> "Outline":
        """Divide two texts into claims, whose words are yet to be aligned."""
        n, m = len(a.singles), len(b.singles)
        groups = [(list(range(n)), list(range(m)))]
        if n + m > _FEW_SENTENCES and a.tokens and b.tokens:
            groups = group_sentences(a.singles, b.singles)
        return cls(a, b, groups, [_unaligned(a, b, group) for group in groups])

    def without_false_pairs(self) -> "Outline":
        """Part the sentences that were paired only because both were left over."""
        if len(self.groups) < 2:
            return self
        kept = []
        for (first, second), alignment in zip(self.groups, self.alignments, strict=True):
            if alignment.overlap >= _LEAST_OVERLAP:
                kept.append(((first, second), alignment))
            else:
                alone: list[Group] = [*(([s], []) for s in first), *(([], [s]) for s in second)]
                kept += [(group, _unaligned(self.a, self.b, group)) for group in alone]
        return Outline(self.a, self.b, [group for group, _ in kept], [it for _, it in kept])

    def renamed(self) -> "Outline":
        """Return the outline with the second text first."""
        groups = [(second, first) for first, second in self.groups]
        return Outline(self.b, self.a, groups, [it.renamed() for it in self.alignments])

    def first_moved(self) -> tuple[Span | None, Span | None] | None:
        """Find a sentence that stands out of the claims' order, in one text or the other."""
        for which, text in enumerate((self.a, self.b)):
            order = [sentence for group in self.groups if all(group) for sentence in group[which]]
            for sentence, expected in zip(order, sorted(order), strict=True):
                if sentence != expected:
                    return (None, text.spans[sentence]) if which else (text.spans[sentence], None)
        return None

    @property
    def weights(self) -> list[float]:
        """Each claim's share of the mass."""
        total = sum([alignment.mass for alignment in self.alignments])
        return [alignment.mass / total for alignment in self.alignments]

    def in_five(self, count: float) -> float:
        """Scale a count down to that in five claims, if there are more, and cap it at 1."""
        return min(1.0, count / max(1.0, len(self.groups) / _PER_CLAIMS))


def _unaligned(a: Text, b: Text, group: Group) -> Alignment:
    first, second = group
    return Alignment(*reconciled(a.part(first), b.part(second)), len(first) + len(second))


def changed_claim(outline: Outline) -> tuple[float, list[str]]:
    """Count the claims of a paragraph that are contradicted, as far as they are otherwise alike."""
    claims = list(zip(outline.alignments, outline.contradictions, strict=True))
    count = sum([alignment.overlap**2 for alignment, found in claims if found])
    evidence = [words for _, found in claims for listed in found.values() for words in listed]
    return outline.in_five(count), evidence


def missing_claim(outline: Outline) -> tuple[float, list[str]]:
    """Count the sentences to which nothing in the other text answers."""
    alone = [it.a if it.a.nodes else it.b for it in outline.alignments if it.n_sentences == 1]
    if not alone:
        return 0.0, []
    count = sum([min(1.0, side.mass / _CLAIM_MASS) for side in alone])
    overlap = sum(
        [w * it.overlap for w, it in zip(outline.weights, outline.alignments, strict=True)]
    )
    return outline.in_five(count) * overlap, [side.passage() for side in alone]
