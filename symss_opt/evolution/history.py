"""A search's records, in the forms that the estimators hand out."""

import numpy as np
import pandas as pd
from deap import tools

from symss_opt.evolution.individuals import Individual
from symss_opt.evolution.run import from_rows
from symss_opt.evolution.search import Search

_COLUMNS = ["restart", "generation", "evaluations", "best", "mean", "step_size", "estimates"]


def history_of(search: Search) -> pd.DataFrame:
    """Tabulate each generation of each restart, with the best weights so far."""
    problem = search.plan.problem
    rows = [
        {"restart": number, "generation": row["gen"], "evaluations": row["nevals"], **row}
        for number, state in search.restarts.items()
        for row in state["log"]
    ]
    table = pd.DataFrame(rows, columns=_COLUMNS)
    if rows:
        counts = ["evaluations", "estimates"]
        table[counts] = table.groupby("restart")[counts].cumsum()
    genes = np.reshape([row["genes"] for row in rows], (len(rows), problem.space.free.sum()))
    names = [f"{n} (weight)" if n in _COLUMNS else n for n in problem.sample.matrix.layout.names]
    return table.join(pd.DataFrame(problem.space.decode(genes), columns=names))


def logbook_of(search: Search) -> tools.Logbook:
    """Return the best restart's logbook."""
    logbook = tools.Logbook()
    logbook.header = ["gen", "nevals", "estimates", "best", "mean", "step_size"]
    logbook.extend(search.winner.get("log", ()))
    return logbook


def population_of(search: Search) -> list[Individual]:
    """Return the best restart's last parents, best first."""
    population = from_rows(search.winner.get("population", []))
    return tools.selBest(population, len(population))
