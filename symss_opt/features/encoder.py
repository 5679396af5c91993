"""Load an optional sentence encoder, and turn texts into vectors with it."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from symss_opt._errors import import_extra
from symss_opt._lazy import loaded_once
from symss_opt.features import pooling
from symss_opt.features.encoder_input import EncoderInput
from symss_opt.resources.encoder_model import encoder_folder, model_files
from symss_opt.resources.hub import short_name
from symss_opt.resources.store import file_digest, load_resource

_BATCH_TOKENS = 2048
#: How many vectors a named encoder remembers: 50 MB of MiniLM's.
_REMEMBERED = 2**15


class Encoder(Protocol):
    """Anything that turns texts into vectors, such as a ``SentenceTransformer``."""

    def encode(self, texts: list[str]) -> Any:
        """Return one vector for each text."""


class OnnxEncoder:
    """A transformer exported to ONNX, with its tokenizer, run without torch."""

    def __init__(self, folder: Path) -> None:
        runtime = import_extra("onnxruntime", "encoder")
        tokenizers = import_extra("tokenizers", "encoder")
        if os.environ["ORT_DISABLE_TELEMETRY"] == "1":
            # Some builds for Windows ignore the variable, as does one that was imported before it.
            runtime.disable_telemetry_events()
        options = runtime.SessionOptions()
        options.intra_op_num_threads = _n_threads()
        self._tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._input = EncoderInput.read(folder)
        self._n_unpooled = self._input.n_unpooled(self._tokenizer)
        self._session = runtime.InferenceSession(
            model_files(folder)[0], options, providers=["CPUExecutionProvider"]
        )
        outputs = self._session.get_outputs()
        # An export may hold the pooling, and all that follows it, in its own graph.
        # That one cannot leave out a prompt.
        pooled = [o for o in outputs if o.name == "sentence_embedding" and not self._n_unpooled]
        self._output = (pooled or outputs)[0]
        self._steps = pooling.read_steps(folder)
        if len(self._output.shape) != 2:
            pooling.check_steps(self._steps, folder)
        self._known: dict[str, np.ndarray] = {}

    def encode(self, texts: list[str]) -> np.ndarray:
        """Return the pooled vector of each text."""
        return self._first_windows(texts, partial(self._input.windows, self._tokenizer))

    def encode_whole(self, texts: list[str]) -> np.ndarray:
        """Encode as `encode` does, but give a longer text the mean of all its windows."""
        cut = {text: self._input.windows(self._tokenizer, text) for text in texts}
        long = {text: parts for text, parts in cut.items() if len(parts) > 1}
        short = [text for text in texts if text not in long]
        vectors = dict(zip(short, self._first_windows(short, cut.__getitem__), strict=True))
        # Texts with one opening share their first windows.
        windows = list(dict.fromkeys(chain.from_iterable(long.values())))
        pooled = dict(zip(windows, self._encode(windows), strict=True))
        for text, parts in long.items():
            vectors[text] = np.average([pooled[ids] for ids in parts], 0, list(map(len, parts)))
        return np.array([vectors[text] for text in texts])

    def _first_windows(
        self, texts: list[str], windows: Callable[[str], list[tuple[int, ...]]]
    ) -> np.ndarray:
        if len(self._known) > _REMEMBERED:
            self._known = {}
        known = self._known
        new = [text for text in texts if text not in known]
        known |= zip(new, self._encode([windows(text)[0] for text in new]), strict=True)
        return np.array([known[text] for text in texts])

    def _encode(self, ids: Sequence[Sequence[int]]) -> np.ndarray:
        # Batches of one length need no padding, so no vector depends on its neighbours.
        by_length = defaultdict(list)
        for row, tokens in enumerate(ids):
            by_length[len(tokens)].append(row)
        vectors: dict[int, np.ndarray] = {}
        for length, rows in by_length.items():
            size = max(1, _BATCH_TOKENS // max(length, 1))
            for start in range(0, len(rows), size):
                batch = rows[start : start + size]
                pooled = self._run(np.array([ids[row] for row in batch], dtype=np.int64))
                vectors.update(zip(batch, pooled, strict=True))
        return np.array([vectors[row] for row in range(len(ids))])

    def _run(self, ids: np.ndarray) -> np.ndarray:
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.indices(ids.shape, dtype=np.int64)[1],
        }
        names = {node.name for node in self._session.get_inputs()}
        wanted = {name: value for name, value in inputs.items() if name in names}
        (states,) = self._session.run([self._output.name], wanted)
        return states if states.ndim == 2 else pooling.pool(states, self._steps, self._n_unpooled)


def _n_threads() -> int:
    """Follow OpenMP's variable, which joblib sets in its workers; 0 is every core."""
    # It may list a number for each level of nesting.
    outermost = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return int(outermost) if outermost.isdecimal() else 0


@loaded_once
def _load(name: str, _version: str) -> OnnxEncoder:
    return load_resource("the encoder", encoder_folder(name), OnnxEncoder)


def load_encoder(spec: Any) -> Encoder:
    """Return the encoder that ``spec`` names, or ``spec`` itself if it already is one."""
    if version := encoder_version(spec):
        return _load(os.fspath(spec), version)
    if not callable(getattr(spec, "encode", None)):
        raise TypeError(
            "encoder must be 'minilm', a model's name or folder, or an object with "
            f"encode(list_of_texts); got {type(spec).__name__}."
        )
    return spec


def encoder_signature(spec: Any) -> str | None:
    """Identify a named encoder by its weights and settings; a user's object has no identity."""
    if not isinstance(spec, str | os.PathLike):
        return None
    folder = encoder_folder(os.fspath(spec))
    digests = "+".join(file_digest(path)[:12] for path in model_files(folder))
    steps = "+".join(pooling.read_steps(folder))
    pooled = f"{short_name(os.fspath(spec))} sha256:{digests} {steps}".removesuffix(" mean")
    return " ".join([pooled, *EncoderInput.read(folder).marks])


def encoder_version(spec: Any) -> str | None:
    """Name all that decides a named encoder's vectors."""
    if (signature := encoder_signature(spec)) is None:
        return None
    return f"{signature} {file_digest(encoder_folder(os.fspath(spec)) / 'tokenizer.json')[:12]}"


def normalised_vectors(encoder: Encoder, texts: list[str], whole: bool = False) -> np.ndarray:
    """Return a vector of length 1 for each text; with ``whole``, ours cuts no text short."""
    if not texts:
        return np.empty((0, 0))
    encode = encoder.encode_whole if whole and isinstance(encoder, OnnxEncoder) else encoder.encode
    vectors = np.asarray(encode(texts), dtype=float)
    if vectors.ndim != 2 or len(vectors) != len(texts) or not np.isfinite(vectors).all():
        raise ValueError(
            f"The encoder must return one finite vector for each text; for {len(texts)} texts "
            f"it returned an array of shape {vectors.shape}, or one with NaN or infinity."
        )
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-300)
