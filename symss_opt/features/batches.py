"""Many pairs: take what the cache has, and compute the rest in chunks, on workers if that pays.

Only this process reads and writes the cache, and it stores each chunk as it comes back, so a killed
run loses little. Chunks do not depend on the number of workers, and so neither do the values.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, starmap
from typing import Any, TypeVar

import numpy as np
from joblib import Parallel, delayed
from joblib.parallel import get_active_backend

from symss_opt._names import DEFAULT_LANGUAGE
from symss_opt._progress import progress
from symss_opt.data.text import Pair
from symss_opt.features.cache import Cache, cache_mode
from symss_opt.features.settings import FeatureSettings, parse_recipe, row_recipe, vector_recipe
from symss_opt.features.tasks import (
    FLOAT,
    SHORT_FLOAT,
    compare_chunk,
    encode_chunk,
    parse_chunk,
    read_parse,
)
from symss_opt.lexicon import prepare
from symss_opt.syntax.structures import Analysis

Item = TypeVar("Item", str, Pair)

# Work is counted in characters of text. A chunk is under a second's work for spaCy.
_CHUNK = 16_000
#: The parses held in memory at one time are those of a block, and those that a later block needs.
_BLOCK = 10_000_000
#: Below these amounts, starting workers takes longer than they save.
_WORTH_PARSING = {"spacy": 300_000, "benepar": 30_000}
_WORTH_COMPARING, _WORTH_ENCODING = 1_500_000, 300_000


def feature_matrix(
    pairs: Sequence[Pair], settings: FeatureSettings, n_jobs: int | None, cache: bool | str
) -> np.ndarray:
    """Compute a row for each pair, with the columns of ``settings``."""
    mode = cache_mode(cache)
    # Our own terms are symmetric, so a pair and its reverse are the same work.
    ordered = pairs if settings.terms else [(a, b) if a <= b else (b, a) for a, b in pairs]
    distinct = list(dict.fromkeys(ordered))
    rows = from_parses(compare_chunk, distinct, settings, row_recipe(settings), n_jobs, mode)
    packed = bytearray().join(rows[pair] for pair in ordered)
    return np.frombuffer(packed, FLOAT).reshape(len(pairs), len(settings.columns))


def analyse_texts(
    texts: Sequence[str],
    parser: str = "spacy",
    *,
    n_jobs: int | None = None,
    cache: bool | str = True,
) -> list[Analysis]:
    """Analyse texts, parsing only those that the cache lacks."""
    language = DEFAULT_LANGUAGE
    parses, _ = _parses(list(dict.fromkeys(texts)), parser, language, n_jobs, cache_mode(cache))
    analyses = {text: read_parse(parse, language) for text, parse in parses.items()}
    return [analyses[text] for text in texts]


def text_vectors(
    texts: Sequence[str], encoder: str, language: str, n_jobs: int | None, cache: bool | str
) -> np.ndarray:
    """Give each text an encoder's vector of length 1, encoding only those that the cache lacks."""
    recipe = vector_recipe(encoder, language)
    store: Cache[str] = Cache("vectors", recipe, cache_mode(cache))
    vectors = store.read(texts)
    # The encoder batches texts of one length, so a chunk of like lengths is fastest.
    missing = sorted((text for text in dict.fromkeys(texts) if text not in vectors), key=len)
    if missing:
        jobs = [(chunk, encoder, language, recipe) for chunk in _chunks(missing, 2 * _CHUNK)]
        results = _run(
            encode_chunk, jobs, _on_cluster() or _size(missing) > _WORTH_ENCODING, n_jobs
        )
        vectors |= _stored(results, store, "Encoding", len(missing), "texts")
    packed = bytearray().join(vectors[text] for text in texts)
    return np.frombuffer(packed, SHORT_FLOAT).reshape(len(texts), -1)


