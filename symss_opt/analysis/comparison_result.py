"""What a comparison of profiles found, with its verdict in words and its tables as text."""

import os
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from textwrap import fill
from typing import Any

import pandas as pd
from pylatexenc.latexencode import unicode_to_latex

from symss_opt._files import write_text
from symss_opt._printable import printable, printable_lines
from symss_opt.analysis.display import number, p_text, with_interval
from symss_opt.analysis.significance import LEVEL
from symss_opt.analysis.weights import is_wide
from symss_opt.data.writing import plain, write_table
from symss_opt.scoring import WeightProfile

#: With more pairs of profiles than this, differences are listed downwards, and for roles only.
_SIDE_BY_SIDE = 3


@dataclass(frozen=True, kw_only=True, repr=False)
class ProfileComparison:
    """What `compare_profiles` found. Print it, or show it in a notebook.

    The tables hold NaN for whatever rests on an undetermined weight or on missing draws.

    Attributes
    ----------
    p_value : float or None
        The test that all profiles with bootstrap draws share the same true weights, over every
        compared term. None unless two of them have draws.
    role_p_value : float or None
        The same test on the role weights alone.
    weights : DataFrame
        By ``profile`` and ``term``: ``kind``, ``weight`` and its 95% interval ``low``, ``high``.
    differences : DataFrame
        By ``first``, ``second`` and ``term``: first minus second as ``difference``, and its 95%
        interval ``low``, ``high``.
    agreement : DataFrame
        By ``first`` and ``second``: Kendall's ``tau`` between their orders of the roles, their
        ``distance`` (the share of role weight that has to move to make them equal), and
        ``p_value`` and ``role_p_value``, adjusted for the number of rows by Holm's method.
    notes : list of str
        What was left out, and why.
    profiles : dict of str to WeightProfile
    tests : dict of (str, str) to str
        For each two profiles that were tested, how: ``"independent samples"``, or ``"paired on"``
        ``"items"``, ``"raters"`` or ``"items and raters"``.
    """

    p_value: float | None
    role_p_value: float | None
    weights: pd.DataFrame
    differences: pd.DataFrame
    agreement: pd.DataFrame
    notes: list[str]
    profiles: dict[str, WeightProfile]
    tests: dict[tuple[str, str], str] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        """Return the p-values, tables and notes as plain Python values."""
        tables = {
            name: plain(getattr(self, name).reset_index()).to_dict("records")
            for name in ("weights", "differences", "agreement")
        }
        tables["tests"] = [{"first": a, "second": b, "test": t} for (a, b), t in self.tests.items()]
        overall = {"p_value": self.p_value, "role_p_value": self.role_p_value}
        return {"profiles": list(self.profiles), **overall, **tables, "notes": self.notes}

    def write_table(self, path: str | os.PathLike[str]) -> None:
        """Write the weights with a row for each term that two or more profiles determine.

        Parameters
        ----------
        path : str or path
            ``.tex`` for a LaTeX ``tabular`` that needs no package, or any format of
            `symss_opt.write_table`. Of two profiles, the difference is given too.
        """
        parts = {name: self.weights.loc[name].drop(columns="kind") for name in self.profiles}
        is_known = sum(part["weight"].notna() for part in parts.values()) > 1
        if len(parts) == 2:
            parts[" - ".join(parts)] = self.differences.droplevel(["first", "second"])
        parts = {name: part[is_known] for name, part in parts.items()}
        if Path(path).suffix.lower() == ".tex":
            write_text(path, _latex(parts))
            return
        table = pd.concat(parts.values(), axis=1)
        table.columns = [f"{name}{end}" for name in parts for end in ("", " low", " high")]
        write_table(table.reset_index(allow_duplicates=True), path)

    def __repr__(self) -> str:
        tables = [
            f"{title}\n{table.to_string(line_width=100)}"
            for title, table in comparison_tables(self).items()
        ]
        notes = [fill(f"Note: {note}", 100, subsequent_indent="  ") for note in self.notes]
        parts = [fill(verdict(self), 100), *tables, "\n".join(notes)]
        return printable_lines("\n\n".join(parts).rstrip())

    def _repr_html_(self) -> str:
        tables = [
            f"<p><b>{title}</b></p>{table.to_html()}"
            for title, table in comparison_tables(self).items()
        ]
        notes = [f"<p><small>{escape(note)}</small></p>" for note in self.notes]
        return "".join(["<div>", f"<p>{escape(verdict(self))}</p>", *tables, *notes, "</div>"])


