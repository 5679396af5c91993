"""What the spaCy back ends of all languages share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from symss_opt.languages.language import Language
from symss_opt.resources.spacy_model import model_path, model_version
from symss_opt.resources.store import load_resource
from symss_opt.syntax.cleaning import clean
from symss_opt.syntax.structures import Token

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Batches are counted in characters, so that memory is bounded whatever the texts' length.
_BATCH_CHARACTERS = 8000


class SpacyParser(ABC):
    """A subclass is built from a model's name and the language, and reads each parsed text."""

    default_model: ClassVar[str]

    def __init__(self, nlp: Any, model: str, language: Language) -> None:
        self.nlp, self.language, self.signature = nlp, language, self.signature_of(model)

    @staticmethod
    def signature_of(model: str) -> str:
        """Name the library, the model and their versions, fetching the model but not loading it."""
        return f"spacy {version('spacy')}, {model_version(model)}"

    def parse(self, texts: Sequence[str]) -> list[list[Token]]:
        """Parse a batch of texts, each of any number of sentences."""
        parses = []
        for batch in self._batches(texts):
            docs = self.nlp.pipe((readable for _, readable in batch), batch_size=len(batch))
            parses += [self.read(doc, *forms) for doc, forms in zip(docs, batch, strict=True)]
        return parses

    @abstractmethod
    def read(self, doc: Doc, written: str, readable: str) -> list[Token]:
        """Turn one parsed text into tokens."""

    def _batches(self, texts: Sequence[str]) -> Iterator[list[tuple[str, str]]]:
        batch, size = [], 0
        for text in texts:
            batch.append(clean(text, self.language.writing))
            size += len(text)
            if size >= _BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch


def load_pipeline(model: str, unused: Sequence[str], disabled: Sequence[str] = ()) -> Any:
    """Load a spaCy pipeline without some of its parts, and with others switched off."""
    import spacy

    return load_resource(
        "the spaCy model",
        model_path(model),
        lambda folder: spacy.load(folder, exclude=unused, disable=disabled),
    )


def verb_chances(tagger: Any, doc: Doc, sign: str) -> list[float]:
    """Give each token's probability of a label that holds ``sign``."""
    scores = tagger.model.predict([doc])[0]
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    is_verb = [sign in label for label in tagger.labels]
    return (odds[:, is_verb].sum(axis=1) / odds.sum(axis=1)).tolist()


def parsed_with(nlp: Any, doc: Doc, span: range, position: int, stand_in: str) -> Doc:
    """Parse some tokens again, with another word in the place of one."""
    from spacy.tokens import Doc

    words = [stand_in if i == position else doc[i].text for i in span]
    return nlp(Doc(doc.vocab, words, [bool(doc[i].whitespace_) for i in span]))