def from_parses(
    task: Callable[..., dict[Pair, bytes]],
    pairs: list[Pair],
    settings: FeatureSettings,
    recipe: str | None,
    n_jobs: int | None,
    mode: str,
) -> dict[Pair, bytes]:
    """Run a task such as `compare_chunk` on the distinct pairs that the cache lacks."""
    store: Cache[Pair] = Cache("features", recipe, mode)
    rows = store.read(pairs)
    blocks = list(_chunks([pair for pair in pairs if pair not in rows], _BLOCK))
    last_use = {text: number for number, block in enumerate(blocks) for text in _texts(block)}
    parses: dict[str, bytes] = {}
    for number, block in enumerate(blocks):
        wanted = [text for text in _texts(block) if text not in parses]
        new, started = _parses(wanted, settings.parser, settings.language, n_jobs, mode)
        parses |= new
        jobs = [
            (chunk, {text: parses[text] for text in _texts(chunk)}, settings, recipe)
            for chunk in _chunks(block, 4 * _CHUNK)
        ]
        shared = started or _on_cluster() or _size(block) > _WORTH_COMPARING
        # A user's encoder or parser may be too large to send, or hold a connection.
        shared &= not settings.has_own_encoder and isinstance(settings.parser, str)
        if shared and not _on_cluster():
            # Once, and with its progress shown, before local workers need the tables.
            prepare(settings.language)
        rows |= _stored(_run(task, jobs, shared, n_jobs), store, "Comparing", len(block))
        parses = {text: parse for text, parse in parses.items() if last_use[text] > number}
    return rows


def _parses(
    texts: list[str], parser: Any, language: str, n_jobs: int | None, mode: str
) -> tuple[dict[str, bytes], bool]:
    """Return the parses, and whether they were enough work to call for workers."""
    # Naming the recipe fetches the model, so local workers find it in place.
    recipe = parse_recipe(parser, language)
    store: Cache[str] = Cache("parses", recipe, mode)
    parses = store.read(texts)
    missing = [text for text in texts if text not in parses]
    if not missing:
        return parses, False
    is_named = isinstance(parser, str)
    worth = _WORTH_PARSING[parser.partition(":")[0] if is_named else "spacy"]
    chunks = _chunks(missing, min(_CHUNK, worth // 8))
    jobs = [(chunk, parser, language, recipe) for chunk in chunks]
    shared = is_named and (_on_cluster() or _size(missing) > worth)
    results = _run(parse_chunk, jobs, shared, n_jobs)
    return parses | _stored(results, store, "Parsing", len(missing), "texts"), shared


def _run(
    task: Callable[..., dict[Item, bytes]], jobs: Sequence[tuple], shared: bool, n_jobs: int | None
) -> Iterable[dict[Item, bytes]]:
    """Run jobs in this process, or through joblib if they are to be shared out."""
    if not shared:
        return starmap(task, jobs)
    backend, _ = get_active_backend()
    streams = "generator_unordered" if backend.supports_return_generator else "list"
    parallel = Parallel(n_jobs=n_jobs, batch_size=1, return_as=streams)
    return parallel(delayed(task)(*job) for job in jobs)


def _stored(
    results: Iterable[dict[Item, bytes]],
    store: Cache[Item],
    description: str,
    total: int,
    unit: str = "pairs",
) -> dict[Item, bytes]:
    done: dict[Item, bytes] = {}
    with progress(description, total, unit) as bar:
        for result in results:
            store.write(result)
            done |= result
            bar.update(len(result))
    return done


def _on_cluster() -> bool:
    """Say whether joblib is set to a Dask cluster, whose workers are running already."""
    return type(get_active_backend()[0]).__name__ == "DaskDistributedBackend"


def _texts(pairs: Iterable[Pair]) -> Iterable[str]:
    return dict.fromkeys(chain.from_iterable(pairs))


def _length(item: str | Pair) -> int:
    return len(item) if isinstance(item, str) else len(item[0]) + len(item[1])


def _size(items: Iterable[str | Pair]) -> int:
    return sum(map(_length, items))


def _chunks(items: Iterable[Item], limit: int) -> Iterator[list[Item]]:
    """Split items into runs of about ``limit`` characters."""
    chunk: list[Item] = []
    size = 0
    for item in items:
        chunk.append(item)
        size += _length(item)
        if size >= limit:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
