"""The hypervolume of our Pareto fronts beside pymoo's NSGA-II, at equal evaluations."""

from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from pymoo.algorithms.moo.nsga2 import NSGA2
from pymoo.core.problem import Problem
from pymoo.indicators.hv import HV
from pymoo.optimize import minimize

from experiments.splits import aligned
from symss_opt.evolution import Objective, pareto_front

_CORPORA = ("stsb", "sts3k", "sick", "mrpc", "paws")
_SIZE, _GENERATIONS, _SEEDS = 100, 200, range(3)

Tasks = dict[str, tuple[pd.DataFrame, np.ndarray]]


def hypervolumes() -> pd.DataFrame:
    """Give the median volume between each front and the origin, with Pearson's r on every task."""
    table = {}
    for n_tasks in (2, 5):
        tasks = {corpus: aligned(corpus) for corpus in _CORPORA[:n_tasks]}
        volume = HV(ref_point=np.zeros(n_tasks))
        ours, theirs = (
            np.median([volume(-r) for r in Parallel(-1)(delayed(run)(tasks, s) for s in _SEEDS)])
            for run in (_ours, _pymoo)
        )
        table[", ".join(tasks)] = {
            "ours": f"{ours:.4f}",
            "pymoo": f"{theirs:.4f}",
            "ratio": f"{ours / theirs:.3f}",
        }
    return pd.DataFrame(table).T


def _ours(tasks: Tasks, seed: int) -> np.ndarray:
    rated = {name: (X, y, "pearson") for name, (X, y) in tasks.items()}
    front = pareto_front(rated, n_profiles=_SIZE, n_generations=_GENERATIONS, random_state=seed)
    return front.scores.to_numpy()


def _pymoo(tasks: Tasks, seed: int) -> np.ndarray:
    """Search the same genes, and score the profiles that come out as ours are scored."""
    matrices, targets = zip(*tasks.values(), strict=True)
    X, y = pd.concat(matrices), np.concatenate(targets)
    ends = np.cumsum([len(each) for each in targets])[:-1]
    found: list[list[float]] = []

    def correlations(_: np.ndarray, scores: np.ndarray) -> float:
        parts = zip(np.split(scores, ends), targets, strict=True)
        found.append([np.corrcoef(part, target)[0, 1] for part, target in parts])
        return 0.0

    objective = Objective(X, y, correlations)

    class Correlations(Problem):
        def _evaluate(self, vectors: np.ndarray, out: dict[str, Any], **_: Any) -> None:
            found.clear()
            objective(vectors)
            out["F"] = -np.array(found)

    problem = Correlations(n_var=len(objective.names), n_obj=len(tasks), xl=0, xu=1)
    # pymoo counts the first population as a generation.
    result = minimize(problem, NSGA2(_SIZE), ("n_gen", _GENERATIONS + 1), seed=seed)
    found.clear()
    for vector in result.X:
        correlations(y, objective.profile(vector).score(X))
    return np.array(found)
