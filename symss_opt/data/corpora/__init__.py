"""Corpora by name: bundled, under ``SYMSS_DATA_DIR``, in the cache, or downloaded."""

import os
from functools import partial
from pathlib import Path

from symss_opt._errors import ResourceError, unknown_name, warn
from symss_opt._progress import note
from symss_opt.data.corpora.corpus_list import CORPORA, Address, CorpusFile
from symss_opt.resources.download import download, from_any, unzip
from symss_opt.resources.store import ensure, is_intact, resource_path

BUNDLED = Path(__file__).parents[1] / "bundled"
SAMPLE_CREDIT = " (model-written, model-labelled)"

_JOINED = "pairs.parquet"


def label(name: str) -> str:
    """Name a data set in results, so that the bundled sample never passes for a corpus."""
    return f"bundled sample{SAMPLE_CREDIT}" if name == "sample" else name


def is_corpus_name(source: object) -> bool:
    """Say whether a source names a corpus. A file of the same name comes first."""
    return (
        isinstance(source, str)
        and source.partition(":")[0].lower() in CORPORA
        and not Path(source).is_file()
    )


def corpus_language(*sources: object) -> str | None:
    """Return the language of those sources that are corpora; None if none is."""
    found = {CORPORA[_resolve(str(s))[0]].language: s for s in sources if is_corpus_name(s)}
    if len(found) > 1:
        names = " and ".join(map(str, found.values()))
        raise ValueError(f"{names} are in different languages. Take one language at a time.")
    return next(iter(found), None)


def locate(source: str) -> tuple[str, Path]:
    """Return a corpus's full name, such as ``mrpc:train``, and its file, downloading if need be."""
    name, split = _resolve(source)
    corpus = CORPORA[name]
    full_name = f"{name}:{split}" if len(corpus.splits) > 1 else name
    entry = corpus.splits[split]
    if corpus.bundled:
        return full_name, BUNDLED / entry.paths[0]
    return full_name, _in_data_dir(entry) or _fetch(full_name, entry)


def file_at_hand(source: object) -> object:
    """Give the file of a corpus that needs no download, and leave any other source as it is."""
    return locate(str(source))[1] if is_corpus_name(source) and is_at_hand(str(source)) else source


def is_at_hand(source: str) -> bool:
    """Say whether a named corpus can be read with no download."""
    name, split = _resolve(source)
    corpus = CORPORA[name]
    entry = corpus.splits[split]
    is_cached = bool(entry.sources) and is_intact(resource_path(_cache_name(entry)))
    return corpus.bundled or bool(_in_data_dir(entry)) or is_cached


def repair_corpora() -> None:
    """Download again each split whose copy in the cache is damaged."""
    for name, corpus in CORPORA.items():
        for split, entry in corpus.splits.items():
            if entry.sources and resource_path(_cache_name(entry)).exists():
                _fetch(f"{name}:{split}", entry)


def splits_to_test_on(source: object) -> list[str]:
    """Name the splits that could be held out after fitting on ``source``, the best first.

    A corpus that lies under ``SYMSS_DATA_DIR`` is taken as it is, with no download to complete it.
    """
    if not is_corpus_name(source):
        return []
    name, fitted = _resolve(str(source))
    splits = list(CORPORA[name].splits)
    later = [f"{name}:{split}" for split in reversed(splits[splits.index(fitted) + 1 :])]
    is_local = _in_data_dir(CORPORA[name].splits[fitted])
    return list(filter(is_at_hand, later)) if is_local else later


def held_out(source: object) -> str | None:
    """Name the best split to test on that can be had, with a warning for each that cannot."""
    for split in splits_to_test_on(source):
        try:
            return locate(split)[0]
        except ResourceError as error:
            warn(f"The figures will not be those of {split}. {error}")
    return None


def _resolve(source: str) -> tuple[str, str]:
    name, _, split = source.lower().partition(":")
    corpus = CORPORA[name]
    if not split:
        local = (split for split in corpus.defaults if _in_data_dir(corpus.splits[split]))
        split = next(local, corpus.defaults[0])
    if split not in corpus.splits:
        raise unknown_name(f"{name} split", split, corpus.splits)
    return name, split


def _in_data_dir(split: CorpusFile) -> Path | None:
    folder = os.environ.get("SYMSS_DATA_DIR")
    paths = [Path(folder).expanduser() / path for path in split.paths] if folder else []
    return next((path for path in paths if path.is_file()), None)


def _cache_name(split: CorpusFile) -> str:
    return f"corpus-{split.sources[0][0].sha256[:12]}"


def _fetch(name: str, split: CorpusFile) -> Path:
    remedy = f"Put the file at {split.paths[0]} in a folder, and set SYMSS_DATA_DIR to that folder."
    if not split.sources:
        raise ResourceError(f"{name} was not found, and has no download address. {remedy}")

    def build(staging: Path) -> None:
        note(f"Downloading {name} (once) ...")
        sources = {source[0].url: partial(_download, source) for source in split.sources}
        from_any(name, sources, staging, remedy)

    folder = ensure(_cache_name(split), build)
    files = [*(Path(path).name for path in split.paths), _JOINED]
    found = next((path for file in files for path in folder.rglob(file)), None)
    if found is None:
        raise ResourceError(f"The download of {name} does not hold {files[0]}. {remedy}")
    return found


def _download(source: tuple[Address, ...], scratch: Path) -> Path:
    paths = [download(url, scratch, sha256) for url, sha256 in source]
    if paths[0].suffix == ".parquet":
        import pyarrow as pa
        import pyarrow.parquet as pq

        (scratch / "joined").mkdir()
        pq.write_table(pa.concat_tables(map(pq.read_table, paths)), scratch / "joined" / _JOINED)
        return scratch / "joined"
    return unzip(paths[0]) if paths[0].suffix == ".zip" else scratch
