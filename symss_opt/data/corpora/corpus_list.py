"""The corpora that go by name: their files, addresses and checksums."""

import os
from dataclasses import dataclass
from typing import NamedTuple

from symss_opt._names import DEFAULT_LANGUAGE

_HUB = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
_SENTEVAL = "https://dl.fbaipublicfiles.com/senteval/senteval_data"
_GLUE = f"{_HUB}/datasets/nyu-mll/glue/resolve/bcdcba79d07bc864c1c254ccfcedcce55bcc9a8c/mrpc"
_PAWS = (
    f"{_HUB}/datasets/google-research-datasets/paws/resolve/"
    "161ece9501cf0a11f3e48bd356eaa82de46d6a09/labeled_final"
)
_STSB = (
    "https://raw.githubusercontent.com/PhilipMay/stsb-multi-mt/"
    "30de0dec4ee199b7f42351d3f1a0b19592955385/data"
)
_SICK = "https://alt.qcri.org/semeval2014/task1/data/uploads"

_SHA256 = {
    "mrpc train": "60a9b09084528f0673eedee2b69cb941920f0b8cd0eeccefc464a98768457f89",
    "mrpc test": "a04e271090879aaba6423d65b94950c089298587d9c084bf9cd7439bd785f784",
    "glue train": "61fd41301e0e244b0420c4350a170c8e7cf64740335fc875a4af2d79af0df0af",
    "glue validation": "33c007dbf5bfa8463d87a13e6226df8c0fcf2596c2cd39d0f3bb79754e00f50f",
    "glue test": "a623ed1cbdf445b11f8e249acbf649d7d3a5ee58c918554c40cbd8307e488693",
    "stsb train": "e1e84fec60bbb598735552f54a35f4949904a484750fd2cb11e2720e49f63da6",
    "stsb dev": "d29586e96558c4eb52cf5ea5d14e9c24d3bf0e44f111b017caba43a5adc33226",
    "stsb test": "11523b625219e94e9ca05d2816b5f02cac1614c5894fe657376fa0806378d053",
    "stsb-es train": "c0b1e809c1d5e51f95e90753656a371a5c92fff9f459ba01be20ce23f3ecc8b4",
    "stsb-es dev": "7afece0711add2fb35bc65874bdf0fbbacbd5c784ebb3b926f4099f3989317d4",
    "stsb-es test": "2b6f60e63f19806436cdfd8fe314f91144f97e403d1d50f20ff9ffcb323d5b2f",
    "sick train": "097295b8ad526d80cefc7a56444424d7f39020729e589618b4d40bb654195e1a",
    "sick trial": "8a81f25e2807f64a9419218cf4bca1eca86f2b74de03b1311cad6e3262a15e94",
    "sick test": "8a44227bb1f9d7249c0ac10cac54c5a6cc579195982b7f33fb0e3ebf5226b594",
    "paws train": "8dc9ad3e5f30ad9a86b290fe236d528ef23a5751fec9a35d99cbacf68ba277cf",
    "paws validation": "7760d829453764ba342a6f562809a8ed21c2c3eec3fd9ffa544089f145d42f6d",
    "paws test": "ae342ff12bb84b84b95f468abf5db6cb7c7bd578271299fe9c99be75b8132f4d",
}


class Address(NamedTuple):
    """A published file."""

    url: str
    sha256: str


@dataclass(frozen=True)
class CorpusFile:
    """Where one split may lie under ``SYMSS_DATA_DIR``, and where it is published."""

    paths: tuple[str, ...]
    #: Tried in order. Each is one file, or several Parquet files that are joined.
    sources: tuple[tuple[Address, ...], ...] = ()


@dataclass(frozen=True)
class Corpus:
    """A corpus's splits: first those to fit on, last the best one to test on."""

    splits: dict[str, CorpusFile]
    #: The splits that the bare name may stand for, best first.
    defaults: tuple[str, ...] = ("train",)
    bundled: bool = False
    language: str = DEFAULT_LANGUAGE
    #: The corpus that this one translates, row for row.
    original: str | None = None


def _on_hub(corpus: str, folder: str, *splits: str) -> tuple[Address, ...]:
    return tuple(
        Address(f"{folder}/{split}-00000-of-00001.parquet", _SHA256[f"{corpus} {split}"])
        for split in splits
    )


def _mrpc(split: str, *glue_splits: str) -> CorpusFile:
    file = f"msr_paraphrase_{split}.txt"
    first = Address(f"{_SENTEVAL}/{file}", _SHA256[f"mrpc {split}"])
    paths = f"mrpc/{file}", f"mrpc/glue-tokenised/{file}"
    return CorpusFile(paths, ((first,), _on_hub("glue", _GLUE, *glue_splits)))


def _stsb(split: str) -> CorpusFile:
    address = Address(f"{_STSB}/stsb-en-{split}.csv", _SHA256[f"stsb {split}"])
    return CorpusFile((f"stsb/sts-{split}.csv", f"stsb-csv/stsb-en-{split}.csv"), ((address,),))


def _spanish_stsb(split: str) -> CorpusFile:
    address = Address(f"{_STSB}/stsb-es-{split}.csv", _SHA256[f"stsb-es {split}"])
    return CorpusFile((f"stsb-es/stsb-es-{split}.csv",), ((address,),))


def _sick(split: str) -> CorpusFile:
    stem = split.replace("test", "test_annotated")
    address = Address(f"{_SICK}/sick_{stem}.zip", _SHA256[f"sick {split}"])
    return CorpusFile((f"sick/SICK_{stem}.txt",), ((address,),))


def _paws(split: str) -> CorpusFile:
    source = _on_hub("paws", _PAWS, split.replace("dev", "validation"))
    return CorpusFile((f"paws-wiki/{split}.tsv",), (source,))


def _single(path: str, bundled: bool = False) -> Corpus:
    return Corpus({"all": CorpusFile((path,))}, ("all",), bundled)


CORPORA = {
    "mrpc": Corpus({"train": _mrpc("train", "train", "validation"), "test": _mrpc("test", "test")}),
    "stsb": Corpus({split: _stsb(split) for split in ("train", "dev", "test")}),
    "stsb-es": Corpus(
        {split: _spanish_stsb(split) for split in ("train", "dev", "test")},
        language="es",
        original="stsb",
    ),
    "sick": Corpus({split: _sick(split) for split in ("train", "trial", "test")}),
    "paws": Corpus({split: _paws(split) for split in ("train", "dev", "test")}, ("train", "dev")),
    "sts3k": _single("sts3k/sts3k-half.tsv"),
    "experiment2": _single("experiment2.tsv", bundled=True),
    "sample": _single("sample.tsv", bundled=True),
}
