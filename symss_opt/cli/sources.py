"""The pairs that the commands train and test on, and the features that suit them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from symss_opt._errors import ResourceError
from symss_opt._names import ATTRS_KEY, are_compatible
from symss_opt._progress import note
from symss_opt.cli import experiment
from symss_opt.cli.features_file import RECOMPUTING, FeaturesFile, suits
from symss_opt.cli.settings import Settings
from symss_opt.cli.streams import label
from symss_opt.data import held_out, load_dataset, read_pairs
from symss_opt.data.corpora import is_corpus_name, locate
from symss_opt.features import RoleFeatures
from symss_opt.features.settings import Settings as FeatureSettings
from symss_opt.scoring import WeightProfile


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
    if data is None and task == "paraphrase":
        data = _mrpc_or_sample()
    test = held_out(data) if test is None else test
    found = [_experiment()] if data is None else []
    found += read_each([s for s in (data, test) if s is not None], task, columns, skip_incomplete)
    return found[0], found[1] if test is not None else None


def read_each(
    sources: Sequence[str], task: str | None, columns: str | None, skip_incomplete: bool
) -> list[Source]:
    """Read files and corpora, each with its targets."""
    has_file = not all(map(is_corpus_name, sources))
    # The columns of a user's file say nothing about those of a corpus beside it.
    return [
        _read(
            source, task, None if has_file and is_corpus_name(source) else columns, skip_incomplete
        )
        for source in sources
    ]


def transformer_for(
    settings: Settings,
    sources: Iterable[Source],
    profile: WeightProfile | None = None,
    prepare: Callable[[RoleFeatures], None] | None = None,
) -> RoleFeatures:
    """Follow the settings of the first stored matrix, or else a profile's; flags override both."""
    base = profile.features if profile else None
    stored = next((source.record["settings"] for source in sources if source.record), None)
    # A profile may be tried with any measure or parser, but not without its own kind of columns.
    if stored and not (base and _lacks_columns(stored, base)):
        base = stored
    transformer = settings.role_features(base)
    if prepare:
        prepare(transformer)
    return transformer


def _lacks_columns(stored: Mapping[str, Any], wanted: Mapping[str, Any]) -> bool:
    has_encoder = stored["encoder"] or not wanted.get("encoder")
    return stored["method"] != wanted.get("method", "aligned") or not has_encoder


def matrix_of(source: Source, transformer: RoleFeatures, needed: Iterable[str]) -> pd.DataFrame:
    """Return a source's stored matrix if it has all that is needed, or else compute one."""
    if source.matrix is None:
        return transformer.transform(source.pairs)
    if not source.record:
        return source.matrix
    version = FeatureSettings(transformer.method).module.VERSION
    is_current = are_compatible(source.record["versions"].get("features"), version)
    if is_current and suits(source.matrix, transformer.get_params(), needed):
        return source.matrix
    note(RECOMPUTING.format(source.name))
    return transformer.transform(source.pairs)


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


def _read(source: str, task: str | None, columns: str | None, skip_incomplete: bool) -> Source:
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
        wanted = {"paraphrase": "labels", "similarity": "ratings", None: "ratings or labels"}[task]
        raise ValueError(
            f"{name} has no {wanted}. Add a column of them to the pairs, or name it with "
            "--columns FIRST,SECOND,TARGET."
        )
    return Source(name, pairs, y, matrix)
