"""Deduplication beside encoding alone, at ten times the size and among copies; and one query."""

import os
import statistics
import time
from collections.abc import Callable
from itertools import permutations
from math import isqrt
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
from symss_opt.lexicon import has_entry
from symss_opt.lexicon.source import DatabaseFiles

_USUAL, _LARGE, _TEMPLATED, _SCALE = 20_000, 100_000, 50_000, 10
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")


def _encode(texts: list[str], clock: Callable[[], float]) -> float:
    started = clock()
    load_encoder("minilm").encode(texts)
    return clock() - started


def _dedupe(texts: list[str], *options: str) -> Cost:
    """Run the command with an empty cache."""
    with TemporaryDirectory() as folder, patch.dict(os.environ):
        Path(folder, "resources").symlink_to(cache_dir() / "resources")
        Path(folder, "texts.txt").write_text("\n".join(texts), encoding="utf-8")
        os.environ["SYMSS_CACHE_DIR"] = folder
        return run("dedupe", Path(folder, "texts.txt"), *options)


def _on_one_core(texts: list[str]) -> Cost:
    """Give the command's processor time, which other work on the machine hardly changes."""
    with patch.dict(os.environ, _ONE_THREAD):
        before = os.times()
        cost, after = _dedupe(texts, "--jobs", "1"), os.times()
    user = after.children_user - before.children_user
    return cost._replace(seconds=user + after.children_system - before.children_system)


def _ratio(name: str, ours: float, peer: float, bound: float) -> Ratio:
    return at_most(name, ours / peer, bound, f"{ours:.0f} s against {peer:.0f} s")


def _over_encoding(texts: list[str]) -> list[Ratio]:
    name = f"`symss dedupe` of {len(texts):,} texts, over encoding"
    with patch.dict(os.environ, _ONE_THREAD):
        alone = in_new_process(_encode, texts, time.process_time)
    on_all_cores = _dedupe(texts).seconds, in_new_process(_encode, texts, time.perf_counter)
    return [
        _ratio(f"{name}, on one core", _on_one_core(texts).seconds, alone, 1.3),
        _ratio(f"{name}, on all cores", *on_all_cores, 1.3),
    ]


def _over_a_tenth(kind: str, texts: list[str], tenth: list[str]) -> list[Ratio]:
    small, large = map(_on_one_core, (tenth, texts))
    name = f"{len(texts):,} {kind}"
    return [
        _ratio(f"{name}, over a tenth as many", large.seconds, small.seconds, 11),
        at_most(f"{name}, peak GB", large.gigabytes, 3, ""),
    ]


def _median(call: Callable[[str], object], texts: list[str]) -> float:
    times = []
    for text in texts:
        started = time.perf_counter()
        call(text)
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def _query(texts: list[str], queries: list[str], profile: str) -> Ratio:
    index = TextIndex(texts, profile, n_jobs=-1)
    half, others = len(queries) // 2, iter(texts)
    index.search(queries[0])
    with patch.dict(os.environ, SYMSS_CACHE="off"):
        ours = _median(index.search, queries[1:half])
        peer = _median(lambda query: similarity(query, next(others), profile), queries[half:])
    detail = f"{ours * 1e3:.0f} ms against {peer * 1e3:.0f} ms, {len(texts):,} texts"
    return at_most(f"A query with `{profile}`, over one `similarity`", ours / peer, 10, detail)


def _swaps(nouns: list[str], n: int) -> list[str]:
    """Write texts that nearly all have their mirror image, which only a parse tells apart."""
    texts = [f"Please swap the {a} for a {b}." for a, b in permutations(nouns[: isqrt(n) + 2], 2)]
    np.random.default_rng(0).shuffle(texts)
    return texts[:n]


def measure() -> list[Ratio]:
    """Time Quora's questions, filled up with WordNet's glosses, and texts from two templates."""
    questions = [text for half in split("quora") for pair in half.pairs for text in pair]
    glosses = sorted({synset.gloss.partition(";")[0] for synset in DatabaseFiles().synsets})
    np.random.default_rng(0).shuffle(glosses)
    texts = [" ".join(text.split()) for text in dict.fromkeys(questions + glosses)][:_LARGE]
    numbered = [f"Please cancel my order number {10_000 + n}." for n in range(_TEMPLATED)]
    nouns = [word for word in dict.fromkeys(" ".join(glosses).split()) if has_entry(word, "n")]
    nouns = [noun for noun in nouns if noun.isalpha()]
    worded = (_swaps(nouns, n) for n in (_TEMPLATED, _TEMPLATED // _SCALE))
    few = numbered[: _TEMPLATED // _SCALE]
    copies, near_copies = map(_on_one_core, (few[:1] * len(few), few))
    return [
        *_over_encoding(texts[:_USUAL]),
        *_over_a_tenth("varied texts", texts, texts[::_SCALE]),
        *_over_a_tenth("texts from one template, with numbers", numbered, numbered[::_SCALE]),
        *_over_a_tenth("texts from one template, with words", *worded),
        _ratio(f"{len(few):,} copies, over near copies", copies.seconds, near_copies.seconds, 1),
        _query(texts[: _USUAL // 4], questions[-200:], "semantic"),
        _query(texts[: _USUAL // 4], questions[-40:], "judged"),
    ]
