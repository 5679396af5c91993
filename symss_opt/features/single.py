"""One pair of texts, with the words behind its row: no cache, no workers and no DataFrame."""

from collections.abc import Mapping
from typing import Any

from symss_opt.data import check_text, warn_if_not_english
from symss_opt.features.comparison import Comparison
from symss_opt.features.encoder import encoder_terms, load_encoder
from symss_opt.features.settings import Settings
from symss_opt.syntax import analyse, load_parser


def compare_texts(a: str, b: str, settings: Mapping[str, Any]) -> tuple[list[str], Comparison]:
    """Return the column names and the detailed comparison that the feature settings give."""
    checked = Settings.checked(settings)
    texts = check_text(a, "The first text"), check_text(b, "The second text")
    warn_if_not_english(texts)
    first, second = map(analyse, load_parser(checked.parser).parse(texts))
    (comparison,) = checked.module.compare([(first, second)], checked.measure, detail=True)
    if checked.encoder is not None:
        comparison.row.extend(encoder_terms(load_encoder(checked.encoder), [texts])[0].tolist())
    return checked.columns, comparison
