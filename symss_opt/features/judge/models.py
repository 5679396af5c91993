"""From the ``judge`` setting to judges that are checked and ready to be asked."""

import json
import os
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from symss_opt._errors import ResourceError, import_extra
from symss_opt._lazy import loaded_once
from symss_opt._names import DEFAULT_LANGUAGE
from symss_opt.data.text import Pair
from symss_opt.features.fingerprints import check_fingerprint
from symss_opt.features.jobs import SHORT_FLOAT, BatchJob, packed
from symss_opt.features.judge import network
from symss_opt.languages import CODES, load_language
from symss_opt.resources.hub import short_name
from symss_opt.resources.judge_model import JUDGES, judge_files
from symss_opt.resources.store import file_digest, load_resource

_LABELS = {"entailment", "contradiction", "neutral", "not_entailment", "non_entailment"}
#: In characters: a worker takes some ten seconds to import torch and load the model.
_WORTH_JUDGING = 600_000
#: No tokenizer adds more marks of its own to a pair than this.
_MARKS = 8
#: For a model that states no limit. Attention takes memory by the square of the length.
_MOST_TOKENS = 4096


class Judge(ABC):
    """A cross-encoder whose labels are known.

    Attributes
    ----------
    name : str
    labels : list of str
        What each output means, in lower case.
    memory : dict or None
        If it is given one, the outputs for every pair that it was asked about.
    """

    memory: dict[Pair, bytes] | None = None

    def __init__(
        self, name: str, id2label: Mapping[Any, str] | list[str], most_tokens: int | None
    ) -> None:
        self.name, self._most_tokens = name, most_tokens
        by_number = id2label if isinstance(id2label, Mapping) else dict(enumerate(id2label))
        given = [str(by_number[key]) for key in sorted(by_number, key=int)]
        self.labels = [label.lower() for label in given]
        if len(given) != 1 and not (self.knows_entailment and _LABELS.issuperset(self.labels)):
            raise ValueError(
                f"The judge {name} has the labels {', '.join(given[:5])}, which are not those of "
                "entailment. A judge has one output, or the labels entailment, neutral and "
                "contradiction. If this one's are only unnamed, name them in its id2label."
            )

    @property
    def knows_entailment(self) -> bool:
        """Whether it is an entailment model, and not one with a single output."""
        return len(self.labels) > 1 and "entailment" in self.labels

    def fits(self, pair: Pair, share: float = 1) -> bool:
        """Say whether a pair is within the model's length limit, or within a share of it."""
        if self._most_tokens is None:
            return True
        limit = share * self._most_tokens
        # A token covers a byte at least, so short pairs need no tokenizer.
        n_bytes = len(unicodedata.normalize("NFKD", "".join(pair)).encode())
        if n_bytes + _MARKS <= limit:
            return True
        return len(network.tokenized(self._tokenizer(), [pair])["input_ids"][0]) <= limit

    @property
    @abstractmethod
    def signature(self) -> str | None:
        """What identifies the model in a profile."""

    @property
    @abstractmethod
    def job(self) -> BatchJob:
        """The job that gives the model's outputs for pairs that fit."""

    @abstractmethod
    def _tokenizer(self) -> Any: ...


class NamedJudge(Judge):
    """A model in a folder, which is downloaded on first use."""

    def __init__(self, name: str) -> None:
        for module in ("torch", "transformers"):
            # Importing them takes seconds, and a run from the cache has no use for transformers.
            if not find_spec(module):
                import_extra(module, "judge")
        self.folder = JUDGES.folder(name)
        config, tokenizer = (_read(self.folder / f"{n}config.json") for n in ("", "tokenizer_"))
        # Some models count two positions that no token can have.
        positions = config.get("max_position_embeddings", _MOST_TOKENS) - 2
        most_tokens = min(tokenizer.get("model_max_length") or _MOST_TOKENS, positions)
        labels = config.get("id2label") or {0: "LABEL_0", 1: "LABEL_1"}
        super().__init__(name, labels, min(most_tokens, _MOST_TOKENS))

    @property
    def digest(self) -> str:
        """A hash of the weights, the configuration and the tokenizer."""
        return sha256(" ".join(map(file_digest, judge_files(self.folder))).encode()).hexdigest()[
            :12
        ]

    @property
    def signature(self) -> str:
        """The name, the digest, and the precision in which it runs here."""
        return f"{short_name(self.name)} sha256:{self.digest} {network.precision()}"

    @property
    def job(self) -> BatchJob:
        """The job. No code is in its fingerprint, as only the model decides its outputs."""
        digest, precision = self.digest, network.precision()
        arguments, fingerprint = (self.name, digest, precision), f"{digest} {precision}"
        job = BatchJob(
            "Judging", _judge_chunk, arguments, "judgements", fingerprint, _WORTH_JUDGING, 2
        )
        return job._replace(has_gpu=network.device() != "cpu")

    @property
    def languages(self) -> list[str]:
        """The languages that the model's card lists, if it has one."""
        hub = import_extra("huggingface_hub", "judge")
        with suppress(Exception):  # A card is free text, and says nothing if it cannot be read.
            listed = hub.metadata_load(self.folder / "README.md")["language"]
            return [str(code) for code in ([listed] if isinstance(listed, str) else listed)]
        return []

    def _tokenizer(self) -> Any:
        return _load_tokenizer(self.name, self.digest)


