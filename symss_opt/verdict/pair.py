"""The verdict on one pair of texts."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from symss_opt.data.text import Pair
from symss_opt.features.aligned.matching import align
from symss_opt.features.aligned.paragraphs import Outline
from symss_opt.features.aligned.texts import Text
from symss_opt.features.settings import FeatureSettings
from symss_opt.features.single import analyse_pair
from symss_opt.syntax.structures import Analysis
from symss_opt.verdict.blind_spots import referral
from symss_opt.verdict.conflicts import conflicts
from symss_opt.verdict.doubts import doubts
from symss_opt.verdict.excerpts import excerpts
from symss_opt.verdict.judging import able_judges, settled
from symss_opt.verdict.result import SAME, Verdict
from symss_opt.verdict.surface import in_given, screen, surface_doubts
from symss_opt.verdict.verbatim import differ_as_written


def decide(
    pairs: Sequence[Pair], language: str, examined: Callable[[list[Pair]], Iterable[Verdict]]
) -> list[Verdict]:
    """Give each pair its verdict. ``examined`` gives those on the excerpts that need a parse."""
    cut = [excerpts(a, b, language) for a, b in pairs]
    screened = {pair: screen(*pair, language) for pair in {(x.text, y.text): None for x, y in cut}}
    left = [pair for pair, verdict in screened.items() if verdict is None]
    found = dict(zip(left, examined(left) if left else (), strict=True))
    return [
        (screened[x.text, y.text] or found[x.text, y.text]).moved(x.in_whole, y.in_whole)
        for x, y in cut
    ]


def decide_one(pair: Pair, settings: FeatureSettings, known: Mapping[str, Analysis]) -> Verdict:
    """Give the verdict on two texts with no cache, parsing what is needed and not ``known``."""

    def examined(left: list[Pair]) -> Iterator[Verdict]:
        for a, b in left:
            yield examine(a, b, known if known.keys() >= {a, b} else analyse_pair(a, b, settings))

    judges = able_judges(settings.judge, settings.language)
    return settled(decide([pair], settings.language, examined), judges)[0]


def examine(a: str, b: str, analyses: Mapping[str, Analysis]) -> Verdict:
    """Give the verdict on two excerpts that the screen has passed."""
    language = analyses[a].language
    texts = [Text(replace(analyses[text], text=text)) for text in (a, b)]
    # Ties are broken by position, so the texts are aligned in one order, however they came.
    outline = Outline.of(*(texts[::-1] if a > b else texts))
    align(outline.alignments, FeatureSettings().measure, language)
    outline = outline.without_false_pairs()
    views = (outline.renamed(), outline) if a > b else (outline, outline.renamed())
    in_words = _from_either_side(doubts, *views)
    doubt = in_given(in_words, a, b, language) if in_words else None
    if not (doubt := doubt or next(surface_doubts(a, b, language), None)):
        return SAME
    if conflict := _from_either_side(conflicts, *views):
        return in_given(conflict, a, b, language)
    is_blind = not in_words or differ_as_written(a, b)
    # One of the two orders is asked, so that both get one answer.
    asked = referral(outline, is_blind)
    claims = tuple((y, x) if a > b else (x, y) for x, y in asked.claims)
    return doubt._replace(referral=asked._replace(claims=claims))


def _from_either_side(
    find: Callable[[Outline], Iterator[Verdict]], outline: Outline, turned: Outline
) -> Verdict | None:
    """Look from each text in turn, as one parse may show what the other hides."""
    return next(chain(find(outline), map(Verdict.turned, find(turned))), None)
