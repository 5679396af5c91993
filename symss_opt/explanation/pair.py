"""Score or explain one pair of texts with a profile."""

import math
import os
from collections.abc import Sequence
from typing import Any

from symss_opt.explanation.differences import check_claims, deciding_difference
from symss_opt.explanation.result import Explanation, Term
from symss_opt.explanation.support import supports
from symss_opt.features import compare_texts
from symss_opt.features.judge.models import remembering
from symss_opt.features.settings import FeatureSettings
from symss_opt.features.single import analyse_pair, check_two, compare_pair
from symss_opt.features.sources.custom import CustomTerm
from symss_opt.features.sources.judge import JudgeSource
from symss_opt.lexicon import Measure
from symss_opt.scoring import WeightProfile
from symss_opt.scoring.choice import profile_for
from symss_opt.scoring.profile import check_versions
from symss_opt.verdict.judging import able_judges
from symss_opt.verdict.pair import decide_one


def explain(
    a: str,
    b: str,
    profile: WeightProfile | str | os.PathLike[str] | None = None,
    *,
    language: str | None = None,
    terms: Sequence[CustomTerm] | None = None,
    measure: Measure | None = None,
    parser: Any = None,
    judge: Any = None,
) -> Explanation:
    """Show where two texts differ, and what each term did to their score.

    Parameters
    ----------
    a, b : str
        Two texts, each a sentence or a paragraph.
    profile : WeightProfile, str or path, optional
        The weights: a profile, its file, or the name of a shipped one. The default is
        ``"general"``; ``"semantic"`` is better, and needs the ``encoder`` extra.
    language : {"en", "es"}, optional
        By default the profile's. With ``"es"``, the default profile is ``"general-es"``.
    terms : list of callable, optional
        The functions behind a profile's custom terms, as given to `RoleFeatures`. A profile holds
        only their names.
    measure : str or callable, optional
        A word measure in place of the profile's. One that was fitted with a callable needs it.
    parser : str or object, optional
        A parser in place of the profile's. One that was fitted with an object needs it.
    judge : str, object or list, optional
        A judge in place of the profile's. One that was fitted with an object needs it.

    Returns
    -------
    Explanation
        Its ``score``, the ``differences`` between the texts, the ``terms`` whose contributions sum
        to the score, the ``matches``, and the ``relation`` that `verdicts` gives. It prints for a
        terminal and displays as HTML in a notebook; ``to_dict()`` gives it as JSON.

    Examples
    --------
    >>> explanation = explain("The dog bit the man.", "The dog did not bite the man.")
    >>> worst = min(explanation.terms, key=lambda term: term.contribution)
    >>> worst.name, worst.evidence
    ('negation', ['not bite'])
    >>> [(d.first, d.second, d.sentence) for d in explanation.differences]
    [('bit', 'not bite', 'B denies “bite”')]
    """
    given = {"terms": terms, "measure": measure, "parser": parser, "judge": judge}
    profile, settings = resolved(profile, language, **given)
    # The terms, their evidence, the verdict and the support all ask about the same claims.
    settings = settings._replace(judge=remembering(settings.judge, settings.language))
    texts = check_two(a, b, settings.language)
    analyses = analyse_pair(*texts, settings)
    found = compare_pair(texts, analyses, settings, detail=True)
    verdict = decide_one(texts, settings, analyses)
    contributions = profile.contributions(settings.columns, found.row)
    judges = able_judges(settings.judge, settings.language)
    supported = supports(found.claims, analyses[texts[0]], analyses[texts[1]], judges)
    return Explanation(
        first=a,
        second=b,
        score=_total(contributions),
        terms=[
            Term(name, value, found.evidence.get(name, [])) for name, value in contributions.items()
        ],
        matches=found.matches,
        profile=profile.name or "unnamed",
        threshold=profile.threshold,
        relation=verdict.relation,
        deciding=deciding_difference(a, b, verdict),
        claims=check_claims(
            a, b, found.claims, supported, contributions, settings.language, verdict
        ),
        meanings={t.name: t.meaning for t in settings.definitions if t.name in contributions},
    )


def similarity(
    a: str,
    b: str,
    profile: WeightProfile | str | os.PathLike[str] | None = None,
    *,
    language: str | None = None,
    terms: Sequence[CustomTerm] | None = None,
    measure: Measure | None = None,
    parser: Any = None,
    judge: Any = None,
) -> float:
    """Score how alike two texts are in meaning.

    For many pairs, `RoleFeatures` and `WeightProfile.score` give the same values faster.

    Parameters
    ----------
    a, b : str
        Two texts, each a sentence or a paragraph. Their order does not matter.
    profile : WeightProfile, str or path, optional
        The weights: a profile, its file, or the name of a shipped one. The default is
        ``"general"``.
    language, terms, measure, parser, judge
        As for `explain`.

    Returns
    -------
    float
        A value in [0, 1]; 1 for a text and itself.

    Examples
    --------
    >>> passive = similarity("The dog bit the man.", "The man was bitten by the dog.")
    >>> passive > similarity("The dog bit the man.", "The man bit the dog.")
    True
    >>> similarity("No vino nadie.", "Nadie vino.", language="es") > 0.9
    True
    """
    given = {"terms": terms, "measure": measure, "parser": parser, "judge": judge}
    profile, settings = resolved(profile, language, **given)
    found = compare_texts(a, b, settings, detail=False)
    return _total(profile.contributions(settings.columns, found.row))


def resolved(
    profile: Any, language: str | None, **given: Any
) -> tuple[WeightProfile, FeatureSettings]:
    """Load a profile, and check that it can score text with these functions."""
    profile = profile_for(profile, language)
    if profile.features is None:
        raise ValueError(
            "This profile has no feature settings, so it cannot score text. Fit it on text pairs "
            "or on the output of RoleFeatures; where other columns were joined to that, give the "
            "estimator features=RoleFeatures(...) too. A profile written by hand needs "
            "features={'method': 'paper'} and penalties={'unshared_role': 0.05}."
        )
    given = {name: value for name, value in given.items() if value is not None}
    settings = FeatureSettings.checked(profile.features | given)
    judges = (source for source in settings.sources if isinstance(source, JudgeSource))
    versions = {name: version for source in judges for name, version in source.versions.items()}
    check_versions(profile, {"features": settings.method_source.module.VERSION, **versions})
    return profile, settings


def _total(contributions: dict[str, float]) -> float:
    # Rounding takes away the last bit of float error, so that a text scores exactly 1.
    return abs(round(math.fsum(contributions.values()), 14))
