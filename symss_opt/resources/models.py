"""All the models and lexicons that the cache holds."""

from symss_opt.resources import benepar_model, spacy_model, wordnet
from symss_opt.resources.encoder_model import ENCODERS
from symss_opt.resources.judge_model import JUDGES
from symss_opt.resources.store import cached_resources, is_intact

_MENDERS = (wordnet.mend, spacy_model.mend, benepar_model.mend, ENCODERS.mend, JUDGES.mend)


def mend_models() -> None:
    """Fetch again each one that is damaged, whether or not the present settings use it."""
    for folder in cached_resources():
        if not is_intact(folder):
            for mend in _MENDERS:
                mend(folder.name)
