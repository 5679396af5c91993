"""Corpora by name: bundled, under ``SYMSS_DATA_DIR``, in the cache, or downloaded."""

import os
from dataclasses import dataclass
from pathlib import Path

from symss_opt._errors import ResourceError, unknown_name
from symss_opt.resources.store import ensure, is_complete, resource_path

BUNDLED = Path(__file__).parent / "bundled"

_TIMEOUT_SECONDS = 10


@dataclass(frozen=True)
class Split:
    """Where one file of a corpus may lie under ``SYMSS_DATA_DIR``, and where it is published."""

    paths: tuple[str, ...]
    url: str = ""
    sha256: str = ""


@dataclass(frozen=True)
class Corpus:
    """A corpus's splits: first those to fit on, last the best one to test on."""

    splits: dict[str, Split]
    #: The splits that the bare name may stand for, best first.
    defaults: tuple[str, ...] = ("train",)
    bundled: bool = False


def _mrpc(split: str, sha256: str) -> Split:
    file = f"msr_paraphrase_{split}.txt"
    url = f"https://dl.fbaipublicfiles.com/senteval/senteval_data/{file}"
    return Split((f"mrpc/{file}", f"mrpc/glue-tokenised/{file}"), url, sha256)


def _stsb(split: str, sha256: str) -> Split:
    url = (
        "https://raw.githubusercontent.com/PhilipMay/stsb-multi-mt/"
        f"30de0dec4ee199b7f42351d3f1a0b19592955385/data/stsb-en-{split}.csv"
    )
    return Split((f"stsb/sts-{split}.csv", f"stsb-csv/stsb-en-{split}.csv"), url, sha256)


def _sick(split: str, sha256: str) -> Split:
    url = f"https://alt.qcri.org/semeval2014/task1/data/uploads/sick_{split}.zip"
    return Split((f"sick/SICK_{split}.txt",), url, sha256)


def _paws(split: str) -> Split:
    url = "https://storage.googleapis.com/paws/english/paws_wiki_labeled_final.tar.gz"
    sha256 = "1aad6cbb8a90b15563a0c154752c2b2c8e3bc5bdaa125172214d598bc76bc9fd"
    return Split((f"paws-wiki/{split}.tsv",), url, sha256)


def _single(path: str, bundled: bool = False) -> Corpus:
    return Corpus({"all": Split((path,))}, ("all",), bundled)


CORPORA = {
    "mrpc": Corpus(
        {
            "train": _mrpc(
                "train", "60a9b09084528f0673eedee2b69cb941920f0b8cd0eeccefc464a98768457f89"
            ),
            "test": _mrpc(
                "test", "a04e271090879aaba6423d65b94950c089298587d9c084bf9cd7439bd785f784"
            ),
        },
    ),
    "stsb": Corpus(
        {
            "train": _stsb(
                "train", "e1e84fec60bbb598735552f54a35f4949904a484750fd2cb11e2720e49f63da6"
            ),
            "dev": _stsb("dev", "d29586e96558c4eb52cf5ea5d14e9c24d3bf0e44f111b017caba43a5adc33226"),
            "test": _stsb(
                "test", "11523b625219e94e9ca05d2816b5f02cac1614c5894fe657376fa0806378d053"
            ),
        },
    ),
    "sick": Corpus(
        {
            "train": _sick(
                "train", "097295b8ad526d80cefc7a56444424d7f39020729e589618b4d40bb654195e1a"
            ),
            "trial": _sick(
                "trial", "8a81f25e2807f64a9419218cf4bca1eca86f2b74de03b1311cad6e3262a15e94"
            ),
            "test": _sick(
                "test_annotated", "8a44227bb1f9d7249c0ac10cac54c5a6cc579195982b7f33fb0e3ebf5226b594"
            ),
        },
    ),
    "paws": Corpus({split: _paws(split) for split in ("train", "dev", "test")}, ("train", "dev")),
    "sts3k": _single("sts3k/sts3k-half.tsv"),
    "experiment2": _single("experiment2.tsv", bundled=True),
    "sample": _single("sample.tsv", bundled=True),
}


def is_corpus_name(source: object) -> bool:
    """Say whether a source names a corpus. A file of the same name comes first."""
    return (
        isinstance(source, str)
        and source.partition(":")[0].lower() in CORPORA
        and not Path(source).is_file()
    )


def locate(source: str) -> tuple[str, Path]:
    """Return a corpus's full name, such as ``mrpc:train``, and its file, downloading if need be."""
    name, split = _resolve(source)
    corpus = CORPORA[name]
    label = f"{name}:{split}" if len(corpus.splits) > 1 else name
    entry = corpus.splits[split]
    if corpus.bundled:
        return label, BUNDLED / entry.paths[0]
    return label, _in_data_dir(entry) or _fetch(label, entry)


def is_at_hand(source: str) -> bool:
    """Say whether a named corpus can be read with no download."""
    name, split = _resolve(source)
    corpus = CORPORA[name]
    entry = corpus.splits[split]
    return (
        corpus.bundled
        or bool(_in_data_dir(entry))
        or is_complete(resource_path(_cache_name(entry)))
    )


def held_out(source: object) -> str | None:
    """Name the best split to test on after fitting on ``source``, if there is one to be had.

    A corpus that lies under ``SYMSS_DATA_DIR`` is taken as it is, with no download to complete it.
    """
    if not is_corpus_name(source):
        return None
    name, fitted = _resolve(str(source))
    splits = CORPORA[name].splits
    is_local = _in_data_dir(splits[fitted]) is not None
    for split in reversed(splits):
        if split == fitted:
            break
        if is_local and not is_at_hand(f"{name}:{split}"):
            continue
        try:
            return locate(f"{name}:{split}")[0]
        except ResourceError:
            continue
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


def _in_data_dir(split: Split) -> Path | None:
    folder = os.environ.get("SYMSS_DATA_DIR")
    paths = [Path(folder).expanduser() / path for path in split.paths] if folder else []
    return next((path for path in paths if path.is_file()), None)


def _cache_name(split: Split) -> str:
    return f"corpus-{split.sha256[:12]}"


def _fetch(label: str, split: Split) -> Path:
    remedy = f"Put the file at {split.paths[0]} in a folder, and set SYMSS_DATA_DIR to that folder."
    if not split.url:
        raise ResourceError(f"{label} was not found, and has no download address. {remedy}")

    def build(folder: Path) -> None:
        try:
            _download(split, folder)
        except (OSError, ValueError) as error:
            cause = "its checksum is wrong" if type(error) is ValueError else type(error).__name__
            raise ResourceError(
                f"Cannot download {label} from {split.url} ({cause}). {remedy}"
            ) from error

    folder = ensure(_cache_name(split), build)
    names = [Path(path).name for path in split.paths]
    found = next((path for name in names for path in folder.rglob(name)), None)
    if found is None:
        raise ResourceError(f"The download of {label} does not hold {names[0]}. {remedy}")
    return found


def _download(split: Split, folder: Path) -> None:
    import pooch

    name = split.url.rpartition("/")[2]
    unpack = {".zip": pooch.Unzip(), ".gz": pooch.Untar()}.get(Path(name).suffix)
    # Pooch announces each attempt; a failed one should cost the user one line, ours.
    logger = pooch.get_logger()
    was_disabled, logger.disabled = logger.disabled, True
    try:
        downloader = pooch.HTTPDownloader(progressbar=True, timeout=_TIMEOUT_SECONDS)
        pooch.retrieve(split.url, f"sha256:{split.sha256}", name, folder, unpack, downloader)
    finally:
        logger.disabled = was_disabled
