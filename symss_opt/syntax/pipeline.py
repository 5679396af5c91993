"""A spaCy pipeline and its lemma tables, loaded for either back end."""

from typing import Any

from symss_opt.languages.en.lemmatiser import Lemmatiser
from symss_opt.resources.spacy_model import DEFAULT_MODEL, model_path
from symss_opt.resources.store import load_mended

_TABLES = ("lemma_index", "lemma_exc")
_PARTS_OF_SPEECH = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}


def load_pipeline(model: str, needed: list[str], unused: list[str]) -> tuple[Any, Lemmatiser]:
    """Load a pipeline without its own lemmatizer, which is slow, but with that one's tables."""
    import spacy

    nlp = load_mended(
        "the spaCy model",
        lambda: model_path(model),
        lambda folder: spacy.load(folder, exclude=unused, disable=["lemmatizer"]),
    )
    lookups: Any = getattr(dict(nlp.components).get("lemmatizer"), "lookups", ())
    has_tables = all(table in lookups for table in _TABLES)
    if not (nlp.lang == "en" and all(map(nlp.has_pipe, needed)) and has_tables):
        raise ValueError(
            f"The spaCy model {model!r} is not an English pipeline with a tagger, a parser "
            f"and a rule-based lemmatizer. Use one like {DEFAULT_MODEL}."
        )
    index, exceptions = map(lookups.get_table, _TABLES)
    known = {pos: frozenset(index.get(name, ())) for name, pos in _PARTS_OF_SPEECH.items()}
    irregular = {
        (form, pos): bases
        for name, pos in _PARTS_OF_SPEECH.items()
        for form, bases in exceptions.get(name, {}).items()
    }
    return nlp, Lemmatiser(irregular, lambda word, pos: word in known[pos])
