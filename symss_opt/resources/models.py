"""All the models and lexicons that the cache holds."""

from symss_opt.resources import benepar_model, spacy_model, wordnet
from symss_opt.resources.encoder_model import ENCODERS
from symss_opt.resources.judge_model import JUDGES
from symss_opt.resources.store import cached_resources, is_intact

_REPAIRS = (
    wordnet.repair,
    spacy_model.repair,
    benepar_model.repair,
    ENCODERS.repair,
    JUDGES.repair,
)


def repair_models() -> None:
    """Fetch again each one that is damaged, whether or not the present settings use it."""
    for folder in cached_resources():
        if not is_intact(folder):
            for repair in _REPAIRS:
                repair(folder.name)
