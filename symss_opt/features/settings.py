"""The settings of a feature matrix, and the versions of all that decides its values."""

from collections.abc import Mapping
from functools import cache
from hashlib import blake2b
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from symss_opt._errors import unknown_name
from symss_opt._names import DEFAULT_LANGUAGE, MEASURES, RESERVED, ROLES, feature_columns
from symss_opt.features import encoder, encoder_terms
from symss_opt.features.definition import Definition
from symss_opt.features.own_terms import OwnTerm, check_terms, define
from symss_opt.languages import check_language
from symss_opt.syntax import parser_signature
from symss_opt.syntax.own_parser import check_own_parser

METHODS = ("aligned", "paper")
_CUSTOM = "custom:"

# Cache keys hash the code itself, which unlike a version number cannot be forgotten.
_PACKAGE = Path(__file__).parents[1]
_PARSE_SOURCES = ("syntax/**/*.py", "languages/*.py")
_ROW_SOURCES = ("_names.py", "lexicon/**/*.py", "features/*.py", "features/values/*.py")


class FeatureSettings(NamedTuple):
    """The arguments of `RoleFeatures` that change its values."""

    method: str = "aligned"
    measure: Any = "vector"
    parser: Any = "spacy"
    encoder: Any = None
    terms: tuple[OwnTerm, ...] = ()
    language: str = DEFAULT_LANGUAGE

    @classmethod
    def checked(cls, values: Mapping[str, Any]) -> "FeatureSettings":
        """Build settings from a mapping, refusing a wrong one before any model is loaded."""
        for name, value in values.items():
            if name not in cls._fields:
                raise unknown_name("feature setting", name, cls._fields)
            if isinstance(value, str) and value.startswith(_CUSTOM):
                raise ValueError(
                    f"These settings record a custom {name} ({value.removeprefix(_CUSTOM)}) by "
                    f"name only. Compute the features with RoleFeatures({name}=your_object)"
                    + ("." if name == "encoder" else f", or give explain or similarity {name}=.")
                )
        settings = cls(**{**values, "terms": check_terms(values.get("terms"))})
        if settings.method not in METHODS:
            raise unknown_name("method", settings.method, METHODS)
        if not callable(settings.measure) and settings.measure not in MEASURES:
            raise unknown_name("measure", settings.measure, MEASURES)
        if not isinstance(settings.parser, str):
            check_own_parser(settings.parser)
        check_language(settings.language)
        if settings.terms:
            _check_names(settings.terms)
        if isinstance(settings.encoder, Path):
            return settings._replace(encoder=str(settings.encoder))
        if not (isinstance(settings.encoder, str | None) or hasattr(settings.encoder, "encode")):
            raise TypeError(
                "encoder must be None, a name, a folder or an object with encode(list_of_texts), "
                f"not {settings.encoder!r}."
            )
        return settings

    @property
    def module(self) -> ModuleType:
        """The module that implements the method."""
        return import_module(f"{__package__}.{self.method}")

    @property
    def has_own_encoder(self) -> bool:
        """Whether the encoder is a user's object."""
        return not isinstance(self.encoder, str | None)

    @property
    def definitions(self) -> list[Definition]:
        """The penalties in the order of their columns: the oldest first, and a user's own last."""
        extra = () if self.encoder is None else encoder_terms.TERMS
        ours = sorted((*self.module.TERMS, *extra), key=lambda term: term.since)
        return [*ours, *map(define, self.terms)]

    @property
    def columns(self) -> list[str]:
        """The names of the matrix's columns."""
        return feature_columns(ROLES, [term.name for term in self.definitions])

    def record(self) -> dict[str, dict[str, Any]]:
        """Say in JSON's types how a matrix with these settings is made."""
        versions = {
            "parser": parser_signature(self.parser, self.language),
            "wordnet": "3.0",
            "features": self.module.VERSION,
        }
        if self.encoder is not None:
            versions["encoder"] = encoder.encoder_signature(self.encoder)
        return {"settings": self.named(), "versions": versions}

    def named(self) -> dict[str, str | None]:
        """Give the settings that a profile stores."""
        unsaid = ("terms", "language") if self.language == DEFAULT_LANGUAGE else ("terms",)
        return {name: _name(value) for name, value in self._asdict().items() if name not in unsaid}


@cache
def known_terms() -> dict[str, Definition]:
    """Return every penalty of every method and of the encoder, by name."""
    every = (FeatureSettings(method, encoder="any").definitions for method in METHODS)
    return {term.name: term for terms in every for term in terms}


def _check_names(terms: tuple[OwnTerm, ...]) -> None:
    """Refuse a user's term that could not be told from another."""
    names = [*ROLES, *RESERVED, *known_terms()]
    for term in terms:
        if term.__name__ in names:
            raise ValueError(f"There is a term named {term.__name__!r} already; rename yours.")
        names.append(term.__name__)


def parse_recipe(parser: Any, language: str) -> str | None:
    """Name all that decides a parse, apart from the text; None for a parser with no signature."""
    signature = parser_signature(parser, language)
    code = code_version(*_PARSE_SOURCES, f"languages/{language}/**/*.py")
    return signature and f"{signature} {code}"


def vector_recipe(name: str, language: str) -> str:
    """Name all that decides a text's vector, apart from the text."""
    code = code_version(*_PARSE_SOURCES, f"languages/{language}/**/*.py", "features/*.py")
    return f"{encoder.encoder_recipe(name)} {code}"


def row_recipe(settings: FeatureSettings) -> str | None:
    """Name all that decides a row, apart from the texts; None if a user's code has a say."""
    if callable(settings.measure) or settings.terms or settings.has_own_encoder:
        return None
    code = code_version(*_ROW_SOURCES, f"features/{settings.method}/**/*.py")
    parse = parse_recipe(settings.parser, settings.language)
    models = parse, encoder.encoder_recipe(settings.encoder)
    return parse and f"{settings.method} {settings.measure} {models} {code}"


@cache
def code_version(*patterns: str) -> str:
    """Hash the package's files that match some patterns."""
    digest = blake2b(digest_size=8)
    for path in sorted(path for pattern in patterns for path in _PACKAGE.glob(pattern)):
        # Text mode, so that a cluster's checkouts agree whatever their line ends.
        digest.update(path.read_text(encoding="utf-8").encode())
    return digest.hexdigest()


def _name(value: Any) -> str | None:
    if value is None or isinstance(value, str):
        return value
    named = value if hasattr(value, "__qualname__") else type(value)
    return f"{_CUSTOM}{named.__module__}.{named.__qualname__}"
