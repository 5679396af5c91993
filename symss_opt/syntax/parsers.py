"""Choose a parser by name, or take a custom one, and run one text through it."""

from typing import Any

from symss_opt._errors import unknown_name
from symss_opt._lazy import loaded_once
from symss_opt._names import DEFAULT_LANGUAGE
from symss_opt.data import check_text
from symss_opt.languages import check_language, load_language
from symss_opt.languages.detection import warn_of_other_language
from symss_opt.syntax.custom_parser import CustomParser, check_custom_parser
from symss_opt.syntax.roles import analyse
from symss_opt.syntax.structures import Parser, Phrase


def _back_end(name: str, language: str) -> tuple[Any, str]:
    spoken = load_language(check_language(language))
    kind, _, model = name.partition(":")
    if kind not in spoken.parsers:
        what = "parser" if language == DEFAULT_LANGUAGE else f"parser for {spoken.name}"
        raise unknown_name(what, kind, spoken.parsers)
    return spoken.parsers[kind], model or spoken.parsers[kind].default_model


@loaded_once
def _load(back_end: Any, model: str, language: str) -> Parser:
    return back_end(model, load_language(language))


def load_parser(parser: Any = "spacy", language: str = DEFAULT_LANGUAGE) -> Parser:
    """Load ``"spacy"`` or ``"benepar"``, with an optional ``":NAME_OR_FOLDER"``, once a process."""
    if isinstance(parser, str):
        return _load(*_back_end(parser, language), language)
    return CustomParser(check_custom_parser(parser), load_language(check_language(language)))


def parser_signature(parser: Any = "spacy", language: str = DEFAULT_LANGUAGE) -> str | None:
    """Name a parser's library, model and versions without loading it; None if it does not say."""
    if isinstance(parser, str):
        back_end, model = _back_end(parser, language)
        return back_end.signature_of(model)
    signature = getattr(check_custom_parser(parser), "signature", None)
    return f"{type(parser).__qualname__} {signature}" if isinstance(signature, str) else None


def extract_roles(
    text: str, *, parser: Any = "spacy", language: str = DEFAULT_LANGUAGE
) -> list[Phrase]:
    """Find the head and the role of every phrase, in every clause of a text.

    Passives are turned round, so that the agent is the subject. A phrase within another
    phrase has the role ``"other"``.

    Parameters
    ----------
    text : str
        Text of any number of sentences.
    parser : str or object, default="spacy"
        As for `RoleFeatures`.
    language : {"en", "es"}, default="en"

    Returns
    -------
    list of Phrase
        Each has a ``role``, a ``head`` as written, its ``lemma`` and ``pos``, and the number of
        its ``clause``. They come clause by clause, and within one in the order of the text.

    Examples
    --------
    >>> [(p.role, p.head) for p in extract_roles("The man was bitten by the dog.")]
    [('object', 'man'), ('verb', 'bitten'), ('subject', 'dog')]
    >>> [(p.role, p.head) for p in extract_roles("Al hombre lo mordió el perro.", language="es")]
    [('object', 'hombre'), ('verb', 'mordió'), ('subject', 'perro')]
    """
    text, loaded = check_text(text), load_parser(parser, language)
    warn_of_other_language([text], language)
    return analyse(loaded.parse([text])[0], language).phrases
