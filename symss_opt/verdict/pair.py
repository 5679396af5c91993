"""The verdict on one pair of texts."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain

from symss_opt.features.aligned.matching import align
from symss_opt.features.aligned.paragraphs import Outline
from symss_opt.features.aligned.texts import Text
from symss_opt.features.settings import FeatureSettings
from symss_opt.features.single import analyse_pair
from symss_opt.syntax.structures import Analysis
from symss_opt.verdict.conflicts import conflicts
from symss_opt.verdict.doubts import doubts
from symss_opt.verdict.excerpts import excerpts
from symss_opt.verdict.result import SAME, Verdict
from symss_opt.verdict.surface import in_given, screen, surface_doubts


def decide(a: str, b: str, settings: FeatureSettings, known: Mapping[str, Analysis]) -> Verdict:
    """Give the verdict on two texts, parsing what is needed and not ``known``."""
    x, y = excerpts(a, b, settings.language)
    if not (verdict := screen(x.text, y.text, settings.language)):
        is_known = x.text in known and y.text in known
        analyses = known if is_known else analyse_pair(x.text, y.text, settings)
        verdict = examine(x.text, y.text, analyses)
    return verdict.moved(x.in_whole, y.in_whole)


def examine(a: str, b: str, analyses: Mapping[str, Analysis]) -> Verdict:
    """Give the verdict on two excerpts that the screen has passed."""
    language = analyses[a].language
    texts = [Text(replace(analyses[text], text=text)) for text in (a, b)]
    # Ties are broken by position, so the texts are aligned in one order, however they came.
    outline = Outline.of(*(texts[::-1] if a > b else texts))
    align(outline.alignments, FeatureSettings().measure, language)
    outline = outline.without_false_pairs()
    outline = outline.renamed() if a > b else outline
    in_words = (in_given(doubt, a, b, language) for doubt in doubts(outline))
    if not (doubt := next(chain(in_words, surface_doubts(a, b, language)), None)):
        return SAME
    conflict = next(conflicts(outline), None)
    return in_given(conflict, a, b, language) if conflict else doubt
