"""An objective's value over two weights, with the others held."""

from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd

from symss_opt._errors import unknown_name
from symss_opt.fitting.objective import Objective
from symss_opt.scoring import WeightProfile

_N_STEPS = 41
#: A factor runs up to twice its own value, and at least as far as this gene takes it.
_LEAST_GENE = 0.6


def landscape(objective: Objective, first: str, second: str, around: WeightProfile) -> pd.DataFrame:
    """Give the value for each ``first`` (columns) and ``second`` (rows); NaN where none exists.

    The other roles keep their proportions.
    """
    for name in (first, second):
        if name not in objective.names:
            raise unknown_name("free weight", name, objective.names)
    if first == second:
        raise ValueError(f"Give two different weights, not {first!r} twice.")
    centre = objective.vector(around)
    axes = [_steps(objective, centre, name) for name in (first, second)]
    around, values = objective.profile(centre), []
    for y, x in product(axes[1], axes[0]):
        moved = _moved(around, {first: x, second: y})
        values.append(np.nan if moved is None else objective(objective.vector(moved)))
    grid = pd.DataFrame(np.reshape(values, (_N_STEPS, _N_STEPS)), index=axes[1], columns=axes[0])
    if grid.isna().sum(axis=None) > grid.size - 2 * _N_STEPS:
        raise ValueError(
            f"{first} and {second} are the only free roles, so one settles the other. "
            "Pair a role with a penalty or a bonus."
        )
    return grid.rename_axis(index=second, columns=first)


def _steps(objective: Objective, centre: np.ndarray, name: str) -> np.ndarray:
    """Span what the bounds allow of a role, or the useful part of a factor's range."""

    def weight_at(gene: float, others: float) -> float:
        genes = np.where(np.array(objective.names) == name, gene, others)
        return objective.profile(genes).values[name]

    if name in objective.profile(centre).weights:
        return np.linspace(weight_at(0, 1), weight_at(1, 0), _N_STEPS)
    useful = max(2 * objective.profile(centre).values[name], weight_at(_LEAST_GENE, 0))
    return np.linspace(weight_at(0, 0), min(useful, weight_at(1, 0)), _N_STEPS)


def _moved(profile: WeightProfile, changes: dict[str, float]) -> WeightProfile | None:
    """Set some weights, and share what is left among the other roles, if anything is."""
    held = {role: changes[role] for role in profile.weights if role in changes}
    others = {role: share for role, share in profile.weights.items() if role not in held}
    left = 1 - sum(held.values())
    if left < -1e-9 or (not others and left > 1e-3):
        return None
    scale = max(left, 0) / (sum(others.values()) or 1)
    return replace(
        profile,
        weights=held | {role: share * scale for role, share in others.items()},
        penalties={name: changes.get(name, p) for name, p in profile.penalties.items()},
        bonuses={name: changes.get(name, c) for name, c in profile.bonuses.items()},
    )
