"""The pairs that ``symss fit`` trains and tests on."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from symss_opt._errors import ResourceError
from symss_opt._names import ATTRS_KEY
from symss_opt._progress import note
from symss_opt.cli import experiment
from symss_opt.cli.features_file import FeaturesFile
from symss_opt.cli.streams import label
from symss_opt.data import held_out, load_dataset, read_pairs
from symss_opt.data.corpora import is_corpus_name, locate


@dataclass(frozen=True)
class Source:
    """Pairs with their targets, and their matrix where it need not be computed."""

    name: str
    pairs: list[tuple[str, str]]
    y: np.ndarray
    matrix: pd.DataFrame | None = None

    @property
    def is_experiment(self) -> bool:
        """Whether the matrix holds the human word similarities of the paper's Experiment II."""
        return self.matrix is not None and not self.record

    @property
    def record(self) -> dict[str, Any]:
        """The settings and versions behind a stored matrix."""
        return {} if self.matrix is None else self.matrix.attrs.get(ATTRS_KEY, {})


def read_sources(
    task: str, data: str | None, test: str | None, columns: str | None, skip_incomplete: bool
) -> tuple[Source, Source | None]:
    """Read the training pairs, and the test pairs if there are any."""
    if data == test == "-":
        raise ValueError("Standard input can hold DATA or --test, not both. Put one in a file.")
    has_file = any(name is not None and not is_corpus_name(name) for name in (data, test))

    def read(source: str) -> Source:
        # The columns of a user's file say nothing about those of a corpus beside it.
        chosen = None if has_file and is_corpus_name(source) else columns
        return _read(source, task, chosen, skip_incomplete)

    if data is None and task == "paraphrase":
        data = _mrpc_or_sample()
    train = _experiment() if data is None else read(data)
    test = held_out(data) if test is None else test
    return train, None if test is None else read(test)


def _mrpc_or_sample() -> str:
    try:
        return locate("mrpc")[0]
    except ResourceError as error:
        note(f"MRPC is not available, so this fits the {label('sample')} instead. {error}")
        return "sample"


def _experiment() -> Source:
    note(f"{experiment.NAME}: the paper's ratings and its human word similarities")
    pairs, ratings = read_pairs("experiment2")
    return Source(experiment.NAME, pairs, np.asarray(ratings), experiment.matrix())


def _read(source: str, task: str, columns: str | None, skip_incomplete: bool) -> Source:
    if stored := FeaturesFile.open(source):
        note(stored.description)
        [(rows, matrix)] = stored.blocks(stored.n_rows)
        name, pairs = stored.name, list(zip(rows["sentence1"], rows["sentence2"], strict=True))
        y = rows["target"].to_numpy() if "target" in rows else None
    else:
        dataset = load_dataset(source, columns=columns, task=task, skip_incomplete=skip_incomplete)
        note(dataset.description)
        name, pairs, y, matrix = label(dataset.name), dataset.pairs, dataset.y, None
    if y is None:
        wanted = "labels" if task == "paraphrase" else "ratings"
        raise ValueError(
            f"{name} has no {wanted}. Add a column of them to the pairs, or name it with "
            "--columns FIRST,SECOND,TARGET."
        )
    return Source(name, pairs, y, matrix)
