"""Measure accuracy on held-out pairs beside MiniLM, tf-idf and the paper's method."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np
import pandas as pd
from rich.console import Console
from rich.markdown import Markdown
from scipy import stats
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import KFold, cross_val_predict

from experiments.splits import Pairs, contrast_wins, contrasts, split
from symss_opt import RoleFeatures, SyMSSClassifier, SyMSSRegressor, WeightProfile
from symss_opt._files import whole_file
from symss_opt._progress import note, show_progress
from symss_opt.evolution import best_threshold

Metric = Callable[..., np.ndarray]


def accuracy(y: np.ndarray, predicted: np.ndarray, axis: int = -1) -> np.ndarray:
    """Return the percentage of right answers."""
    return 100 * (y == predicted).mean(axis=axis)


def pearson(y: np.ndarray, predicted: np.ndarray, axis: int = -1) -> np.ndarray:
    """Return Pearson's r."""
    return stats.pearsonr(y, predicted, axis=axis).statistic


def spearman(y: np.ndarray, predicted: np.ndarray, axis: int = -1) -> np.ndarray:
    """Return Spearman's rho."""
    return pearson(stats.rankdata(y, axis=axis), stats.rankdata(predicted, axis=axis), axis)


class Task(NamedTuple):
    """A corpus, or a subset of one, and the figure by which it is judged."""

    corpus: str
    metric: Metric
    subset: str | None = None

    def model(self) -> Any:
        """Return the estimator for this task, with its default settings."""
        return (SyMSSClassifier if self.metric is accuracy else SyMSSRegressor)(random_state=0)

    def show(self, value: float, sign: str = "") -> str:
        """Round a figure to the digits that matter."""
        return f"{value:{sign}.{1 if self.metric is accuracy else 3}f}"


TASKS = {
    "MRPC accuracy": Task("mrpc", accuracy),
    "PAWS-Wiki accuracy": Task("paws", accuracy),
    "STS-B Pearson": Task("stsb", pearson),
    "SICK Pearson": Task("sick", pearson),
    "STS3k adversarial Spearman": Task("sts3k", spearman, "adversarial"),
}
PLAIN = RoleFeatures(n_jobs=-1)
WITH_ENCODER = RoleFeatures(encoder="minilm", n_jobs=-1)
FITTED = {
    "WordNet only": PLAIN,
    "with the encoder": WITH_ENCODER,
    'method="paper"': RoleFeatures(method="paper", n_jobs=-1),
}


def minilm(_: Pairs, pairs: list[tuple[str, str]]) -> np.ndarray:
    """Score pairs by the encoder's cosine."""
    return 1 - WITH_ENCODER.transform(pairs)["penalty:encoder_distance"].to_numpy()


def tf_idf(train: Pairs, pairs: list[tuple[str, str]]) -> np.ndarray:
    """Score pairs by the cosine of their tf-idf vectors, over the words of both sets."""
    vectorizer = TfidfVectorizer().fit([text for pair in train.pairs + pairs for text in pair])
    first, second = (vectorizer.transform(texts) for texts in zip(*pairs, strict=True))
    return np.asarray(first.multiply(second).sum(axis=1)).ravel()


def general(_: Pairs, pairs: list[tuple[str, str]]) -> np.ndarray:
    """Score pairs with the shipped general profile."""
    return WeightProfile.load("general").score(PLAIN.transform(pairs))


UNFITTED = {"general profile": general, "MiniLM alone": minilm, "tf-idf": tf_idf}


def predictions(task: Task, train: Pairs, test: Pairs) -> dict[str, np.ndarray]:
    """Predict the test pairs with each system; an unfitted one learns only its threshold."""
    found = {
        name: task.model().fit(f.transform(train.pairs), train.y).predict(f.transform(test.pairs))
        for name, f in FITTED.items()
    }
    for name, score in UNFITTED.items():
        found[name] = score(train, test.pairs)
        if task.metric is accuracy:
            found[name] = found[name] > best_threshold(score(train, train.pairs), train.y)
    return found


def with_interval(task: Task, y: np.ndarray, predicted: np.ndarray) -> str:
    """Give a figure with its 95% interval from resampling the test pairs."""
    result = stats.bootstrap(
        (y, predicted), task.metric, paired=True, n_resamples=2000, method="percentile", rng=0
    )
    low, high = map(task.show, result.confidence_interval)
    return f"{task.show(float(task.metric(y, predicted)))} ({low} to {high})"


def ablation(task: Task, train: Pairs) -> dict[str, str]:
    """Cross-validate on the training pairs with all terms, then without each."""
    X = PLAIN.transform(train.pairs)
    penalties = [column for column in X if column.startswith("penalty:")]

    def validated(dropped: list[str]) -> float:
        folds = KFold(5, shuffle=True, random_state=0)
        predicted = cross_val_predict(
            task.model(), X.drop(columns=dropped), train.y, cv=folds, n_jobs=-1
        )
        return float(task.metric(train.y, predicted))

    fitted = task.model().fit(X, train.y).predict(X)
    whole = validated([])
    removals = {f"without `{column.partition(':')[2]}`": [column] for column in penalties}
    return {
        "all terms, on the training pairs": task.show(float(task.metric(train.y, fitted))),
        "all terms, cross-validated": task.show(whole),
        **{
            name: task.show(validated(columns) - whole, "+")
            for name, columns in (removals | {"roles alone": penalties}).items()
        },
    }


def tables() -> dict[str, pd.DataFrame]:
    """Run the benchmark."""
    figures, ablations, sizes = {}, {}, {}
    for name, task in TASKS.items():
        note(f"Measuring {name}")
        train, test = split(task.corpus, task.subset)
        train = train.without(test)
        sizes[name] = {
            "training": f"{train.name} ({len(train.y)})",
            "test": f"{test.name} ({len(test.y)})",
        }
        with show_progress():
            for part in (train, test):
                WITH_ENCODER.transform(part.pairs)
        found = predictions(task, train, test)
        figures[name] = {system: with_interval(task, test.y, p) for system, p in found.items()}
        ablations[name] = ablation(task, train)
    probes = contrasts("test")
    wins = {name: contrast_wins(score(probes, probes.pairs)) for name, score in UNFITTED.items()}
    contrast_table = pd.concat(wins).map("{:.0%}".format)
    contrast_table.index = contrast_table.index.map(": ".join)
    return {
        "Pairs": pd.DataFrame(sizes).T,
        "Test figures, with 95% intervals": pd.DataFrame(figures).T,
        "Ablation on the training pairs, WordNet only": pd.DataFrame(ablations),
        "Held-out contrasts: how often a rewording outscores a change of meaning": contrast_table,
    }


@click.command(help=__doc__)
@click.option("--out", type=click.Path(path_type=Path), default="results/benchmark.md")
def main(out: Path) -> None:  # noqa: D103
    try:
        found = tables()
    except (OSError, ImportError) as error:
        raise click.ClickException(str(error)) from error
    text = "\n\n".join(
        f"## {title}\n\n{table.to_markdown(disable_numparse=True)}"
        for title, table in found.items()
    )
    with whole_file(out) as path:
        path.write_text(f"{text}\n", encoding="utf-8")
    Console().print(Markdown(text))
    note(f"Wrote {out}")


if __name__ == "__main__":
    main()
