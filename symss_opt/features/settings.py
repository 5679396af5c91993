"""The settings of a feature matrix, and the versions of all that decides its values."""

from collections.abc import Mapping
from functools import cache
from hashlib import blake2b
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from symss_opt._errors import unknown_name
from symss_opt._names import MEASURES, ROLES, feature_columns
from symss_opt.features import encoder
from symss_opt.syntax import parser_signature

METHODS = ("aligned", "paper")
_CUSTOM = "custom:"

# Cache keys hash the code itself, which unlike a version number cannot be forgotten.
_PACKAGE = Path(__file__).parents[1]
_SPACY_SOURCES = (
    "languages/en/parsing.py",
    "syntax/cleaning.py",
    "syntax/dependency.py",
    "syntax/lost_verbs.py",
    "syntax/morphology.py",
    "syntax/structures.py",
)
_BENEPAR_SOURCES = (*_SPACY_SOURCES, "syntax/constituency/*.py", "languages/en/constituents.py")
_ROW_SOURCES = ("_names.py", "languages/**/*.py", "syntax/**/*.py", "lexicon/**/*.py")


class Settings(NamedTuple):
    """The arguments of `RoleFeatures` that change its values."""

    method: str = "aligned"
    measure: Any = "vector"
    parser: str = "spacy"
    encoder: Any = None

    @classmethod
    def checked(cls, values: Mapping[str, Any]) -> "Settings":
        """Build settings from a mapping, refusing a wrong one before any model is loaded."""
        for name, value in values.items():
            if name not in cls._fields:
                raise unknown_name("feature setting", name, cls._fields)
            if isinstance(value, str) and value.startswith(_CUSTOM):
                raise ValueError(
                    f"These settings record a custom {name} ({value.removeprefix(_CUSTOM)}) by "
                    f"name only. Compute the features with RoleFeatures({name}=your_object)."
                )
        settings = cls(**values)
        if settings.method not in METHODS:
            raise unknown_name("method", settings.method, METHODS)
        if not callable(settings.measure) and settings.measure not in MEASURES:
            raise unknown_name("measure", settings.measure, MEASURES)
        if not isinstance(settings.parser, str):
            raise TypeError(f"parser must be a name such as 'spacy', not {settings.parser!r}.")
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
    def columns(self) -> list[str]:
        """The names of the method's columns, then of the encoder's."""
        extra = () if self.encoder is None else encoder.PENALTIES
        return feature_columns(ROLES, (*self.module.PENALTIES, *extra))

    def record(self) -> dict[str, dict[str, Any]]:
        """Say in JSON's types how a matrix with these settings is made."""
        versions = {
            "parser": parser_signature(self.parser),
            "wordnet": "3.0",
            "features": self.module.VERSION,
        }
        if self.encoder is not None:
            versions["encoder"] = encoder.encoder_signature(self.encoder)
        named = {name: _name(value) for name, value in self._asdict().items()}
        return {"settings": named, "versions": versions}


def parse_recipe(parser: str) -> str:
    """Name all that decides a parse, apart from the text."""
    sources = _BENEPAR_SOURCES if parser.startswith("benepar") else _SPACY_SOURCES
    return f"{parser_signature(parser)} {_code_version(*sources)}"


def row_recipe(settings: Settings) -> str | None:
    """Name all that decides the method's row, apart from the texts; None for a user's measure."""
    if callable(settings.measure):
        return None
    method = f"features/{settings.method}"
    code = _code_version(*_ROW_SOURCES, f"{method}.py", f"{method}/**/*.py")
    return f"{settings.method} {settings.measure} {parser_signature(settings.parser)} {code}"


def encoder_recipe(spec: Any) -> str | None:
    """Name all that decides the encoder's terms, apart from the texts; None for an object."""
    signature = encoder.encoder_signature(spec)
    return None if signature is None else f"{signature} {_code_version('features/encoder.py')}"


@cache
def _code_version(*patterns: str) -> str:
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
