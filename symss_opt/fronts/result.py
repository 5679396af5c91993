"""A Pareto front of profiles, and how to choose among them."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import pandas as pd

from symss_opt._errors import unknown_name
from symss_opt._names import TERMS
from symss_opt.features import RoleFeatures
from symss_opt.fitting.goal import check_max_terms
from symss_opt.fronts.tasks import n_terms, read_tasks, scores_of
from symss_opt.scoring import WeightProfile
from symss_opt.scoring.profile import check_settings

#: A loss that is worth taking for fewer terms.
_NEGLIGIBLE = 0.005


@dataclass(frozen=True, kw_only=True, eq=False)
class Front:
    """What `pareto_front` found: no profile here is as good as another on every objective.

    Attributes
    ----------
    profiles : list of WeightProfile
        From the best on the first task to the worst.
    scores : DataFrame
        A row for each profile and a column for each task, on the training pairs. With
        ``count_terms`` there is also ``"terms"``.
    metrics : dict of str to str
        What each task's score is.
    """

    profiles: list[WeightProfile] = field(repr=False)
    scores: pd.DataFrame
    metrics: dict[str, str]
    #: Each task's fitness and labels, and the transformer that was given, for `evaluate`.
    trained: dict[str, tuple[Any, Any]] = field(default_factory=dict, repr=False)
    features: RoleFeatures | None = field(default=None, repr=False)

    @property
    def weights(self) -> pd.DataFrame:
        """A row for each profile and a column for each role, penalty and bonus."""
        return pd.DataFrame([profile.values for profile in self.profiles])

    def evaluate(self, tasks: Mapping[str, Any]) -> pd.DataFrame:
        """Score every profile on other pairs, as `scores` does on the training pairs.

        Parameters
        ----------
        tasks : dict
            As for `pareto_front`. A task with the name of one of the front's is judged by the same
            fitness, unless it names another. A fitness that counts mistakes is taken at
            the profile's threshold. Profiles have none if the front has several tasks of labels,
            and each then gets the best one for these pairs, which flatters it a little.

        Returns
        -------
        DataFrame
            A row for each profile and a column for each task.
        """
        settings: dict[str, Any] = self.profiles[0].features or {}
        features = self.features or RoleFeatures(**settings)
        read = read_tasks(tasks, features, trained=self.trained)
        first = next(iter(read.values()))[0]
        check_settings(self.profiles[0], first.record)
        with_terms = TERMS in self.scores
        return pd.DataFrame(
            [scores_of(p, read, with_terms, at_threshold=True) for p in self.profiles]
        )

    def choose(
        self,
        best: str | None = None,
        *,
        floors: Mapping[str, float] | None = None,
        max_terms: int | None = None,
    ) -> WeightProfile:
        """Pick one profile. Its ``signature["scores"]`` is its row of `scores`.

        Parameters
        ----------
        best : str, optional
            The task to be best at, or ``"terms"`` for the fewest terms. By default, pick the best
            worst case: the profile whose largest loss, against the best that the front has for
            each task, is smallest. Losses are in each task's own units. Where terms were counted,
            take the fewest that come within 0.005 of that.
        floors : dict of str to float, optional
            The least score on some of the tasks.
        max_terms : int, optional
            The most penalties and bonuses above zero.

        Returns
        -------
        WeightProfile

        Raises
        ------
        ValueError
            If no profile keeps the floors. The message says what can be had.
        """
        check_choice(self.metrics, best, floors)
        max_terms = check_max_terms(max_terms)
        scores = self.scores[list(self.metrics)]
        terms = pd.Series(map(n_terms, self.profiles))
        allowed = terms <= (terms.max() if max_terms is None else max_terms)
        if not allowed.any():
            raise ValueError(f"Every profile on this front has {terms.min()} terms or more.")
        for name, floor in (floors or {}).items():
            if (most := scores[name][allowed].max()) < floor:
                within = "" if allowed.all() else " within the other limits"
                raise ValueError(
                    f"No profile reaches {floor:g} on {name}{within}; the most is {most:.4f}."
                )
            allowed &= scores[name] >= floor
        loss = (scores.max() - scores).max(axis=1)
        if best is None and TERMS in self.scores:
            allowed &= loss <= loss[allowed].min() + _NEGLIGIBLE
            best = TERMS
        first = loss if best is None else terms if best == TERMS else -scores[best]
        return self.profiles[min(terms.index[allowed], key=lambda row: (first[row], loss[row]))]

    def plot(self, *, chosen: WeightProfile | None = None, ax: Any = None) -> Any:
        """Draw the front, as `symss_opt.report.plot_front` does."""
        from symss_opt.report import plot_front  # Only now, as matplotlib is slow to load.

        return plot_front(self, chosen=chosen, ax=ax)

    def write_report(
        self,
        path: str | os.PathLike[str],
        *,
        chosen: WeightProfile | None = None,
        test: pd.DataFrame | None = None,
    ) -> None:
        """Write an HTML report, as `symss_opt.report.write_front_report` does."""
        from symss_opt.report import write_front_report

        write_front_report(self, path, chosen=chosen, test=test)


def check_choice(tasks: Collection[str], best: Any, floors: Any) -> None:
    """Refuse a choice that no front over these tasks could meet."""
    if not isinstance(floors, Mapping | None) or not all(
        isinstance(floor, Real) and floor == floor for floor in (floors or {}).values()
    ):
        raise TypeError(
            f"floors must map tasks to numbers, as {{'stsb': 0.8}} does, not {floors!r}."
        )
    for name in (*(() if best in (None, TERMS) else (best,)), *(floors or {})):
        if name not in tasks:
            raise unknown_name("task", name, map(str, tasks))
