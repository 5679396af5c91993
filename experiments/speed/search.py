"""Deduplication beside encoding alone, at ten times the size and among copies; and one query."""

import os
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from experiments.speed.commands import Cost, run
from experiments.speed.features import in_new_process
from experiments.speed.ratio import Ratio, at_most
from experiments.splits import split
from symss_opt import TextIndex, similarity
from symss_opt._files import cache_dir
from symss_opt.features.encoder import load_encoder
from symss_opt.lexicon.source import DatabaseFiles

_USUAL, _LARGE, _COPIES = 20_000, 100_000, 1000


def _encode(texts: list[str]) -> float:
    started = time.perf_counter()
    load_encoder("minilm").encode(texts)
    return time.perf_counter() - started


def _dedupe(texts: list[str]) -> Cost:
    """Run the command on all cores, with an empty cache."""
    with TemporaryDirectory() as folder, patch.dict(os.environ):
        Path(folder, "resources").symlink_to(cache_dir() / "resources")
        Path(folder, "texts.txt").write_text("\n".join(texts), encoding="utf-8")
        os.environ["SYMSS_CACHE_DIR"] = folder
        return run("dedupe", Path(folder, "texts.txt"))


def _median(call: Callable[[str], object], texts: list[str]) -> float:
    times = []
    for text in texts:
        started = time.perf_counter()
        call(text)
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def _query(texts: list[str], queries: list[str]) -> Ratio:
    index = TextIndex(texts, n_jobs=-1)
    index.search(queries[0])
    half, others = len(queries) // 2, iter(texts)
    ours = _median(index.search, queries[1:half])
    peer = _median(lambda query: similarity(query, next(others), "semantic"), queries[half:])
    detail = f"{ours * 1e3:.0f} ms against {peer * 1e3:.0f} ms, {len(texts):,} texts"
    return at_most("A new query, as a multiple of one `similarity`", ours / peer, 10, detail)


def measure() -> list[Ratio]:
    """Time Quora's questions, filled up with WordNet's glosses."""
    questions = [text for half in split("quora") for pair in half.pairs for text in pair]
    glosses = sorted({synset.gloss.partition(";")[0] for synset in DatabaseFiles().synsets})
    np.random.default_rng(0).shuffle(glosses)
    texts = [" ".join(text.split()) for text in dict.fromkeys(questions + glosses)][:_LARGE]
    # Every tenth text has the same share of questions as the whole.
    small, large, usual = map(_dedupe, (texts[::10], texts, texts[:_USUAL]))
    encoding = in_new_process(_encode, texts[:_USUAL])
    near = [f"Please cancel my order number {10_000 + n}." for n in range(4 * _COPIES)]
    few, many, copies = map(_dedupe, (near[:_COPIES], near, near[:1] * _COPIES))

    def ratio(name: str, ours: float, peer: float, bound: float) -> Ratio:
        return at_most(name, ours / peer, bound, f"{ours:.0f} s against {peer:.0f} s")

    return [
        ratio(f"`symss dedupe` of {_USUAL:,} texts, over encoding", usual.seconds, encoding, 3),
        ratio(f"{_LARGE:,} texts, over a tenth of them", large.seconds, small.seconds, 12),
        at_most(f"{_LARGE:,} texts, peak GB in one process", large.gigabytes, 3, ""),
        ratio(f"{len(near):,} near copies, over a quarter", many.seconds, few.seconds, 5),
        ratio(f"{_COPIES:,} copies, over as many near copies", copies.seconds, few.seconds, 1),
        _query(texts[: _USUAL // 4], questions[-200:]),
    ]
