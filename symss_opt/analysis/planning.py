"""Before a study: which weights its stimuli can determine, and how large it has to be."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from numbers import Integral, Real
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import helmert, null_space
from sklearn.utils import check_scalar

from symss_opt._errors import unknown_name
from symss_opt._names import language_of, record_of
from symss_opt._printable import printable_lines
from symss_opt._progress import progress
from symss_opt.analysis.display import number
from symss_opt.analysis.experiment import PAPER_PROFILE
from symss_opt.analysis.power import Assumptions, simulate_power
from symss_opt.analysis.weights import ProfileSource, as_profile, by_reason
from symss_opt.data import experiment_two_matrix
from symss_opt.data.text import Pair, check_pairs
from symss_opt.data.writing import plain
from symss_opt.features import RoleFeatures
from symss_opt.fitting.evidence import Evidence, n_unusual
from symss_opt.fitting.identity import identify
from symss_opt.fitting.targets import is_pairs
from symss_opt.fitting.training import TrainingSet
from symss_opt.scoring import FeatureMatrix, raw_scores, read_matrix
from symss_opt.scoring.choice import profile_for
from symss_opt.scoring.formula import role_slopes
from symss_opt.scoring.profile import as_vector

_ENOUGH_POWER = 0.8
#: The memory grows with the items and with the raters, and the time with their product.
_MOST_ITEMS, _MOST_RATERS, _MOST_RATINGS = 10_000, 5_000, 2_000_000
_MOST_TRIALS = 100_000


@dataclass(frozen=True, kw_only=True, repr=False)
class StudyPlan:
    """What `plan_study` found. Print it, or read its tables.

    Attributes
    ----------
    weights : DataFrame
        By ``term``: its ``kind``; the number of stimuli that it ``varies_in``; whether these
        stimuli leave it ``determined``; whether it is ``determinable`` with enough items like
        them; and the ``reason`` if either is not so.
    power : DataFrame
        By the number of ``items``, with a column for each number of ``raters`` in a group: the
        share of studies that find the difference. NaN where the role would be undetermined.
    assumptions : dict
        The number of ``stimuli``, and the arguments behind ``power``.
    """

    weights: pd.DataFrame
    power: pd.DataFrame
    assumptions: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        """Return the tables and the assumptions as plain Python values."""
        power = self.power.melt(value_name="power", ignore_index=False).reset_index()
        return {
            "weights": plain(self.weights).to_dict("index"),
            "power": plain(power).to_dict("records"),
            "assumptions": self.assumptions,
        }

    def __repr__(self) -> str:
        given, weights = self.assumptions, self.weights
        shown = weights[weights["determinable"]]
        table = pd.DataFrame(
            {
                "varies in": shown["varies_in"],
                "determined": ("with more items: " + shown["reason"]).mask(
                    shown["determined"], "yes"
                ),
            }
        )
        lost = by_reason(weights.loc[~weights["determinable"], "reason"].to_dict())
        parts = [
            f"The weights that the {given['stimuli']:,} stimuli bear on\n"
            + ("none" if table.empty else table.rename_axis(None).to_string()),
            "\n".join(fill(f"Not determinable: {line}.", 100) for line in lost),
            fill(
                f"The power to find that two groups differ by {given['difference']:g} in the share "
                f"of {given['role']}, if both rate the same items. Assumed: the score correlates "
                f"{given['fit']:g} with the items' true means, two raters correlate "
                f"{given['agreement']:g}, and a share varies by {given['rater_spread']:g} from "
                "rater to rater.",
                100,
            )
            + "\n"
            + self.power.map(number, spec=".0%").rename_axis(columns="raters a group").to_string(),
            "A dash: the role would be undetermined." * bool(self.power.isna().any(axis=None)),
            self._advice(),
        ]
        return printable_lines("\n\n".join(filter(None, parts)))

    def _advice(self) -> str:
        enough = [size for size, power in self.power.stack().items() if power >= _ENOUGH_POWER]
        if not enough:
            has_many = (self.weights["kind"] == "penalty").sum() > 1
            remedy = " The paper's method has fewer weights to fit, and needs fewer ratings."
            return f"None of these sizes reaches {_ENOUGH_POWER:.0%}.{remedy * bool(has_many)}"
        items, raters = min(enough, key=lambda size: size[0] * size[1])
        return (
            f"The fewest ratings that reach {_ENOUGH_POWER:.0%}: {items:,} items and {raters:,} "
            "raters a group."
        )


def plan_study(
    stimuli: Any = None,
    *,
    role: str = "verb",
    difference: float = 0.15,
    n_items: Sequence[int] = (12, 25, 50, 100, 200, 400),
    n_raters: Sequence[int] = (5, 10, 20, 40),
    fit: float = 0.8,
    agreement: float = 0.6,
    rater_spread: float = 0.05,
    profile: ProfileSource | None = None,
    n_trials: int = 200,
    random_state: Any = 0,
) -> StudyPlan:
    """Say which weights some stimuli can determine, and simulate the power of studies like them.

    In each simulated study two groups rate the same items, drawn from the stimuli, and every
    rater rates every item. The defaults of the three kinds of noise are set by hand; take yours
    from a pilot study.

    Parameters
    ----------
    stimuli : pairs of texts or feature matrix, optional
        No ratings are needed. By default the paper's twelve pairs, with its human word
        similarities. Texts get the features of the profile.
    role : str, default="verb"
    difference : float, default=0.15
        How far the two groups lie apart in that role's share of the weights.
    n_items, n_raters : sequence of int
        The sizes to try. The raters are those of one group. They may add up to 10,000 items,
        5,000 raters and 2,000,000 ratings.
    fit : float, default=0.8
        The correlation of the score with the items' true mean ratings.
    agreement : float, default=0.6
        The correlation between two raters who weigh the roles alike.
    rater_spread : float, default=0.05
        The standard deviation of a role's share among the raters of a group.
    profile : WeightProfile, fitted estimator, path or shipped name, optional
        The weights between the two groups'. By default "general", or the paper's for its pairs.
    n_trials : int, default=200
        The simulated studies of each size.
    random_state : int or Generator, default=0

    Returns
    -------
    StudyPlan

    Examples
    --------
    >>> plan = plan_study(n_items=[12, 200], n_raters=[20])
    >>> plan.weights[["varies_in", "determined", "determinable"]].loc["verb"].tolist()
    [np.int64(2), np.False_, np.True_]
    >>> bool(plan.power.loc[200, 20] > 0.8)
    True
    """
    assumed = Assumptions(role, difference, fit, agreement, rater_spread, n_trials)
    n_items, n_raters = _sizes(n_items, "n_items"), _sizes(n_raters, "n_raters")
    _check_sizes(sum(n_items), sum(n_raters))
    _check(assumed)
    if stimuli is None:
        stimuli, profile = experiment_two_matrix()[0], profile or PAPER_PROFILE
    given = as_profile(profile) if profile else None
    features: dict[str, Any] = (given and given.features) or {}
    pairs = check_pairs(stimuli) if is_pairs(stimuli) else None
    X = stimuli if pairs is None else RoleFeatures(**features).transform(pairs)
    settings = record_of(X).get("settings", {})
    baseline = given or profile_for(None, language_of(settings))
    matrix = _distinct(X, pairs)
    if role not in matrix.layout.roles:
        raise unknown_name("role", role, matrix.layout.roles)
    weights, names = as_vector(baseline, matrix.layout), matrix.layout.names
    # A role with no weight at all would have no share to vary.
    weights[: len(matrix.layout.roles)] = weights[: len(matrix.layout.roles)].clip(1e-3)
    table = _determinable(matrix, weights)
    power = pd.DataFrame(np.nan, pd.Index(n_items, name="items"), pd.Index(n_raters, name="raters"))
    rng = np.random.default_rng(random_state)
    with progress("Simulating", len(n_items), "sizes") as bar:
        for n in n_items:
            is_free = table["determinable"].to_numpy() & ~np.isin(names, [*_reasons(matrix, n)])
            if is_free[names.index(role)] and is_free[: len(matrix.layout.roles)].sum() > 1:
                power.loc[n] = simulate_power(matrix, weights, is_free, (n, n_raters), assumed, rng)
            bar.update()
    assumptions = {"stimuli": len(matrix.mass), **asdict(assumed)}
    return StudyPlan(weights=table, power=power, assumptions=assumptions)


def _sizes(given: Any, name: str) -> list[int]:
    sizes = np.ravel(given).tolist() or [None]
    return sorted({check_scalar(size, name, Integral, min_val=2) for size in sizes})


def _check_sizes(n_items: int, n_raters: int) -> None:
    for what, n, most in (
        ("items", n_items, _MOST_ITEMS),
        ("raters", n_raters, _MOST_RATERS),
        ("ratings a group", n_items * n_raters, _MOST_RATINGS),
    ):
        if n > most:
            raise ValueError(
                f"These sizes add up to {n:,} {what}, and a plan simulates at most {most:,}. "
                "Try smaller or fewer sizes."
            )


def _check(assumed: Assumptions) -> None:
    check_scalar(assumed.n_trials, "n_trials", Integral, min_val=1, max_val=_MOST_TRIALS)
    for name, may_be in {"difference": 0, "rater_spread": 0, "fit": 1, "agreement": 1}.items():
        value = getattr(assumed, name)
        if not (isinstance(value, Real) and (0 < float(value) < 1 or value == may_be)):
            raise ValueError(f"{name} must lie between 0 and 1, not {value!r}.")


def _distinct(X: Any, pairs: list[Pair] | None) -> FeatureMatrix:
    """Keep one row of each item, as far as items can be told."""
    matrix = read_matrix(X)
    if items := identify(X, pairs or matrix)[0]:
        matrix = matrix.take(np.unique(items.codes, return_index=True)[1])
    if len(matrix.mass) < 2:
        raise ValueError(f"A plan needs two or more different stimuli, not {len(matrix.mass)}.")
    return matrix


def _reasons(matrix: FeatureMatrix, n_items: float) -> dict[str, str]:
    """Say which weights a fit would leave undetermined on so many items like these."""
    each = np.full(len(matrix.mass), n_items / len(matrix.mass))
    is_fitted = np.ones(len(matrix.layout.names), dtype=bool)
    sample = TrainingSet(matrix, each, each, each)
    return Evidence(sample).undetermined(is_fitted, is_open=is_fitted)


def _determinable(matrix: FeatureMatrix, weights: np.ndarray) -> pd.DataFrame:
    layout, n_stimuli = matrix.layout, len(matrix.mass)
    # Five copies of each stimulus, for each weight, are past every rule about numbers.
    never = _reasons(matrix, 5 * n_stimuli * len(layout.names))
    never |= _confounded(matrix, weights, ~np.isin(layout.names, [*never]))
    reasons = _reasons(matrix, n_stimuli) | never
    kinds = np.repeat(["role", "penalty", "bonus"], [len(names) for names in layout])
    columns = {
        "kind": kinds,
        "varies_in": n_unusual(TrainingSet.of(matrix, np.zeros(n_stimuli))).astype(int),
        "determined": [name not in reasons for name in layout.names],
        "determinable": [name not in never for name in layout.names],
        "reason": [reasons.get(name, "") for name in layout.names],
    }
    return pd.DataFrame(columns, pd.Index(layout.names, name="term"))


def _confounded(matrix: FeatureMatrix, weights: np.ndarray, is_open: np.ndarray) -> dict[str, str]:
    """Find the weights that others can make up for, so that no correlation changes."""
    n_roles, names = len(matrix.layout.roles), np.array(matrix.layout.names)
    roles, terms = np.flatnonzero(is_open[:n_roles]), np.flatnonzero(is_open[n_roles:])
    if len(roles) < 2:
        return dict.fromkeys(names[roles].tolist(), "no other role varies")
    basis = helmert(len(roles))
    slopes = role_slopes(matrix, weights)[:, roles] @ basis.T
    columns = np.column_stack([slopes, matrix.terms[:, terms], raw_scores(matrix, weights)])
    idle = null_space(np.linalg.qr(columns - columns.mean(axis=0), mode="r"), rcond=1e-9)
    moves = np.vstack([basis.T @ idle[: len(basis)], idle[len(basis) : -1]])
    lost = names[is_open][np.abs(moves).max(axis=1, initial=0) > 1e-6]
    return dict.fromkeys(lost.tolist(), "other weights can make up for it in every stimulus")
