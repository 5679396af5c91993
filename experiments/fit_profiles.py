"""Fit the shipped profiles "general", "paraphrase" and "similarity" on training pairs alone."""

from dataclasses import dataclass, replace
from pathlib import Path

import click
import numpy as np

from experiments.splits import Pairs, contrasts, split
from symss_opt import RoleFeatures, SyMSSClassifier, SyMSSRegressor, WeightProfile
from symss_opt._names import ROLES
from symss_opt._progress import show_progress

SHIPPED = Path(__file__).parents[1] / "symss_opt" / "scoring" / "profiles"
CORPORA = ("mrpc", "paws", "stsb", "sick", "sts3k")
#: How much each source counts in the general profile.
MIX = {"mrpc": 1.0, "paws": 0.5, "stsb": 1.5, "sick": 1.0, "sts3k": 1.0, "contrasts": 1.0}
#: A general profile must not be blind to a role or a change that its corpora seldom show.
BOUNDS = {
    **dict.fromkeys(ROLES, (0.1, 1.0)),
    **dict.fromkeys(("modality", "preposition", "modifier_swap"), (0.25, np.inf)),
    "role_swap": (0.6, np.inf),
    # These repeat what the roles and the swaps say, and unchecked would crowd them out of an
    # explanation.
    **dict.fromkeys(("transposition", "word_order", "clause_core", "thin_overlap"), (0.0, 0.3)),
    **dict.fromkeys(("topic", "substitution", "added_phrase"), (0.0, 0.5)),
}


@dataclass(frozen=True)
class MeanCorrelation:
    """A fitness: the weighted mean of Pearson's r within each source, whose scales differ."""

    sizes: list[int]
    weights: list[float]

    def __call__(self, y: np.ndarray, scores: np.ndarray) -> float:
        """Rate one candidate's scores. ``y`` has mean 0 and length 1 within each source."""
        starts = np.cumsum([0, *self.sizes[:-1]])
        total, squares, products = (
            np.add.reduceat(v, starts) for v in (scores, scores**2, scores * y)
        )
        return np.average(products / np.sqrt(squares - total**2 / self.sizes), weights=self.weights)


def training_pairs() -> dict[str, Pairs]:
    """Return each corpus's training pairs, less those in any corpus's test set."""
    splits = {corpus: split(corpus) for corpus in CORPORA}
    tests = [test for _, test in splits.values()]
    return {corpus: train.without(*tests) for corpus, (train, _) in splits.items()}


def fit_general(sources: dict[str, Pairs], features: RoleFeatures, seed: int) -> WeightProfile:
    """Fit one profile to all the sources at once."""
    parts = [sources[name] for name in MIX]
    fitness = MeanCorrelation([len(part.y) for part in parts], list(MIX.values()))
    X = features.transform([pair for part in parts for pair in part.pairs])
    y = np.concatenate([(p.y - p.y.mean()) / (p.y.std() * len(p.y) ** 0.5) for p in parts])
    model = SyMSSRegressor(fitness=fitness, bounds=BOUNDS, n_generations=200, random_state=seed)
    profile = model.fit(X, y).profile_
    signature = profile.signature | {"fitness": "mean Pearson over the sources"}
    # The line to these standardised targets predicts nothing that a user could read.
    return replace(profile, task=None, calibration={}, signature=signature)


@click.command(help=__doc__)
@click.option("--out", type=click.Path(path_type=Path), default=SHIPPED, help="Where to save them.")
@click.option("--seed", default=0)
def main(out: Path, seed: int) -> None:  # noqa: D103
    features = RoleFeatures(n_jobs=-1)
    sources = training_pairs() | {"contrasts": contrasts("train")}

    def save(name: str, profile: WeightProfile, used: list[str]) -> None:
        signature = profile.signature | {"sources": [sources[source].name for source in used]}
        replace(profile, name=name, signature=signature).save(out / f"{name}.json")
        click.echo(f"Saved {name}.json: {profile!r}")

    with show_progress():
        save("general", fit_general(sources, features, seed), list(MIX))
        for name, estimator, corpus in (
            ("paraphrase", SyMSSClassifier, "mrpc"),
            ("similarity", SyMSSRegressor, "stsb"),
        ):
            model = estimator(features=features, n_bootstrap=200, n_jobs=-1, random_state=seed)
            save(name, model.fit(sources[corpus].pairs, sources[corpus].y).profile_, [corpus])


if __name__ == "__main__":
    main()
