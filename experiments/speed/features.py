"""From text to features: beside spaCy's parse alone, on two workers, and from the cache."""

import os
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from joblib.externals.loky import get_reusable_executor

from experiments.speed.ratio import Ratio, at_least, at_most
from symss_opt import RoleFeatures, read_pairs
from symss_opt._files import cache_dir
from symss_opt.resources.spacy_model import model_path

Pairs = list[tuple[str, str]]
Clock = Callable[[], float]
_SMALL = 50


def _spacy_alone(pairs: Pairs, model: str = "en_core_web_md") -> float:
    started = time.perf_counter()
    import spacy

    nlp = spacy.load(model_path(model), exclude=["ner"])
    for _ in nlp.pipe(dict.fromkeys(text for pair in pairs for text in pair), batch_size=64):
        pass
    return time.perf_counter() - started


def _features(pairs: Pairs, folder: Path, clock: Clock, options: dict[str, Any]) -> float:
    os.environ.update(SYMSS_CACHE_DIR=str(folder), SYMSS_CACHE="on")
    started = clock()
    RoleFeatures(**options).transform(pairs)
    seconds = clock() - started
    get_reusable_executor().shutdown()
    return seconds


def in_new_process(function: Callable[..., float], *arguments: Any) -> float:
    """Run a timing where no model is loaded and no word is remembered."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def features_from(
    folder: Path, pairs: Pairs, clock: Clock = time.perf_counter, **options: Any
) -> float:
    """Time the features in a new process, with a cache that at first holds only the downloads."""
    if not folder.exists():
        folder.mkdir()
        (folder / "resources").symlink_to(cache_dir() / "resources")
    return in_new_process(_features, pairs, folder, clock, options)


def measure() -> list[Ratio]:
    """Time the default features of MRPC and Spanish STS-B, with the start of spaCy and workers."""
    pairs = read_pairs("mrpc")[0] + read_pairs("mrpc:test")[0]
    RoleFeatures(cache=False).transform(pairs[:_SMALL])  # Fetches the resources.
    spanish = read_pairs("stsb-es")[0]
    RoleFeatures(language="es", cache=False).transform(spanish[:_SMALL])
    with TemporaryDirectory() as root:

        def features(cache: str, texts: Pairs = pairs, **options: Any) -> float:
            return features_from(Path(root, cache), texts, **options)

        parse = in_new_process(_spacy_alone, pairs)
        one, two = features("one", n_jobs=1), features("two", n_jobs=2)
        rerun = features("one")
        other = {name: features("one", measure=name) for name in ("lin", "hso")}
        small_one, small_two = (features(f"small {n}", pairs[:_SMALL], n_jobs=n) for n in (1, 2))
        spanish_parse = in_new_process(_spacy_alone, spanish, "es_core_news_md")
        in_spanish = features("spanish", spanish, language="es", n_jobs=1)

    def detail(ours: float, peer: float, size: int = len(pairs)) -> str:
        return f"{ours:.1f} s against {peer:.1f} s, {size:,} pairs"

    return [
        at_most("Features, as a multiple of spaCy's parse", one / parse, 1.5, detail(one, parse)),
        at_most(
            "Spanish features, as a multiple of spaCy's parse",
            in_spanish / spanish_parse,
            1.5,
            detail(in_spanish, spanish_parse, len(spanish)),
        ),
        at_least("Features, speed-up on two workers", one / two, 1.6, detail(two, one)),
        at_least("Features, speed-up of a rerun", one / rerun, 10, detail(rerun, one)),
        *(
            at_most(
                f"Features with {name} from cached parses, seconds", took, 180, detail(took, one)
            )
            for name, took in other.items()
        ),
        at_most(
            "Features of a small batch, time with n_jobs=2 over n_jobs=1",
            small_two / small_one,
            1.2,
            detail(small_two, small_one, _SMALL),
        ),
    ]