def verdict(comparison: ProfileComparison) -> str:
    """State the outcome of the test."""
    if comparison.p_value is None or comparison.role_p_value is None:
        return "No test of a difference: that needs two determined profiles with bootstrap draws."
    tested = comparison.agreement["p_value"].dropna().index
    names = [name for name in comparison.profiles if any(name in pair for pair in tested)]
    who = "the profiles" if len(names) == len(comparison.profiles) else ", ".join(names)
    evidence = _p_equals(comparison.p_value)
    if comparison.p_value != comparison.role_p_value:
        evidence += f"; for the roles alone, {_p_equals(comparison.role_p_value)}"
    kinds = set(comparison.tests.values())
    evidence += f"; test: {kinds.pop() if len(kinds) == 1 else 'each two in turn, as listed'}"
    if comparison.p_value < LEVEL:
        return f"The weights of {who} differ ({evidence})."
    return (
        f"The data do not show that the weights of {who} differ ({evidence}). "
        "That is no proof that they are the same."
    )


def agreement_table(comparison: ProfileComparison) -> pd.DataFrame:
    """Format the rank agreement, distance and tests of each two profiles that have any."""
    agreement = comparison.agreement.dropna(how="all")
    columns = {
        "rank agreement (tau)": agreement["tau"].map(lambda tau: number(tau, "z.2f")),
        "distance": agreement["distance"].map(number),
        "p": agreement["p_value"].map(p_text),
    }
    if not agreement["p_value"].equals(agreement["role_p_value"]):
        columns["p, roles alone"] = agreement["role_p_value"].map(p_text)
    if len(set(comparison.tests.values())) > 1:
        columns["test"] = [comparison.tests.get(key, "-") for key in agreement.index]
    return pd.DataFrame(columns).rename_axis([None, None])


def comparison_tables(comparison: ProfileComparison) -> dict[str, pd.DataFrame]:
    """Format the weights, agreement and differences, each under its title."""
    differences = _by_term(comparison.differences, "+")
    differences = differences[differences.ne("undetermined").any(axis=1)]
    differences.index = [f"{first} - {second}" for first, second in differences.index]
    if len(differences) > _SIDE_BY_SIDE:
        kinds = comparison.weights["kind"]
        differences = differences[kinds[kinds == "role"].index.unique("term")].T
    weights = _by_term(comparison.weights.drop(columns="kind"), "").rename_axis(None)
    for cell in comparison.weights.index[is_wide(comparison.weights)]:
        weights.loc[cell] += " wide"
    suffix = ", with 95% intervals" if comparison.weights["low"].notna().any() else ""
    tables = {
        f"Weights{suffix}": weights.T,
        "Agreement": agreement_table(comparison),
        f"Differences{suffix}": differences.T,
    }
    return {title: table for title, table in tables.items() if not table.empty}


def _by_term(table: pd.DataFrame, sign: str) -> pd.DataFrame:
    """Make a column of each term, keeping the order of rows and terms."""
    cells = pd.Series([with_interval(a, b, c, sign) for a, b, c in table.to_numpy()], table.index)
    rows, terms = table.index.droplevel("term").unique(), table.index.unique("term")
    return cells.unstack("term").reindex(index=rows, columns=terms).rename_axis(columns=None)


def _latex(parts: dict[str, pd.DataFrame]) -> str:
    def text(name: str) -> str:
        # Braces keep a leading [ or * from being read as part of the line break before it.
        return f"{{{unicode_to_latex(printable(name), unknown_char_warning=False)}}}"

    def cell(value: float, low: float, high: float) -> str:
        figures = with_interval(value, low, high).replace(" [", r"\;[")
        return "--" if pd.isna(value) else f"${figures}$"

    rows = [
        [text(term), *(cell(*part.loc[term]) for part in parts.values())]
        for term in next(iter(parts.values())).index
    ]
    head, *body = (" & ".join(row) + r" \\" for row in [["term", *map(text, parts)], *rows])
    start, rule = rf"\begin{{tabular}}{{l{'r' * len(parts)}}}", r"\hline"
    return "\n".join([start, rule, head, rule, *body, rule, r"\end{tabular}", ""])


def _p_equals(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"
