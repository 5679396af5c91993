"""Choose a parser by name, and run one text through it."""

from collections.abc import Callable

from symss_opt._errors import unknown_name
from symss_opt._lazy import loaded_once
from symss_opt.data import check_text
from symss_opt.resources.spacy_model import DEFAULT_MODEL
from symss_opt.syntax.roles import analyse
from symss_opt.syntax.structures import Parser, Phrase

_DEFAULT_MODELS = {"spacy": DEFAULT_MODEL, "benepar": "benepar_en3"}


def _split(name: str) -> tuple[str, str]:
    if not isinstance(name, str):
        raise TypeError(f"parser must be a name such as 'spacy', not {type(name).__name__}.")
    back_end, _, model = name.partition(":")
    if back_end not in _DEFAULT_MODELS:
        raise unknown_name("parser", back_end, _DEFAULT_MODELS)
    return back_end, model or _DEFAULT_MODELS[back_end]


def _back_end(name: str) -> tuple[Callable[[str], Parser], Callable[[str], str]]:
    if name == "benepar":
        from symss_opt.syntax import constituency

        return constituency.BeneparParser, constituency.signature
    from symss_opt.syntax import dependency

    return dependency.SpacyParser, dependency.signature


@loaded_once
def _load(back_end: str, model: str) -> Parser:
    parser, _ = _back_end(back_end)
    return parser(model)


def load_parser(name: str = "spacy") -> Parser:
    """Load ``"spacy"`` or ``"benepar"``, with an optional ``":NAME_OR_FOLDER"``, once a process."""
    return _load(*_split(name))


def parser_signature(name: str = "spacy") -> str:
    """Name a parser's library, model and versions, without loading it."""
    back_end, model = _split(name)
    _, signature = _back_end(back_end)
    return signature(model)


def extract_roles(text: str, *, parser: str = "spacy") -> list[Phrase]:
    """Find the head and the role of every phrase, in every clause of a text.

    Passives are turned round, so that the agent is the subject. A phrase within another
    phrase has the role ``"other"``.

    Parameters
    ----------
    text : str
        English text, of any number of sentences.
    parser : str, default="spacy"
        ``"spacy"``, ``"spacy:NAME_OR_FOLDER"``, ``"benepar"`` or ``"benepar:NAME_OR_FOLDER"``.

    Returns
    -------
    list of Phrase
        Each has a ``role``, a ``head`` as written, its ``lemma`` and ``pos``, and the number of
        its ``clause``. They come clause by clause, and within one in the order of the text.

    Examples
    --------
    >>> [(p.role, p.head) for p in extract_roles("The man was bitten by the dog.")]
    [('object', 'man'), ('verb', 'bitten'), ('subject', 'dog')]
    """
    check_text(text)
    return analyse(load_parser(parser).parse([text])[0]).phrases
