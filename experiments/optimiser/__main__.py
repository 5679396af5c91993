"""Measure the optimiser beside its peers, and write results/optimiser.md."""

from pathlib import Path

import click
import pandas as pd

from experiments.optimiser import fits, fronts, priors
from experiments.speed.optimiser import against_textbook
from symss_opt._files import write_text


def speed() -> pd.DataFrame:
    """Time a fit beside textbook DEAP."""
    rows = {r.name: {"ratio": f"{r.value:.3g}", "detail": r.detail} for r in against_textbook()}
    return pd.DataFrame(rows).T


PARTS = {
    "speed": speed,
    "optima": fits.optima,
    "fronts": fronts.hypervolumes,
    "priors": priors.learning_curve,
    "held-out": fits.held_out,
    "precision": fits.precision_kept,
}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(PARTS))
@click.option("--out", type=click.Path(path_type=Path), default="results/optimiser.md")
def main(names: tuple[str, ...], out: Path) -> None:  # noqa: D103
    sections = []
    for name in names or PARTS:
        try:
            table = PARTS[name]().to_markdown(disable_numparse=True)
        except OSError as error:
            raise click.ClickException(str(error)) from error
        sections.append(f"## {name}\n\n{PARTS[name].__doc__}\n\n{table}\n")
        click.echo(sections[-1])
        # Written after each part, so that a later failure loses no finished measurement.
        write_text(out, "\n".join(sections))


if __name__ == "__main__":
    main()
