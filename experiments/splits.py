"""The training and test pairs behind the accuracy benchmark and the shipped profiles."""

import os
import re
import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from symss_opt import RoleFeatures, read_pairs
from symss_opt.data import held_out, load_dataset, pair_key

KEEPS_MEANING = ("passive", "synonym")
CHANGES_MEANING = ("role swap", "negation", "antonym", "number")


class Pairs(NamedTuple):
    """Labelled pairs, with the name of their source."""

    name: str
    pairs: list[tuple[str, str]]
    y: np.ndarray

    def where(self, mask: np.ndarray, name: str | None = None) -> "Pairs":
        """Keep the rows that a boolean mask selects."""
        kept = [pair for pair, keep in zip(self.pairs, mask, strict=True) if keep]
        return Pairs(name or self.name, kept, self.y[mask])

    def without(self, *others: "Pairs") -> "Pairs":
        """Drop the pairs that recur in any of the others."""
        seen = {pair_key(*pair) for other in others for pair in other.pairs}
        return self.where(np.array([pair_key(*pair) not in seen for pair in self.pairs]))


def _read(source: str) -> Pairs:
    dataset = load_dataset(source)
    return Pairs(dataset.name, dataset.pairs, dataset.y)


def _halves(data: Pairs) -> np.ndarray:
    """Mark the training half by each pair's set of words, so that reorderings stay together."""
    words = (sorted(set(re.findall(r"\w+", f"{a} {b}".lower()))) for a, b in data.pairs)
    return np.array([zlib.crc32(" ".join(bag).encode()) % 2 == 0 for bag in words])


def split(corpus: str, subset: str | None = None) -> tuple[Pairs, Pairs]:
    """Return a corpus's training and test pairs; one with a single split is cut in half."""
    data = _read(corpus)
    if test := held_out(corpus):
        return data, _read(test)
    if subset:
        chosen = load_dataset(corpus).table["subset"].to_numpy() == subset
        data = data.where(chosen, f"{data.name} {subset}")
    first = _halves(data)
    return data.where(first, f"{data.name}, half 1"), data.where(~first, f"{data.name}, half 2")


@cache
def aligned(corpus: str) -> tuple[pd.DataFrame, np.ndarray]:
    """Return the default features and the targets of a corpus's training pairs, or of Quora's."""
    quora = Path(os.environ.get("SYMSS_DATA_DIR", ""), "quora", "quora-8000.csv")
    pairs, y = read_pairs(quora if corpus == "quora" else corpus)
    return RoleFeatures(n_jobs=-1).transform(pairs), y


def contrasts(part: str) -> Pairs:
    """Pair each model-written sentence of the "train" or "test" part with its six variants."""
    table = pd.read_csv(Path(__file__).with_name("contrasts.tsv"), sep="\t")
    table = table[table["split"] == part]
    kinds = (*KEEPS_MEANING, *CHANGES_MEANING)
    pairs = [(row["sentence"], row[kind]) for _, row in table.iterrows() for kind in kinds]
    y = np.tile([kind in KEEPS_MEANING for kind in kinds], len(table)).astype(int)
    return Pairs(f"model-written contrasts, {part}", pairs, y)


def contrast_wins(scores: np.ndarray) -> pd.DataFrame:
    """Give the share of sentences in which each rewording outscores each change of meaning."""
    table = pd.DataFrame(scores.reshape(-1, 6), columns=[*KEEPS_MEANING, *CHANGES_MEANING])
    return pd.DataFrame(
        {
            changed: table[list(KEEPS_MEANING)].gt(table[changed], axis=0).mean()
            for changed in CHANGES_MEANING
        }
    )
