"""One pair of texts, with the words behind its row: no cache, no workers and no DataFrame."""

from collections.abc import Mapping

from symss_opt.data import check_text
from symss_opt.data.text import Pair
from symss_opt.features.chunks import as_json
from symss_opt.features.comparison import Comparison
from symss_opt.features.jobs import run_here
from symss_opt.features.settings import FeatureSettings
from symss_opt.features.sources import Batch
from symss_opt.languages import load_language
from symss_opt.languages.detection import warn_of_other_language
from symss_opt.syntax import Analysis, analyse, load_parser
from symss_opt.syntax.cleaning import clean


def analyse_pair(a: str, b: str, settings: FeatureSettings) -> dict[str, Analysis]:
    """Analyse two checked texts."""
    parses = load_parser(settings.parser, settings.language).parse((a, b))
    return {
        text: analyse(parse, settings.language) for text, parse in zip((a, b), parses, strict=True)
    }


def check_two(a: str, b: str, language: str) -> tuple[str, str]:
    """Refuse what is no text, and warn of another language."""
    texts = check_text(a, "The first text"), check_text(b, "The second text")
    warn_of_other_language(texts, language)
    return texts


def compare_texts(a: str, b: str, settings: FeatureSettings, detail: bool = True) -> Comparison:
    """Return the comparison that the feature settings give."""
    texts = check_two(a, b, settings.language)
    return compare_pair(texts, analyse_pair(*texts, settings), settings, detail)


def compare_pair(
    pair: Pair, analyses: Mapping[str, Analysis], settings: FeatureSettings, detail: bool
) -> Comparison:
    """Compare two analysed texts; with ``detail``, name the words behind each term."""
    (found,) = settings.method_source.compare([pair], analyses, detail)
    _, *sources = settings.sources
    batch = Batch([pair], [found.claims], [as_json(found.matches)])
    for source in sources:
        (row,) = source.compute(batch, run_here).tolist()
        found.penalties |= zip([term.name for term in source.definitions], row, strict=True)
    if detail:
        if settings.method != "aligned":
            # Only the aligned method can say where two texts differ.
            found.claims = FeatureSettings().method_source.compare([pair], analyses, True)[0].claims
        a, b = (clean(text, load_language(settings.language).writing)[0] for text in pair)
        for source in sources:
            source.explain(pair, (a, b), found)
    return found
