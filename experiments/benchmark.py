"""Measure accuracy on held-out pairs beside MiniLM, tf-idf and the paper's method."""

from collections.abc import Callable
from functools import partial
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

from experiments import order, search, spanish, support, unseen, verdict
from experiments.mix import FEATURES, SEEN_BY_SECOND_JUDGE, SOURCES
from experiments.spanish import Scorer
from experiments.splits import Pairs, split
from experiments.tf_idf import cosines
from symss_opt import RoleFeatures, SyMSSClassifier, SyMSSRegressor
from symss_opt._files import write_text
from symss_opt._progress import note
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
SPANISH_TASKS = {
    "STS-B in Spanish, Pearson": Task("stsb-es", pearson),
    "PAWS-X accuracy": Task("paws-x", accuracy),
}
PLAIN = FEATURES["general"]
FITTED = {
    "WordNet only": PLAIN,
    "with the encoder": FEATURES["semantic"],
    "with the judge": FEATURES["judged"],
    "with two judges": SOURCES["two judges"].features,
    'method="paper"': RoleFeatures(method="paper", n_jobs=-1),
}


def tf_idf(train: Pairs, pairs: list[tuple[str, str]]) -> np.ndarray:
    """Score pairs by the cosine of their tf-idf vectors, over the words of both sets."""
    vectorizer = TfidfVectorizer().fit([text for pair in train.pairs + pairs for text in pair])
    return cosines(vectorizer, pairs)


def _english(task: Task, train: Pairs) -> tuple[dict[str, RoleFeatures], dict[str, Scorer]]:
    unfitted = {f"{name}, corpus unseen": unseen.left_out(name)[task.corpus] for name in FEATURES}
    unfitted |= {"MiniLM alone": unseen.minilm, "judge alone": unseen.judge_alone}
    fitted = dict(FITTED)
    if task.corpus in SEEN_BY_SECOND_JUDGE:
        del fitted["with two judges"]
    return fitted, unfitted | {"tf-idf": partial(tf_idf, train)}


def _spanish(_: Task, train: Pairs) -> tuple[dict[str, RoleFeatures], dict[str, Scorer]]:
    paper = RoleFeatures("paper", language="es", n_jobs=-1)
    return {"fitted": spanish.FEATURES, 'method="paper"': paper}, {
        "general-es": spanish.general,
        "character tf-idf": spanish.character_tf_idf(train),
        "multilingual MiniLM": spanish.multilingual_minilm,
    }


def predictions(task: Task, train: Pairs, test: Pairs) -> dict[str, np.ndarray]:
    """Predict the test pairs with each system; an unfitted one learns only its threshold."""
    fitted, unfitted = (_spanish if task in SPANISH_TASKS.values() else _english)(task, train)
    found = {
        name: task.model().fit(f.transform(train.pairs), train.y).predict(f.transform(test.pairs))
        for name, f in fitted.items()
    }
    for name, score in unfitted.items():
        found[name] = score(test.pairs)
        if task.metric is accuracy:
            found[name] = found[name] > best_threshold(score(train.pairs), train.y)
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


def _splits(task: Task) -> tuple[Pairs, Pairs]:
    train, test = split(task.corpus, task.subset)
    return train.without(test), test


def fitted_tables(tasks: dict[str, Task] = TASKS, where: str = "") -> dict[str, pd.DataFrame]:
    """Fit each corpus, and measure on its test pairs."""
    figures, sizes = {}, {}
    for name, task in tasks.items():
        note(f"Measuring {name}")
        train, test = _splits(task)
        seen = {text for pair in train.pairs for text in pair}
        shares = np.mean([not seen.isdisjoint(pair) for pair in test.pairs])
        sizes[name] = {
            "training": f"{train.name} ({len(train.y)})",
            "test": f"{test.name} ({len(test.y)})",
            "test pairs with a training sentence": f"{shares:.0%}",
        }
        found = predictions(task, train, test)
        figures[name] = {system: with_interval(task, test.y, p) for system, p in found.items()}
    return {
        f"Pairs{where}": pd.DataFrame(sizes).T,
        f"Test figures{where}, with 95% intervals": pd.DataFrame(figures, _systems(figures)).fillna(
            ""
        ),
    }


def _systems(figures: dict[str, dict[str, str]]) -> list[str]:
    """List the systems in their order, which the task that has them all gives."""
    return list(max(figures.values(), key=len))


PARTS: dict[str, Callable[[], dict[str, pd.DataFrame]]] = {
    "fitted": fitted_tables,
    "unseen": lambda: {
        "Pearson's r on a corpus left out of the mix": unseen.ratings(),
        "Triples in order, their source left out of the mix": unseen.triples(),
    },
    "shipped": lambda: {
        "Held-out model-written triples": unseen.own_triples(),
        "The scale: test pairs above a threshold": unseen.scale(),
        "How often a term fires": unseen.evidence(),
        "Paragraphs": unseen.paragraph_table(),
    },
    "order": lambda: {
        "SugarCrepe++ triples, fitted on the other half": order.triples(),
        "The weights of people and of models on STS3k": order.people_and_models(),
    },
    "support": lambda: {"The support of QAGS's summaries": support.qags()},
    "spanish": lambda: {
        **fitted_tables(SPANISH_TASKS, " in Spanish"),
        "Held-out model-written Spanish triples in order": spanish.triples(),
    },
    "verdict": lambda: {"Test pairs that are called the same": verdict.called_the_same()},
    "search": lambda: {
        "Search: the right text comes first": search.top_one(),
        "Deduplication: pairs that are joined": search.grouped(),
        "Duplicates that scoring all pairs finds": search.recall(),
    },
    "ablation": lambda: {
        "Ablation on the training pairs, WordNet only": pd.DataFrame(
            {name: ablation(task, _splits(task)[0]) for name, task in TASKS.items()}
        )
    },
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--out", type=click.Path(path_type=Path), default="results/benchmark.md")
def main(parts: tuple[str, ...], out: Path) -> None:  # noqa: D103
    sections = []
    for part in parts or PARTS:
        try:
            tables = PARTS[part]()
        except (OSError, ImportError) as error:
            if parts:
                raise click.ClickException(str(error)) from error
            note(f"The part {part!r} is left out. {error}")
            continue
        for title, table in tables.items():
            sections.append(f"## {title}\n\n{table.to_markdown(disable_numparse=True)}")
            Console().print(Markdown(sections[-1]))
        write_text(out, "\n\n".join(sections) + "\n")
    if not sections:
        raise click.ClickException("No part could be measured.")
    note(f"Wrote {out}")


if __name__ == "__main__":
    main()
