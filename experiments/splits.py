"""The training and test pairs behind the accuracy benchmark and the shipped profiles."""

import csv
import os
import re
import zlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from symss_opt import RoleFeatures, read_pairs, read_ratings
from symss_opt.data import held_out, load_dataset, pair_key

SEMEVAL = ("2012.OnWN", "2012.SMTnews", "2014.OnWN", "2015.answers-students", "semrel")
_SUGARCREPE = "sugarcrepe-pp/triples-half.csv"
_OWN_TRIPLES = {"model-written": "triples.tsv", "model-written Spanish": "triples-es.tsv"}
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


class Triples(NamedTuple):
    """Anchors, each with a closer and a farther text and the kind of their contrast."""

    name: str
    table: pd.DataFrame

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """Each anchor with its closer text, then each with its farther one."""
        table = self.table
        return list(zip([*table["anchor"]] * 2, [*table["closer"], *table["farther"]], strict=True))

    def in_order(self, scores: np.ndarray) -> pd.Series:
        """Give the share of each kind in which the closer pair scores higher."""
        closer, farther = np.split(scores, 2)
        return pd.Series(closer > farther + 1e-9).groupby(self.table["kind"].to_numpy()).mean()


def data_file(path: str) -> Path:
    """Find a file under ``SYMSS_DATA_DIR``."""
    found = Path(os.environ.get("SYMSS_DATA_DIR", ""), path)
    if not found.is_file():
        raise FileNotFoundError(f"This needs {path} in the folder that SYMSS_DATA_DIR names.")
    return found


def _read(source: str) -> Pairs:
    if source == "quora":
        return Pairs(source, *read_pairs(data_file("quora/quora-8000.csv")))
    if source == "paws-x":
        lines = data_file("paws-x/dev-es.tsv").read_text(encoding="utf-8").splitlines()
        rows = [[cell.strip() for cell in line.split("\t")] for line in lines]
        # These mark a pair that was not translated.
        rows = [row for row in rows if {"", "NS"}.isdisjoint(row)]
        return Pairs(source, [(a, b) for a, b, _ in rows], np.array([int(row[2]) for row in rows]))
    if source == "semrel":
        table = pd.read_csv(data_file("semeval-sts/2024.semrel-eng.csv"))
        pairs = [tuple(text.split("\n")) for text in table["Text"]]
        return Pairs(source, pairs, table["Score"].to_numpy())
    if source in SEMEVAL:
        lines = data_file(f"semeval-sts/{source}.tsv").read_text(encoding="utf-8").splitlines()
        rows = [row for row in (line.split("\t") for line in lines) if row[0]]
        pairs = [(a.strip(), b.strip()) for _, a, b in rows]
        return Pairs(source, pairs, np.array([float(row[0]) for row in rows]))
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
    data = _read(corpus)
    return RoleFeatures(n_jobs=-1).transform(data.pairs), data.y


def sts3k_ratings() -> pd.DataFrame:
    """Return the default features of each of STS3k's ratings, with its item, rater and rating."""
    table = read_ratings(data_file("sts3k/ratings-long.csv"))
    X = RoleFeatures(n_jobs=-1).transform(table[["sentence1", "sentence2"]])
    return X.assign(item=table["item"], rater=table["rater"], rating=table["target"])


def split_triples(source: str) -> tuple[Triples, Triples]:
    """Return the training and test triples of a source.

    SugarCrepe++ is halved by its anchors. SemAntoNeg repeats a few adjectives throughout, so no
    half of it would be new: it comes whole, twice, and can test only a profile fitted without it.
    """
    if source == "semantoneg":
        whole = Triples(source, _semantoneg())
        return whole, whole
    if source in _OWN_TRIPLES:
        table = _own_file(_OWN_TRIPLES[source])
        first = table["split"] == "train"
    else:
        table = pd.read_csv(data_file(_SUGARCREPE))
        first = table["anchor"].map(lambda anchor: zlib.crc32(anchor.encode()) % 2 == 0)
    return Triples(f"{source}, train", table[first]), Triples(f"{source}, test", table[~first])


def _semantoneg() -> pd.DataFrame:
    """Set the paraphrase against each wrong candidate, which differs by a "not" or an antonym."""
    table = pd.read_json(data_file("semantoneg/semantoneg-half.jsonl"), lines=True)
    rows = [
        (
            "negation" if _has_not(text) != _has_not(anchor) else "antonym",
            anchor,
            texts[right],
            text,
        )
        for anchor, texts, right in zip(
            table["input"], table["sentences"], table["label"], strict=True
        )
        for text in texts[:right] + texts[right + 1 :]
    ]
    return pd.DataFrame(rows, columns=["kind", "anchor", "closer", "farther"])


def _has_not(text: str) -> bool:
    return bool(re.search(r"\bnot\b|n['’]t\b", text))


def _own_file(name: str) -> pd.DataFrame:
    return pd.read_csv(
        Path(__file__).with_name(name), sep="\t", quoting=csv.QUOTE_NONE, na_filter=False
    )


def decisions(name: str, part: str) -> Pairs:
    """Return the "train" or "test" part of model-written pairs that are the same (1) or not."""
    table = _own_file(name)
    table = table[table["split"] == part]
    pairs = list(zip(table["first"], table["second"], strict=True))
    return Pairs(f"{name}, {part}", pairs, table["same"].to_numpy())


def contrasts(part: str) -> Pairs:
    """Pair each model-written sentence of the "train" or "test" part with its six variants."""
    table = _own_file("contrasts.tsv")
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
