"""The profile with which text in a given language is scored."""

import os
from dataclasses import replace
from functools import cache

from symss_opt._errors import warn
from symss_opt._names import DEFAULT_LANGUAGE, language_of
from symss_opt.features.judge.models import judge_setting
from symss_opt.languages import check_language, load_language
from symss_opt.scoring.profile import WeightProfile

ProfileSource = WeightProfile | str | os.PathLike[str] | None

GENERAL = "general"


def profile_for(source: ProfileSource, language: str | None) -> WeightProfile:
    """Load a profile, set to a language if one is given. Each language has its own "general"."""
    if source is None or (source == GENERAL and language):
        return _general(check_language(DEFAULT_LANGUAGE if language is None else language))
    profile = WeightProfile.load(source)
    if language is None or profile.features is None:
        return profile
    if (fitted := language_of(profile.features)) == check_language(language):
        return profile
    judge_setting(profile.features.get("judge"), language)
    # The paper's weights were fitted on no language's features.
    if profile.signature.get("features"):
        warn(
            f"The profile was fitted on {load_language(fitted).name}, so its weights, its "
            f"threshold and any encoder may not suit {load_language(language).name}. Use "
            f"{load_language(language).profile!r}, or fit one with language={language!r}."
        )
    return replace(profile, features=profile.features | {"language": language})


@cache
def _general(language: str) -> WeightProfile:
    return WeightProfile.load(load_language(language).profile)
