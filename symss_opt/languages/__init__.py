"""What belongs to one language, in a folder for each: mostly lists of words.

The modules here say what a language must tell, and the rest of the package asks it.
"""

from __future__ import annotations

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING

from symss_opt._errors import unknown_name
from symss_opt._names import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from symss_opt.languages.language import Language

CODES = tuple(module.name for module in iter_modules(__path__) if module.ispkg)


def check_language(code: object) -> str:
    """Refuse anything but the code of a language that has a folder."""
    if not isinstance(code, str) or code not in CODES:
        raise unknown_name("language", code, CODES)
    return code


@cache
def load_language(code: str = DEFAULT_LANGUAGE) -> Language:
    """Return the language of a code such as "es". No model is loaded."""
    return import_module(f"{__name__}.{check_language(code)}").LANGUAGE


def words(text: str) -> frozenset[str]:
    """Make a set of the words of a string. A "+" joins the parts of one, as in "cerca+de"."""
    return frozenset(word if word == "+" else word.replace("+", " ") for word in text.split())


def by_first(*groups: str) -> dict[str, str]:
    """Map each word of each group to the group's first."""
    return {word: group.split()[0] for group in groups for word in words(group)}


def phrases(by_tag: dict[str, dict[str, str]]) -> dict[tuple[str, ...], tuple[str, str]]:
    """Map each phrase, of those that commas part, to the word that stands for it and its tag."""
    return {
        tuple(part.replace("+", " ") for part in phrase.split()): (word, tag)
        for tag, groups in by_tag.items()
        for word, listed in groups.items()
        for phrase in listed.split(", ")
    }
