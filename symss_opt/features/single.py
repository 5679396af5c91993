"""One pair of texts, with the words behind its row: no cache, no workers and no DataFrame."""

from symss_opt.data import check_text
from symss_opt.features.comparison import Comparison
from symss_opt.features.pairs import compare_pairs
from symss_opt.features.settings import FeatureSettings
from symss_opt.languages.detection import warn_of_other_language
from symss_opt.syntax import analyse, load_parser


def compare_texts(a: str, b: str, settings: FeatureSettings, detail: bool = True) -> Comparison:
    """Return the comparison that the feature settings give."""
    texts = check_text(a, "The first text"), check_text(b, "The second text")
    warn_of_other_language(texts, settings.language)
    parses = load_parser(settings.parser, settings.language).parse(texts)
    analyses = {
        text: analyse(parse, settings.language) for text, parse in zip(texts, parses, strict=True)
    }
    return compare_pairs([texts], analyses, settings, detail)[0]
