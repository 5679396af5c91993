"""Check the intervals and the test on simulated data, and on random halves of real ratings."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from experiments.crossed import CROSSED, measure_crossed, measure_halves
from experiments.splits import sts3k_ratings
from symss_opt import SyMSSClassifier, SyMSSRanker, SyMSSRegressor, WeightProfile
from symss_opt._files import whole_file
from symss_opt.analysis.scale import common_scale
from symss_opt.analysis.significance import LEVEL

PLANTED = {"subject": 0.25, "verb": 0.35, "object": 0.20, "adverbial": 0.12, "other": 0.08}
TRADED = PLANTED | {"subject": 0.35, "verb": 0.25}
PENALTIES = {"negation": 0.2, "idle": 0.0}


class Scenario(NamedTuple):
    """One way of simulating a task."""

    task: str
    n_pairs: int = 400
    noise: float = 0.05
    absent: float = 0.2
    penalties: bool = False
    #: Whether most similarities are low for some roles and high for others, as in real text.
    is_skewed: bool = False
    #: For a ranking, the pairs in a set.
    set_size: int = 4


SCENARIOS = {
    "ratings": Scenario("similarity"),
    "ratings, penalties": Scenario("similarity", penalties=True),
    "40 ratings": Scenario("similarity", n_pairs=40),
    "labels": Scenario("paraphrase"),
    "noisy labels": Scenario("paraphrase", noise=0.15),
    "ranks": Scenario("ranking"),
    "ranks, skewed": Scenario("ranking", penalties=True, is_skewed=True),
    "triples": Scenario("ranking", n_pairs=800, set_size=2),
}
#: Rising functions of the same ratings. The last has five points, most of them on the high side.
SCALES: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "logarithm": lambda y: np.log(y - y.min() + 0.01),
    "cube": lambda y: y**3,
    "Likert": lambda y: np.digitize(y, [0.2, 0.45, 0.6, 0.7]),
}
_ALL = [*SCENARIOS, *SCALES, *CROSSED, "sts3k"]


def simulate(
    scenario: Scenario, weights: dict[str, float], seed: int
) -> tuple[pd.DataFrame, np.ndarray]:
    """Draw uniform role similarities, and judge them by the planted weights plus normal noise."""
    generator = np.random.default_rng(seed)
    n_pairs = scenario.n_pairs
    X = pd.DataFrame({f"similarity:{role}": generator.random(n_pairs) for role in weights})
    if scenario.is_skewed:
        X **= [0.3, 3, 0.5, 2, 1]
    for role in ("object", "adverbial", "other"):
        X.loc[generator.random(n_pairs) < scenario.absent, f"similarity:{role}"] = np.nan
    judged = WeightProfile(weights=weights).score(X) + generator.normal(0, scenario.noise, n_pairs)
    for name, factor in PENALTIES.items() if scenario.penalties else ():
        X[f"penalty:{name}"] = (generator.random(n_pairs) < 0.2).astype(float)
        judged = judged - factor * X[f"penalty:{name}"].to_numpy()
    if scenario.task == "ranking":
        return X, judged.reshape(-1, scenario.set_size).argsort().argsort().ravel()
    return X, judged if scenario.task == "similarity" else (judged > 0.5).astype(int)


def fit(scenario: Scenario, weights: dict[str, float], seed: int, draws: int) -> WeightProfile:
    """Fit one simulated sample with the default settings."""
    X, y = simulate(scenario, weights, seed)
    if scenario.task == "ranking":
        sets = [f"{seed}-{row // scenario.set_size}" for row in range(len(y))]
        return SyMSSRanker(n_bootstrap=draws, random_state=seed).fit(X, y, groups=sets).profile_
    estimator = SyMSSRegressor if scenario.task == "similarity" else SyMSSClassifier
    return estimator(n_bootstrap=draws, random_state=seed).fit(X, y).profile_


def fit_on_scale(
    scale: str | None, weights: dict[str, float], seed: int, draws: int
) -> WeightProfile:
    """Fit simulated ratings, with the ids of their items, after a rising function of them."""
    X, y = simulate(Scenario("similarity", penalties=True, is_skewed=True), weights, seed)
    model, items = SyMSSRegressor(n_bootstrap=draws), [f"{seed}-{row}" for row in range(len(y))]
    return (
        model.set_params(random_state=seed)
        .fit(X, SCALES[scale](y) if scale else y, items=items)
        .profile_
    )


def coverage(profiles: list[WeightProfile], planted: dict[str, float]) -> float:
    """Return the share of role intervals that hold the planted weight."""
    ends = np.array([[profile.intervals[role] for role in planted] for profile in profiles])
    truth = np.array(list(planted.values()))
    return float(np.mean((ends[..., 0] <= truth) & (truth <= ends[..., 1])))


def alarm_rate(*pools: list[WeightProfile], trials: int) -> float:
    """Return how often the test finds a difference among one random profile from each pool."""
    generator = np.random.default_rng(0)
    alarms = []
    for _ in range(trials):
        # Distinct positions, so that a profile never meets itself.
        picks = generator.choice(len(pools[0]), len(pools), replace=False)
        alarms.append(_differ(*(pool[i] for pool, i in zip(pools, picks, strict=True))))
    return float(np.mean(alarms))


def _differ(*profiles: WeightProfile) -> bool:
    scale = common_scale({str(i): profile for i, profile in enumerate(profiles)})
    p_value = scale.test(scale.profiles.values())["p_value"]
    return p_value is not None and p_value < LEVEL


def measure_scale(scale: str, samples: int, draws: int, trials: int) -> dict[str, float]:
    """Set plain ratings against rescaled ones: of the same items, of others, with other weights."""
    plain, rescaled, traded = (
        Parallel(-1)(delayed(fit_on_scale)(s, weights, first + i, draws) for i in range(samples))
        for s, weights, first in ((None, PLANTED, 0), (scale, PLANTED, 0), (scale, TRADED, samples))
    )
    return {
        "false alarms, same items": float(np.mean(list(map(_differ, plain, rescaled)))),
        "false alarms, other items": alarm_rate(plain, rescaled, trials=trials),
        "power": alarm_rate(plain, traded, trials=trials),
    }


def measure(scenario: Scenario, samples: int, draws: int, trials: int) -> dict[str, float]:
    """Fit independent samples with each set of weights, and score the intervals and the test."""
    planted, traded = (
        Parallel(-1)(delayed(fit)(scenario, weights, first + i, draws) for i in range(samples))
        for first, weights in ((0, PLANTED), (samples, TRADED))
    )
    halves = trials // 2

    def false_alarms(n_profiles: int) -> float:
        rates = [alarm_rate(*[pool] * n_profiles, trials=halves) for pool in (planted, traded)]
        return float(np.mean(rates))

    errors = pd.DataFrame([profile.weights for profile in planted]) - pd.Series(PLANTED)
    return {
        "largest bias": float(errors.mean().abs().max()),
        "largest error, mean": float(errors.abs().max(axis=1).mean()),
        "coverage": (coverage(planted, PLANTED) + coverage(traded, TRADED)) / 2,
        "false alarms, 2 profiles": false_alarms(2),
        "false alarms, 4 profiles": false_alarms(4),
        "power": alarm_rate(planted, traded, trials=trials),
    }


@click.command(help=__doc__)
@click.argument("scenarios", nargs=-1, type=click.Choice(_ALL))
@click.option("--samples", default=40, show_default=True, help="Samples for each set of weights.")
@click.option("--studies", default=20, show_default=True, help="Crossed studies, and real splits.")
@click.option("--draws", default=40, show_default=True, help="Bootstrap refits of each fit.")
@click.option("--trials", default=300, show_default=True, help="Comparisons of independent pairs.")
@click.option("--out", type=click.Path(path_type=Path), default="results/calibration.json")
def main(
    scenarios: tuple[str, ...], samples: int, studies: int, draws: int, trials: int, out: Path
) -> None:
    """Print one row for each scenario."""
    rows = {}
    for name in scenarios or _ALL:
        if name in SCENARIOS:
            rows[name] = measure(SCENARIOS[name], samples, draws, trials)
        elif name in SCALES:
            rows[name] = measure_scale(name, samples, draws, trials)
        elif name in CROSSED:
            rows[name] = measure_crossed(CROSSED[name], studies, draws)
        else:
            try:
                rows[name] = measure_halves(sts3k_ratings(), studies, draws)
            except FileNotFoundError as error:
                click.echo(f"{name} is left out. {error}")
                continue
        click.echo(f"{name}: " + "; ".join(f"{k} {v:.1%}" for k, v in rows[name].items()))
    with whole_file(out) as path:
        settings = {"samples": samples, "studies": studies, "draws": draws, "trials": trials}
        path.write_text(json.dumps(settings | {"scenarios": rows}, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main()
