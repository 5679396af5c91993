"""One pair of texts, with the words behind its row: no cache, no workers and no DataFrame."""

from symss_opt.data import check_text
from symss_opt.features.comparison import Comparison
from symss_opt.features.pairs import compare_pairs
from symss_opt.features.settings import FeatureSettings
from symss_opt.languages.detection import warn_of_other_language
from symss_opt.syntax import Analysis, analyse, load_parser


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
    return compare_pairs([texts], analyse_pair(*texts, settings), settings, detail)[0]
