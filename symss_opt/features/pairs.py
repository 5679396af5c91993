"""From analysed pairs to their rows: the method's terms, the encoder's, and a user's own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from symss_opt.features import encoder_terms
from symss_opt.features.comparison import Claim, Comparison
from symss_opt.features.encoder import load_encoder, unit_vectors
from symss_opt.features.own_terms import add_own_terms
from symss_opt.features.settings import FeatureSettings
from symss_opt.languages import load_language
from symss_opt.syntax.cleaning import clean, without_markup
from symss_opt.syntax.structures import Analysis


def compare_pairs(
    pairs: Sequence[tuple[str, str]],
    analyses: Mapping[str, Analysis],
    settings: FeatureSettings,
    detail: bool = False,
) -> list[Comparison]:
    """Compare pairs of texts; with ``detail``, name the words behind each term."""
    analyses = {text: replace(analysis, text=text) for text, analysis in analyses.items()}
    analysed = [(analyses[a], analyses[b]) for a, b in pairs]
    writing = load_language(settings.language).writing
    encoder = None if settings.encoder is None else load_encoder(settings.encoder)
    # A user's encoder may be a table of the texts, so it is shown those and nothing else.
    reads_parts = encoder is not None and not settings.has_own_encoder
    options: dict[str, Any] = {"detail": detail or bool(settings.terms)}
    if encoder is not None and reads_parts and settings.method == "aligned":
        options["vectors"] = partial(unit_vectors, encoder)
    comparisons: list[Comparison] = settings.module.compare(analysed, settings.measure, **options)
    if encoder is not None:
        claims = [
            (found.claims or [Claim((without_markup(a, writing), without_markup(b, writing)), 1.0)])
            if reads_parts
            else [Claim((a, b), 1.0)]
            for (a, b), found in zip(pairs, comparisons, strict=True)
        ]
        encoder_terms.add_encoder_terms(encoder, claims, comparisons)
    names = [term.name for term in settings.definitions]
    for (a, b), found in zip(pairs, comparisons, strict=True):
        if detail and settings.method != "aligned":
            # Only the aligned method can say where two texts differ.
            (aligned,) = FeatureSettings().module.compare(
                [(analyses[a], analyses[b])], "vector", True
            )
            found.claims = aligned.claims
        if detail and encoder is not None and reads_parts and found.penalties["encoder_angle"]:
            written = clean(a, writing)[0], clean(b, writing)[0]
            words = encoder_terms.words_behind(encoder, found.claims, written)
            found.evidence |= {term.name: words for term in encoder_terms.TERMS}
        add_own_terms(settings.terms, a, b, found)
        found.penalties = {name: found.penalties[name] for name in names}
    return comparisons
