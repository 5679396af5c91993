"""Whether two or more profiles weigh the roles alike."""

import os
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from symss_opt._printable import printable
from symss_opt.analysis.comparison_result import ProfileComparison
from symss_opt.analysis.scale import Scaled, common_scale
from symss_opt.analysis.significance import (
    difference_margins,
    holm,
    paired_margins,
    skewed_intervals,
)
from symss_opt.analysis.weights import ProfileSource, as_profile, is_wide, wide_note
from symss_opt.scoring import WeightProfile


def compare_profiles(
    *profiles: ProfileSource, names: Sequence[str] | None = None
) -> ProfileComparison:
    """Compare the weights of two or more profiles, and test whether they differ.

    The roles that all profiles have are scaled to sum to 1. Penalties and bonuses are compared
    too if all profiles come from the same feature settings. The test is paired wherever two fits
    share items or raters. For ratings, the weights are those of `WeightProfile.by_order`, so two
    fits whose targets differ only by a rising function do not differ.

    Parameters
    ----------
    *profiles : WeightProfile, fitted estimator or pipeline, path, or shipped name
        Intervals and the test need profiles fitted with ``n_bootstrap``.
    names : sequence of str, optional
        A label for each profile, in place of its own name.

    Returns
    -------
    ProfileComparison

    Examples
    --------
    >>> comparison = compare_profiles("paper-similarity", "paper-paraphrase")
    >>> comparison.agreement[["tau", "distance"]].round(2).to_dict("records")
    [{'tau': 0.8, 'distance': 0.16}]
    >>> comparison.p_value is None  # The paper prints no error bars.
    True
    """
    named = _named_profiles(profiles, names)
    scale = common_scale(named)
    scaled = scale.profiles
    pairs = {(a, b): (scaled[a], scaled[b]) for a, b in combinations(scaled, 2)}
    agreement = pd.DataFrame(
        [_rank_agreement(scale.roles, *pair) | scale.test(pair) for pair in pairs.values()],
        index=pd.MultiIndex.from_tuples(pairs, names=["first", "second"]),
        dtype=float,
    )
    overall = scale.test(scaled.values())
    tests = {key: test for key, pair in pairs.items() if (test := _test_name(*pair))}
    weights = pd.concat(
        {name: _weights(scaled[name], scale.factors) for name in named}, names=["profile", "term"]
    )
    wide = weights.index[is_wide(weights)].tolist()
    return ProfileComparison(
        p_value=overall["p_value"],
        role_p_value=overall["role_p_value"],
        weights=weights,
        differences=pd.concat(
            {key: _differences(*pair, [*scale.factors]) for key, pair in pairs.items()},
            names=["first", "second", "term"],
        ),
        agreement=agreement.assign(**{test: holm(agreement[test]) for test in overall}),
        notes=scale.notes + wide_note(f"{term} in {name}" for name, term in wide),
        profiles=named,
        tests=tests,
    )


def _named_profiles(
    sources: Sequence[ProfileSource], names: Sequence[str] | None
) -> dict[str, WeightProfile]:
    if len(sources) < 2:
        raise ValueError(
            f"A comparison needs two or more profiles, each as its own argument; "
            f"got {len(sources)}."
        )
    profiles = [as_profile(source) for source in sources]
    if names is None:
        names = _default_names(sources, profiles)
    elif isinstance(names, str) or not len(set(names)) == len(names) == len(sources):
        raise ValueError(f"Give {len(sources)} different names, one for each profile.")
    return dict(zip(map(str, names), profiles, strict=True))


def _default_names(sources: Sequence[ProfileSource], profiles: list[WeightProfile]) -> list[str]:
    """Take the first way of naming that tells all profiles apart."""
    paths = [Path(s) if isinstance(s, str | os.PathLike) else None for s in sources]
    files = [p and (p.parent.name if p.name == "profile.json" else p.stem) for p in paths]
    usual = [p.name or file or p.task or "profile" for p, file in zip(profiles, files, strict=True)]
    for candidates in (usual, files, [path and str(path) for path in paths]):
        names = [
            printable(str(name or other)) for name, other in zip(candidates, usual, strict=True)
        ]
        if len(set(names)) == len(names):
            return names
    return [f"{printable(str(name))} {number}" for number, name in enumerate(usual, 1)]


def _test_name(first: Scaled, second: Scaled) -> str | None:
    if shared := first.shared(second):
        return f"paired on {' and '.join(shared)}"
    return None if first.draws.empty or second.draws.empty else "independent samples"


def _weights(scaled: Scaled, kinds: dict[str, str]) -> pd.DataFrame:
    table = pd.DataFrame({"weight": scaled.values, "low": np.nan, "high": np.nan})
    if not scaled.draws.empty:
        table[["low", "high"]] = np.quantile(scaled.draws, [0.025, 0.975], 0, method="weibull").T
    table = table.where(scaled.determined, axis=0)
    table.insert(0, "kind", [kinds.get(term, "role") for term in table.index])
    return table


def _differences(first: Scaled, second: Scaled, factors: list[str]) -> pd.DataFrame:
    gap = first.values - second.values
    table = pd.DataFrame({"difference": gap, "low": np.nan, "high": np.nan})
    if _test_name(first, second):
        if first.shared(second):
            margin = paired_margins(first.minus(second, gap.index))
        else:
            margin = difference_margins(first.estimate(gap.index), second.estimate(gap.index))
        table = table.assign(low=gap - margin, high=gap + margin)
        # A factor has no upper limit, and its draws may have a long tail on that side.
        table.loc[factors, ["low", "high"]] = skewed_intervals(first.minus(second, factors)).T
    return table.where(first.determined & second.determined, axis=0)


def _rank_agreement(roles: list[str], first: Scaled, second: Scaled) -> dict[str, float]:
    known = [role for role in roles if first.determined[role] and second.determined[role]]
    a, b = first.values[known], second.values[known]
    return {
        "tau": a.corr(b, method="kendall") if len(known) > 1 else np.nan,
        "distance": (a - b).abs().sum() / 2 if known == roles else np.nan,
    }
