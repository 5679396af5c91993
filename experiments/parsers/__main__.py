"""Measure the tree rules on gold trees, then compare a small benepar model with spaCy on MRPC."""

from pathlib import Path

import click
import pandas as pd

from experiments.parsers.agreement import mrpc_accuracy, role_agreement
from experiments.parsers.subjects import score_subjects
from experiments.parsers.treebank import read_trees, with_split_hyphens
from symss_opt import read_pairs
from symss_opt._files import whole_file
from symss_opt._progress import show_progress

RESULTS = Path("results", "parsers")


def subject_table(data_dir: Path) -> pd.DataFrame:
    """Score both halves of the sample; the rules were written against the first."""
    trees = read_trees(data_dir)
    middle = len(trees) // 2
    scores = {
        "first half": score_subjects(trees[:middle]),
        "second half": score_subjects(trees[middle:]),
        "second half, hyphens split": score_subjects(with_split_hyphens(trees[middle:])),
    }
    return pd.DataFrame(
        [{"subjects": score.gold, **score.shares()} for score in scores.values()], index=[*scores]
    )


def _report(name: str, title: str, table: pd.DataFrame) -> None:
    click.echo(f"\n{title}\n{table.to_string(float_format='{:.1%}'.format)}")
    with whole_file(RESULTS / f"{name}.csv") as path:
        table.to_csv(path)


@click.command(help=__doc__)
@click.option(
    "--data-dir",
    envvar="SYMSS_DATA_DIR",
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder that holds ptb-sample/wsj-sample.mrg.",
)
@click.option("--model", help="A benepar model's name or folder, in place of the small one.")
def main(data_dir: Path, model: str | None) -> None:
    """Print the three tables, and write them under ``results/parsers``."""
    _report("subjects", "Gold -SBJ phrases of active clauses", subject_table(data_dir))
    with show_progress():
        if model is None:
            from experiments.parsers.training import small_model

            model = str(small_model(data_dir, steps=1200, max_words=40))
        parsers = {"spacy": "spacy", "benepar": f"benepar:{model}"}
        texts = [first for first, _ in read_pairs("mrpc:test")[0]]
        agreement = role_agreement(texts, list(parsers.values())).to_frame("F1")
        _report("agreement", f"Agreement on roles, {len(texts)} MRPC test sentences", agreement)
        accuracy = {
            name: {method: mrpc_accuracy(parser, method) for method in ("paper", "aligned")}
            for name, parser in parsers.items()
        }
    _report("accuracy", "Accuracy on MRPC test", pd.DataFrame(accuracy))


if __name__ == "__main__":
    main()
