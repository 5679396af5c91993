"""Fit shipped profiles on training pairs alone: by default those that mix several corpora."""

from dataclasses import replace
from pathlib import Path

import click

from experiments.mix import PROFILES, Mix, training_pairs, with_paragraph_terms
from symss_opt import SyMSSClassifier, SyMSSRegressor, WeightProfile
from symss_opt._progress import show_progress

SHIPPED = Path(__file__).parents[1] / "symss_opt" / "scoring" / "profiles"
OF_ONE_CORPUS = {"paraphrase": (SyMSSClassifier, "mrpc"), "similarity": (SyMSSRegressor, "stsb")}


def fit(name: str, seed: int) -> WeightProfile:
    """Fit one profile, and name its sources in its signature."""
    if name in OF_ONE_CORPUS:
        estimator, corpus = OF_ONE_CORPUS[name]
        data = training_pairs()[corpus]
        model = estimator(n_bootstrap=200, n_jobs=-1, random_state=seed)
        profile, sources = model.fit(data.pairs, data.y).profile_, [data.name]
    else:
        mix = Mix.of(name)
        profile, sources = with_paragraph_terms(mix.fit(seed)), mix.sources
    return replace(profile, name=name, signature=profile.signature | {"sources": sources})


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice([*PROFILES, *OF_ONE_CORPUS]))
@click.option("--out", type=click.Path(path_type=Path), default=SHIPPED, help="Where to save them.")
@click.option("--seed", default=0)
def main(names: tuple[str, ...], out: Path, seed: int) -> None:  # noqa: D103
    with show_progress():
        for name in names or PROFILES:
            profile = fit(name, seed)
            profile.save(out / f"{name}.json")
            click.echo(f"Saved {name}.json: {profile!r}")


if __name__ == "__main__":
    main()
