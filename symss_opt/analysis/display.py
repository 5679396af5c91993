"""A comparison in words and in tables of text, the same for terminals, notebooks and reports."""

from typing import TYPE_CHECKING

import pandas as pd

from symss_opt.analysis.significance import LEVEL
from symss_opt.evolution.front import TERMS, Front

if TYPE_CHECKING:
    from symss_opt.analysis.comparison import ProfileComparison

#: With more pairs of profiles than this, differences are listed downwards, and for roles only.
_SIDE_BY_SIDE = 3


def number(value: float, spec: str = ".3f") -> str:
    """Format a number, or a dash where there is none."""
    return "-" if pd.isna(value) else format(value, spec)


def p_text(p_value: float) -> str:
    """Format a p-value to no more precision than a bootstrap gives."""
    return "< 0.001" if p_value < 0.001 else number(p_value)


def with_interval(value: float, low: float, high: float, sign: str = "") -> str:
    """Format an estimate with its interval, if it has one."""
    if pd.isna(value):
        return "undetermined"
    spec = f"{sign}z.3f"
    return format(value, spec) + ("" if pd.isna(low) else f" [{low:{spec}}, {high:{spec}}]")


def verdict(comparison: "ProfileComparison") -> str:
    """State the outcome of the test."""
    if comparison.p_value is None or comparison.role_p_value is None:
        return "No test of a difference: that needs two determined profiles with bootstrap draws."
    tested = comparison.agreement["p_value"].dropna().index
    names = [name for name in comparison.profiles if any(name in pair for pair in tested)]
    who = "the profiles" if len(names) == len(comparison.profiles) else ", ".join(names)
    evidence = _p_equals(comparison.p_value)
    if comparison.p_value != comparison.role_p_value:
        evidence += f"; for the roles alone, {_p_equals(comparison.role_p_value)}"
    if comparison.p_value < LEVEL:
        return f"The weights of {who} differ ({evidence})."
    return (
        f"The data do not show that the weights of {who} differ ({evidence}). "
        "That is no proof that they are the same."
    )


def agreement_table(comparison: "ProfileComparison") -> pd.DataFrame:
    """Format the rank agreement, distance and tests of each two profiles that have any."""
    agreement = comparison.agreement.dropna(how="all")
    columns = {
        "rank agreement (tau)": agreement["tau"].map(lambda tau: number(tau, "z.2f")),
        "distance": agreement["distance"].map(number),
        "p": agreement["p_value"].map(p_text),
    }
    if not agreement["p_value"].equals(agreement["role_p_value"]):
        columns["p, roles alone"] = agreement["role_p_value"].map(p_text)
    return pd.DataFrame(columns).rename_axis([None, None])


def comparison_tables(comparison: "ProfileComparison") -> dict[str, pd.DataFrame]:
    """Format the weights, agreement and differences, each under its title."""
    differences = _by_term(comparison.differences, "+")
    differences = differences[differences.ne("undetermined").any(axis=1)]
    differences.index = [f"{first} - {second}" for first, second in differences.index]
    if len(differences) > _SIDE_BY_SIDE:
        kinds = comparison.weights["kind"]
        differences = differences[kinds[kinds == "role"].index.unique("term")].T
    weights = _by_term(comparison.weights.drop(columns="kind"), "").rename_axis(None)
    suffix = ", with 95% intervals" if comparison.weights["low"].notna().any() else ""
    tables = {
        f"Weights{suffix}": weights.T,
        "Agreement": agreement_table(comparison),
        f"Differences{suffix}": differences.T,
    }
    return {title: table for title, table in tables.items() if not table.empty}


def dropped_pairs(transfer: pd.DataFrame) -> str:
    """Count the held-out pairs that each task of a transfer table has lost."""
    counts = transfer["dropped"].groupby("target", sort=False).min()
    return ", ".join(f"{n:,} of {name}" for name, n in counts.items() if n) or "none"


def front_highlights(front: Front, chosen: int) -> dict[str, int]:
    """Title the rows of a front that say most: the best on each objective, and the chosen one."""
    titles = {name: f"best on {name}" for name in front.metrics} | {TERMS: "fewest terms"}
    rows = {titles[name]: front.profiles.index(front.choose(name)) for name in front.scores}
    return rows | {"chosen": chosen}


def _by_term(table: pd.DataFrame, sign: str) -> pd.DataFrame:
    """Make a column of each term, keeping the order of rows and terms."""
    cells = pd.Series([with_interval(a, b, c, sign) for a, b, c in table.to_numpy()], table.index)
    rows, terms = table.index.droplevel("term").unique(), table.index.unique("term")
    return cells.unstack("term").reindex(index=rows, columns=terms).rename_axis(columns=None)


def _p_equals(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"
