"""The spaCy back end."""

from collections.abc import Sequence
from importlib.metadata import version

from symss_opt.resources.spacy_model import DEFAULT_MODEL, model_path, model_version
from symss_opt.syntax.structures import Token


def signature(model: str = DEFAULT_MODEL) -> str:
    """Name the library, the model and their versions."""
    return f"spacy {version('spacy')}, {model_version(model)}"


class SpacyParser:
    """Parses with a spaCy pipeline."""

    def __init__(self, model: str = DEFAULT_MODEL) -> None:
        import spacy

        self._nlp = spacy.load(model_path(model), exclude=["ner", "senter"])
        self.signature = signature(model)

    def parse(self, texts: Sequence[str]) -> list[list[Token]]:
        """Parse a batch of texts, each of any number of sentences."""
        return [
            [Token(t.text, t.lemma_, t.tag_, t.dep_, t.head.i) for t in doc]
            for doc in self._nlp.pipe((" ".join(text.split()) for text in texts), batch_size=64)
        ]
