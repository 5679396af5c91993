"""The spaCy back end for models that follow Universal Dependencies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from symss_opt.languages.language import Language
from symss_opt.syntax.dependency import SpacyParser, load_pipeline
from symss_opt.syntax.structures import Token
from symss_opt.syntax.universal.arguments import label_arguments
from symss_opt.syntax.universal.draft import Draft
from symss_opt.syntax.universal.shape import reshape
from symss_opt.syntax.universal.verbs import gather_verbs

if TYPE_CHECKING:
    from spacy.tokens import Doc

_NO_FEATURES = "_"


def converted(tokens: Sequence[Token], language: Language) -> list[Token]:
    """Convert the tokens of a text, whose tags and labels are universal ones."""
    draft = Draft(tokens, language)
    draft.join_fixed_phrases()
    gather_verbs(draft)
    label_arguments(draft)
    return reshape(draft)


def tokens_of(doc: Doc, written: str) -> list[Token]:
    """Copy a model's own lemmas, tags, labels and features."""
    # Arrays are read faster than spaCy's objects.
    strings: Any = doc.vocab.strings
    labels = doc.to_array(["LEMMA", "POS", "DEP", "MORPH"]).tolist()
    places = doc.to_array(["IDX", "LENGTH", "HEAD"]).astype("int64").tolist()
    tokens = []
    for i, (keys, (start, length, step)) in enumerate(zip(labels, places, strict=True)):
        lemma, pos, dep, morph = map(strings.__getitem__, keys)
        end, morph = start + length, "" if morph == _NO_FEATURES else morph
        text = written[start:end]
        tokens.append(Token(text, lemma.lower(), pos, dep, i + step, start, end, morph))
    return tokens


class UniversalParser(SpacyParser):
    """A language names its ``default_model`` in a subclass, which may edit its ``tokens`` too."""

    unused: tuple[str, ...] = ("ner", "senter")

    def __init__(self, model: str, language: Language) -> None:
        super().__init__(load_pipeline(model, self.unused), model, language)
        if self.nlp.lang != language.code or not self.nlp.has_pipe("parser"):
            raise ValueError(
                f"The spaCy model {model!r} is not a {language.name} pipeline with a parser. "
                f"Use one like {self.default_model}."
            )

    def read(self, doc: Doc, written: str, readable: str) -> list[Token]:
        """Turn one parsed text into tokens."""
        return converted(self.tokens(doc, written, readable), self.language)

    def tokens(self, doc: Doc, written: str, readable: str) -> list[Token]:
        """Return the tokens in Universal Dependencies."""
        return tokens_of(doc, written)