class CustomJudge(Judge):
    """A user's object with ``predict``, such as a ``CrossEncoder`` of sentence-transformers."""

    def __init__(self, model: Any) -> None:
        self._model = model
        inner = getattr(model, "model", None)
        holders = model, getattr(model, "config", None), getattr(inner, "config", None)
        labels = next(filter(None, (getattr(it, "id2label", None) for it in holders)), None)
        most_tokens = None
        if tokenizer := getattr(model, "tokenizer", None):
            names = "max_seq_length", "max_length"
            most_tokens = next(filter(None, (getattr(model, name, None) for name in names)), None)
            most_tokens = most_tokens or getattr(tokenizer, "model_max_length", None)
        super().__init__(type(model).__name__, labels or {0: "similarity"}, most_tokens)

    @property
    def signature(self) -> str | None:
        """The object's own ``signature``, if it has one."""
        signature = getattr(self._model, "signature", None)
        return signature if isinstance(signature, str) else None

    @property
    def job(self) -> BatchJob:
        """The job, which stays in this process."""
        fingerprint = self.signature and f"own {self.signature} {self.labels}"
        return BatchJob("Judging", self._predict, (), "judgements", fingerprint, None, 2)

    def _predict(self, pairs: list[Pair]) -> dict[Pair, bytes]:
        outputs = np.asarray(self._model.predict(pairs), dtype=float)
        shape, width = outputs.shape, len(self.labels)
        outputs = outputs[:, None] if outputs.ndim == 1 else outputs
        if outputs.shape != (len(pairs), width):
            raise ValueError(
                f"The judge {self.name} must return {width} number(s) for each pair; for "
                f"{len(pairs)} pairs it returned an array of shape {shape}. An entailment model "
                "names its outputs in an id2label, such as {0: 'entailment', 1: 'contradiction'}."
            )
        are_shares = ((outputs >= 0) & (outputs <= 1)).all(axis=1)
        if not np.isfinite(outputs).all() or (width == 1 and not are_shares.all()):
            raise ValueError(
                f"The judge {self.name} must return finite numbers, and from 0 to 1 if it has one "
                f"output; it returned some from {outputs.min():g} to {outputs.max():g}."
            )
        if width > 1:
            # Probabilities become logits again, so that they are softened like any others.
            are_shares &= np.isclose(outputs.sum(axis=1), 1, atol=0.01)
            outputs[are_shares] = np.log(outputs[are_shares].clip(1e-12))
        return packed(pairs, outputs, SHORT_FLOAT)

    def _tokenizer(self) -> Any:
        return self._model.tokenizer


def judge_setting(judge: Any, language: str) -> Any:
    """Check what needs no model; return None, one name or object, or a tuple of several."""
    given = tuple(os.fspath(it) if isinstance(it, os.PathLike) else it for it in each_judge(judge))
    for one in given:
        if one == "" or not (isinstance(one, str | Judge) or callable(getattr(one, "predict", 0))):
            raise TypeError(
                f"judge must be {JUDGES.alias!r}, a model's name or folder, an object with "
                f"predict(pairs), or a list of these; not {one!r}."
            )
        if isinstance(one, str) and one.partition("@")[0] in (JUDGES.alias, JUDGES.repository):
            _check_language(one, [DEFAULT_LANGUAGE], language)
    return given if len(given) > 1 else next(iter(given), None)


def each_judge(judge: Any) -> tuple[Any, ...]:
    """List the names and objects in a setting."""
    return () if judge is None else tuple(judge) if isinstance(judge, list | tuple) else (judge,)


def check_judge(judge: Any, language: str) -> list[Judge]:
    """Fetch and check the judges of a setting, without loading any into memory.

    Raises
    ------
    ImportError
        If the ``judge`` extra is missing.
    ValueError, OSError
        If a model is unknown, has labels that are not entailment's, or lacks the language.
    """
    return [_checked(one, language) for one in each_judge(judge_setting(judge, language))]


def remembering(judge: Any, language: str) -> tuple[Judge, ...] | None:
    """Turn a setting into one whose judges are asked about no pair twice."""
    judges = tuple(check_judge(judge, language))
    for one in judges:
        one.memory = {}
    return judges or None


def _checked(judge: Any, language: str) -> Judge:
    if not isinstance(judge, str):
        return judge if isinstance(judge, Judge) else CustomJudge(judge)
    named = NamedJudge(judge)
    if judge != JUDGES.alias:
        _check_language(judge, named.languages, language)
    return named


def _check_language(name: str, known: Sequence[str], language: str) -> None:
    if known and {language, "multilingual"}.isdisjoint(code.partition("-")[0] for code in known):
        names = [load_language(code).name if code in CODES else code for code in known[:8]]
        raise ValueError(
            f"The judge {name!r} cannot read {load_language(language).name}: it was trained on "
            f"{', '.join(names)} only. Name a cross-encoder for that language, or use no judge."
        )


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else {}
    except (ValueError, TypeError) as error:
        raise ResourceError(f"The judge's {path} is damaged. Replace that folder.") from error


@loaded_once
def _load_tokenizer(name: str, _digest: str) -> Any:
    return load_resource("the judge", JUDGES.folder(name), network.read_tokenizer)


@loaded_once
def _load_network(name: str, digest: str, precision: str) -> network.Network:
    def load(folder: Path) -> network.Network:
        return network.Network(folder, _load_tokenizer(name, digest), precision)

    return load_resource("the judge", JUDGES.folder(name), load)


def _judge_chunk(pairs: list[Pair], name: str, digest: str, precision: str) -> dict[Pair, bytes]:
    check_fingerprint(NamedJudge(name).digest, digest)
    return packed(pairs, _load_network(name, digest, precision).predict(pairs), SHORT_FLOAT)
