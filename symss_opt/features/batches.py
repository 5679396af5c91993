"""Many items: take what the cache has, and compute the rest in chunks, on workers if that pays.

Only this process reads and writes the cache, and it stores each chunk as it comes back, so a killed
run loses little. Chunks do not depend on the number of workers, and so neither do the values.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, starmap
from typing import Any, TypeVar

import numpy as np
from joblib import Parallel, delayed
from joblib.parallel import get_active_backend

from symss_opt._names import DEFAULT_LANGUAGE
from symss_opt._progress import progress
from symss_opt._workers import useful_jobs
from symss_opt.data.text import Pair
from symss_opt.features.cache import Cache, cache_mode
from symss_opt.features.chunks import parse_chunk, read_parse
from symss_opt.features.fingerprints import parse_fingerprint
from symss_opt.features.jobs import BatchJob
from symss_opt.features.settings import FeatureSettings
from symss_opt.features.sources import Batch
from symss_opt.lexicon import prepare
from symss_opt.syntax.structures import Analysis

Item = TypeVar("Item")

# Work is counted in characters of text. A chunk is under a second's work for spaCy.
_CHUNK = 16_000
#: The parses held in memory at one time are those of a block, and those that a later block needs.
_BLOCK = 10_000_000
#: Below these amounts, starting workers takes longer than they save.
_WORTH_PARSING = {"spacy": 300_000, "benepar": 30_000}


def feature_matrix(
    pairs: Sequence[Pair], settings: FeatureSettings, n_jobs: int | None, cache: bool | str
) -> np.ndarray:
    """Compute a row for each pair, with the columns of ``settings``."""
    sources, workers = settings.sources, Workers(n_jobs, cache)
    # The built-in terms are symmetric, so a pair and its reverse are the same work.
    ordered = pairs if settings.terms else [(a, b) if a <= b else (b, a) for a, b in pairs]
    row_of = {pair: row for row, pair in enumerate(dict.fromkeys(ordered))}
    batch = Batch(list(row_of))
    values = np.hstack([source.compute(batch, workers.run) for source in sources])
    return values[[row_of[pair] for pair in ordered]]


def analyse_texts(
    texts: Sequence[str],
    parser: str = "spacy",
    *,
    n_jobs: int | None = None,
    cache: bool | str = True,
) -> list[Analysis]:
    """Analyse texts, parsing only those that the cache lacks."""
    parses = Workers(n_jobs, cache).run(_parsing(parser, DEFAULT_LANGUAGE), texts)
    analyses = {text: read_parse(parse, DEFAULT_LANGUAGE) for text, parse in parses.items()}
    return [analyses[text] for text in texts]


class Workers:
    """Runs jobs through the cache and joblib, with their progress shown."""

    def __init__(self, n_jobs: int | None, cache: bool | str) -> None:
        self._n_jobs, self._mode = n_jobs, cache_mode(cache)
        self._are_started = False

    def run(self, job: BatchJob, items: Iterable[Any]) -> dict[Any, bytes]:
        """Do a job on the distinct items that the cache lacks, and return the results of all."""
        distinct = list(dict.fromkeys(items))
        store: Cache[Any] = Cache(job.cache, job.fingerprint, self._mode)
        done = store.read(distinct)
        missing = [item for item in distinct if item not in done]
        if missing and job.parser:
            done |= self._from_parses(job, missing, store, *job.parser)
        elif missing:
            calls = [(chunk, *job.arguments) for chunk in _chunks(missing, job.size * _CHUNK)]
            done |= self._call(job, calls, self._is_shared(job, missing), store)
        return done

    def _from_parses(
        self, job: BatchJob, pairs: list[Pair], store: Cache[Pair], parser: Any, language: str
    ) -> dict[Pair, bytes]:
        blocks = list(_chunks(pairs, _BLOCK))
        last_use = {text: number for number, block in enumerate(blocks) for text in _texts(block)}
        parses: dict[str, bytes] = {}
        done: dict[Pair, bytes] = {}
        for number, block in enumerate(blocks):
            wanted = [text for text in _texts(block) if text not in parses]
            parses |= self.run(_parsing(parser, language), wanted)
            calls = [
                (chunk, {text: parses[text] for text in _texts(chunk)}, *job.arguments)
                for chunk in _chunks(block, job.size * _CHUNK)
            ]
            shared = self._is_shared(job, block) or (self._are_started and job.worth is not None)
            if shared and not _on_cluster():
                # Once, and with its progress shown, before local workers need the tables.
                prepare(language)
            done |= self._call(job, calls, shared, store)
            parses = {text: parse for text, parse in parses.items() if last_use[text] > number}
        return done

    def _is_shared(self, job: BatchJob, items: list[Any]) -> bool:
        if job.worth is None:
            return False
        return _on_cluster() or (not job.has_gpu and sum(map(_length, items)) > job.worth)

    def _call(
        self, job: BatchJob, calls: list[tuple], shared: bool, store: Cache[Any]
    ) -> dict[Any, bytes]:
        """Call the function on each chunk, here or through joblib, and store each result."""
        results: Iterable[dict[Any, bytes]] = starmap(job.function, calls)
        if shared:
            backend, _ = get_active_backend()
            streams = "generator_unordered" if backend.supports_return_generator else "list"
            parallel = Parallel(useful_jobs(self._n_jobs), batch_size=1, return_as=streams)
            results = parallel(delayed(job.function)(*call) for call in calls)
            self._are_started = True
        chunks = [call[0] for call in calls]
        unit = "texts" if isinstance(chunks[0][0], str) else "pairs"
        done: dict[Any, bytes] = {}
        with progress(job.label, sum(map(len, chunks)), unit) as bar:
            for result in results:
                store.write(result)
                done |= result
                bar.update(len(result))
        return done


def _parsing(parser: Any, language: str) -> BatchJob:
    # Naming the fingerprint fetches the model, so local workers find it in place.
    fingerprint = parse_fingerprint(parser, language)
    is_named = isinstance(parser, str)
    worth = _WORTH_PARSING[parser.partition(":")[0] if is_named else "spacy"]
    size = min(1, worth / 8 / _CHUNK)
    arguments = parser, language, fingerprint
    return BatchJob(
        "Parsing", parse_chunk, arguments, "parses", fingerprint, worth if is_named else None, size
    )


def _on_cluster() -> bool:
    """Say whether joblib is set to a Dask cluster, whose workers are running already."""
    return type(get_active_backend()[0]).__name__ == "DaskDistributedBackend"


def _texts(pairs: Iterable[Pair]) -> Iterable[str]:
    return dict.fromkeys(chain.from_iterable(pairs))


def _length(item: Any) -> int:
    return len(item) if isinstance(item, str) else len(item[0]) + len(item[1])


def _chunks(items: Iterable[Item], limit: float) -> Iterator[list[Item]]:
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
