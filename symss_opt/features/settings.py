"""The settings of a feature matrix, and the sources of terms that they call for."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from symss_opt._errors import unknown_name
from symss_opt._names import (
    DEFAULT_LANGUAGE,
    MEASURES,
    RESERVED,
    ROLES,
    UNSAID,
    feature_columns,
)
from symss_opt.features.definition import Definition
from symss_opt.features.judge.models import check_judge, each_judge, judge_setting
from symss_opt.features.sources import TermSource, encoder, judge
from symss_opt.features.sources.custom import CustomSource, CustomTerm, check_terms
from symss_opt.features.sources.method import MethodSource
from symss_opt.languages import check_language
from symss_opt.syntax.custom_parser import check_custom_parser

METHODS = ("aligned", "paper")
_CUSTOM = "custom:"


class FeatureSettings(NamedTuple):
    """The arguments of `RoleFeatures` that change its values."""

    method: str = "aligned"
    measure: Any = "vector"
    parser: Any = "spacy"
    encoder: Any = None
    terms: tuple[CustomTerm, ...] = ()
    language: str = DEFAULT_LANGUAGE
    #: None, one name or object, or a tuple of several.
    judge: Any = None

    @classmethod
    def checked(cls, values: Mapping[str, Any]) -> "FeatureSettings":
        """Build settings from a mapping, refusing a wrong one before any model is loaded."""
        for name, value in values.items():
            if name not in cls._fields:
                raise unknown_name("feature setting", name, cls._fields)
            if custom := custom_name(value):
                raise ValueError(
                    f"These settings record a custom {name} ({custom}) by name only. Compute the "
                    f"features with RoleFeatures({name}=your_object)"
                    + ("." if name == "encoder" else f", or give explain or similarity {name}=.")
                )
        settings = cls(**{**values, "terms": check_terms(values.get("terms"))})
        if settings.method not in METHODS:
            raise unknown_name("method", settings.method, METHODS)
        if not callable(settings.measure) and settings.measure not in MEASURES:
            raise unknown_name("measure", settings.measure, MEASURES)
        if not isinstance(settings.parser, str):
            check_custom_parser(settings.parser)
        check_language(settings.language)
        settings = settings._replace(judge=judge_setting(settings.judge, settings.language))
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
    def method_source(self) -> MethodSource:
        """The method, which every other source builds on."""
        named = self.encoder if isinstance(self.encoder, str) else None
        return MethodSource(
            *(self.method, self.measure, self.parser, self.language),
            encoder=named if self.method == "aligned" else None,
            with_claims=named is not None or self.judge is not None,
            with_matches=bool(self.terms),
        )

    @property
    def sources(self) -> list[TermSource]:
        """Every source of terms, the method first. A judge is fetched and checked here."""
        judges = enumerate(check_judge(self.judge, self.language), 1)
        return [
            self.method_source,
            *([] if self.encoder is None else [encoder.EncoderSource(self.encoder)]),
            *(judge.JudgeSource(model, number) for number, model in judges),
            *([CustomSource(self.terms)] if self.terms else []),
        ]

    @property
    def definitions(self) -> list[Definition]:
        """The penalties in the order of their columns, which is that of the sources."""
        return [term for source in self.sources for term in source.definitions]

    @property
    def columns(self) -> list[str]:
        """The names of the matrix's columns."""
        return feature_columns(ROLES, [term.name for term in self.definitions])

    def record(self) -> dict[str, dict[str, Any]]:
        """Say in JSON's types how a matrix with these settings is made."""
        versions = {name: it for source in self.sources for name, it in source.versions.items()}
        return {"settings": self.named(), "versions": versions}

    def named(self) -> dict[str, Any]:
        """Give the settings that a profile stores."""
        named = {name: _name(value) for name, value in self._asdict().items() if name != "terms"}
        return {name: value for name, value in named.items() if (name, value) not in UNSAID.items()}


@cache
def known_terms() -> dict[str, Definition]:
    """Return every penalty of every method, of the encoder and of a first judge, by name."""
    every = [FeatureSettings(method, encoder="any").definitions for method in METHODS]
    return {term.name: term for terms in (*every, judge.TERMS) for term in terms}


def known_term(name: str) -> Definition | None:
    """Look a penalty of ours up, also one of a further judge."""
    return known_terms().get(judge.of_first_judge(name))


def custom_name(value: Any) -> str | None:
    """Give the name of a user's object in a stored setting, if it holds one."""
    names = (one for one in each_judge(value) if isinstance(one, str))
    return next((name.removeprefix(_CUSTOM) for name in names if name.startswith(_CUSTOM)), None)


def _check_names(terms: tuple[CustomTerm, ...]) -> None:
    """Refuse a user's term that could not be told from another."""
    names = [*ROLES, *RESERVED]
    for term in terms:
        if term.__name__ in names or known_term(term.__name__):
            raise ValueError(f"There is a term named {term.__name__!r} already; rename yours.")
        names.append(term.__name__)


def _name(value: Any) -> Any:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, tuple):
        return list(map(_name, value))
    named = value if hasattr(value, "__qualname__") else type(value)
    return f"{_CUSTOM}{named.__module__}.{named.__qualname__}"
