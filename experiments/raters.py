"""Ask whether the people who rated STS3k differ in how they weigh the roles."""

import click
import numpy as np
import pandas as pd
from scipy import stats

from experiments.splits import sts3k_ratings
from symss_opt import SyMSSRegressor
from symss_opt.analysis import Split, evaluate_fit
from symss_opt.scoring import read_matrix
from symss_opt.scoring.formula import role_slopes
from symss_opt.scoring.profile import weight_vector

_N_SPLITS = 20
#: STS3k is built around swapped roles, so what a rater makes of a swap is held apart.
_TERMS = ("role_swap",)


def variance_among_raters(
    table: pd.DataFrame, slope: np.ndarray, others: np.ndarray
) -> tuple[float, float]:
    """Estimate how much the raters' coefficients of ``slope`` vary, with a standard error.

    A rater's departures from the others' item means are regressed on the slope, twice, on two
    halves of the rater's items. Chance is unrelated between the halves, so the covariance of the
    two coefficients is the true variance. Each rater's use of the scale is allowed for, and so are
    the columns of ``others``.
    """
    by_item, rng = table.groupby("item")["rating"], np.random.default_rng(0)
    rest = ((by_item.transform("sum") - table["rating"]) / (by_item.transform("size") - 1)).array
    covariates = np.column_stack([np.ones(len(table)), rest, rest**2, others])
    both = np.column_stack([slope, table["rating"] - rest])

    def moments(rows: np.ndarray) -> np.ndarray:
        left = both[rows] - covariates[rows] @ np.linalg.lstsq(covariates[rows], both[rows])[0]
        return left[:, 0] @ left

    sums = np.array(
        [
            [list(map(moments, np.array_split(rng.permutation(rows), 2))) for _ in range(_N_SPLITS)]
            for rows in table.groupby("rater").indices.values()
        ]
    )
    squares, products = sums[..., 0], sums[..., 1]
    products -= squares * products.sum() / squares.sum()  # What all raters share is no difference.
    across, information = products.prod(axis=2).mean(axis=1), squares.prod(axis=2).mean(axis=1)
    variance = across.sum() / information.sum()
    return variance, stats.sem(across - variance * information) / information.mean()


def differences(table: pd.DataFrame, model: SyMSSRegressor) -> pd.DataFrame:
    """Give each weight's standard deviation among raters, with its 95% interval and p-value."""
    profile, matrix = model.profile_, read_matrix(table.filter(like=":"))
    weights, roles = weight_vector(profile, matrix), matrix.layout.roles
    # In rating points. As a role's share rises, the others make way in proportion.
    points = profile.calibration["slope"] / (1 - profile.floor)
    shares = role_slopes(matrix, weights) / (1 - weights[: len(roles)])
    terms = {n: -table[f"penalty:{n}"].to_numpy() for n in _TERMS if n in profile.penalties}
    slopes = points * pd.DataFrame(dict(zip(roles, shares.T, strict=True)) | terms)
    rows = {}
    for name in slopes:
        others = slopes[[term for term in terms if term != name]].to_numpy()
        variance, error = variance_among_raters(table, slopes[name].to_numpy(), others)
        ends = np.sqrt((variance + np.array([0, -1.96, 1.96]) * error).clip(min=0))
        rows[name] = [profile.values[name], *ends, stats.norm.sf(variance / error)]
    return pd.DataFrame(rows, ["weight", "sd among raters", "low", "high", "p"]).T


@click.command(help=__doc__)
def main() -> None:
    """Print the fit on all ratings, and how its weights vary."""
    try:
        table = sts3k_ratings()
    except FileNotFoundError as error:
        raise click.ClickException(str(error)) from error
    X, ids = table.filter(like=":"), {"items": table["item"], "raters": table["rater"]}
    model = SyMSSRegressor(random_state=0).fit(X, table["rating"], **ids)
    result = evaluate_fit(model, Split("STS3k", X, table["rating"]), **ids)
    click.echo(result.metrics.round(3).to_string())
    click.echo(f"\n{differences(table, model).round(3).to_string()}")


if __name__ == "__main__":
    main()
