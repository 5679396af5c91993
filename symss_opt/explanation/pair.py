"""Score or explain one pair of texts with a profile."""

import math
import os
from functools import cache

from symss_opt.explanation.result import Explanation, Term
from symss_opt.features import compare_texts
from symss_opt.features.settings import Settings
from symss_opt.scoring import WeightProfile
from symss_opt.scoring.profile import check_version


@cache
def _general() -> WeightProfile:
    return WeightProfile.load("general")


def explain(
    a: str, b: str, profile: WeightProfile | str | os.PathLike[str] | None = None
) -> Explanation:
    """Show which words of two texts were matched, and what each term did to their score.

    Parameters
    ----------
    a, b : str
        Two English texts, each of one sentence or a few.
    profile : WeightProfile, str or path, optional
        The weights: a profile, its file, or the name of a shipped one. The default is
        ``"general"``.

    Returns
    -------
    Explanation
        Its ``score``, the ``terms`` whose contributions sum to it, and the ``matches``. It prints
        as tables and displays as HTML in a notebook; ``to_dict()`` gives it as JSON.

    Examples
    --------
    >>> explanation = explain("The dog bit the man.", "The dog did not bite the man.")
    >>> worst = min(explanation.terms, key=lambda term: term.contribution)
    >>> worst.name, worst.evidence
    ('negation', ['not bite'])
    """
    profile = _general() if profile is None else WeightProfile.load(profile)
    if profile.features is None:
        raise ValueError(
            "This profile has no feature settings, so it cannot score text. Fit it on text pairs "
            "or on the output of RoleFeatures, or give it features={'method': 'paper'} and "
            "penalties={'unshared_role': 0.05}."
        )
    check_version(profile, Settings.checked(profile.features).module.VERSION)
    columns, comparison = compare_texts(a, b, profile.features)
    contributions = profile.contributions(columns, comparison.row)
    # Rounding takes away the last bit of float error, so that a text scores exactly 1.
    score = abs(round(math.fsum(contributions.values()), 14))
    terms = [
        Term(name, contribution, comparison.evidence.get(name, []))
        for name, contribution in contributions.items()
    ]
    name = profile.name or "unnamed"
    return Explanation(a, b, score, terms, comparison.matches, name, profile.threshold)


def similarity(
    a: str, b: str, profile: WeightProfile | str | os.PathLike[str] | None = None
) -> float:
    """Score how alike two texts are in meaning.

    For many pairs, `RoleFeatures` and `WeightProfile.score` give the same values faster.

    Parameters
    ----------
    a, b : str
        Two English texts, each of one sentence or a few. Their order does not matter.
    profile : WeightProfile, str or path, optional
        The weights: a profile, its file, or the name of a shipped one. The default is
        ``"general"``.

    Returns
    -------
    float
        A value in [0, 1]; 1 for a text and itself.

    Examples
    --------
    >>> passive = similarity("The dog bit the man.", "The man was bitten by the dog.")
    >>> passive > similarity("The dog bit the man.", "The man bit the dog.")
    True
    """
    return explain(a, b, profile).score
