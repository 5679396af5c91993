"""All the models and lexicons that the cache holds."""

from symss_opt.resources import benepar_model, encoder_model, spacy_model, wordnet
from symss_opt.resources.store import cached_resources, is_intact


def mend_models() -> None:
    """Fetch again each one that is damaged, whether or not the present settings use it."""
    for folder in cached_resources():
        if not is_intact(folder):
            for kind in (wordnet, spacy_model, benepar_model, encoder_model):
                kind.mend(folder.name)
