"""The plot of a Pareto front."""

from typing import Protocol, runtime_checkable

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from symss_opt._names import TERMS
from symss_opt.report.style import COLOURS, GREY, label, prepare
from symss_opt.scoring import WeightProfile


@runtime_checkable
class FrontLike(Protocol):
    """What is shown of a `symss_opt.evolution.Front`, which draws itself through this package."""

    @property
    def profiles(self) -> list[WeightProfile]:
        """The profiles."""

    @property
    def scores(self) -> pd.DataFrame:
        """A row for each profile and a column for each objective."""

    @property
    def metrics(self) -> dict[str, str]:
        """What each task's score is."""

    def choose(self, best: str | None = None) -> WeightProfile:
        """Pick one profile."""


def plot_front(
    front: FrontLike, *, chosen: WeightProfile | None = None, ax: Axes | None = None
) -> Axes:
    """Draw a dot for each profile or, with more than two tasks, a line across them.

    Parameters
    ----------
    front : Front
        From `symss_opt.evolution.pareto_front`.
    chosen : WeightProfile, optional
        The one of its profiles to mark. By default, the best worst case.
    ax : matplotlib Axes, optional
        Where to draw; by default a new pyplot figure.

    Returns
    -------
    matplotlib Axes
    """
    row, ax = row_of(front, chosen), prepare(ax)
    (_draw_dots if len(front.metrics) <= 2 else _draw_lines)(ax, front, row)
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1), frameon=False, borderpad=0)
    return ax


def row_of(front: FrontLike, chosen: WeightProfile | None) -> int:
    """Find a chosen profile's row in the scores."""
    if chosen is not None and chosen not in front.profiles:
        raise ValueError("chosen must be one of front.profiles, such as front.choose() gives.")
    return front.profiles.index(chosen or front.choose())


def front_highlights(front: FrontLike, chosen: int) -> dict[str, int]:
    """Title the rows of a front that say most: the best on each objective, and the chosen one."""
    titles = {name: f"best on {name}" for name in front.metrics} | {TERMS: "fewest terms"}
    rows = {titles[name]: front.profiles.index(front.choose(name)) for name in front.scores}
    return rows | {"chosen": chosen}


def _draw_dots(ax: Axes, front: FrontLike, row: int) -> None:
    scores = front.scores
    x, y = front.metrics if len(front.metrics) == 2 else (TERMS, *front.metrics)
    if x != TERMS and TERMS in scores:
        dots = ax.scatter(scores[x], scores[y], s=20, c=scores[TERMS], cmap="viridis")
        ax.figure.colorbar(dots, ax=ax, label=TERMS, ticks=MaxNLocator(integer=True))
    else:
        ax.plot(scores[x], scores[y], "o-", color=COLOURS[0], markersize=4, linewidth=0.8)
    if x == TERMS:
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    place = scores[x][row], scores[y][row]
    ax.plot(*place, "o", color=COLOURS[1], mfc="none", ms=12, mew=2, label=f"chosen: profile {row}")
    ax.grid(color=GREY, alpha=0.2)
    ax.set(xlabel=_title(front, x), ylabel=_title(front, y))


def _draw_lines(ax: Axes, front: FrontLike, row: int) -> None:
    scores: pd.DataFrame = front.scores[list(front.metrics)]
    losses, places = (scores - scores.max()).to_numpy(), range(scores.shape[1])
    ax.plot(places, losses.T, color=COLOURS[0], alpha=0.25, linewidth=0.8)
    ax.plot(places, losses[row], "o-", color=COLOURS[1], label=f"chosen: profile {row}")
    ax.set_xticks(
        places, [f"{label(name)}\nbest {best:.3f}" for name, best in scores.max().items()]
    )
    ax.set(ylabel="score less the front's best (training)")


def _title(front: FrontLike, name: str) -> str:
    if name == TERMS:
        return "penalties and bonuses"
    return f"{label(name)}: {label(front.metrics[name])} (training)"
