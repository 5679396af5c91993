"""Load an optional sentence encoder, and turn texts into vectors with it."""

import hashlib
import json
import os
from collections import defaultdict
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from symss_opt._errors import ResourceError, import_extra
from symss_opt.resources.encoder_model import encoder_folder, model_file

_BATCH_TOKENS = 2048
_MAX_TOKENS = 256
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
        options = runtime.SessionOptions()
        # joblib sets this in its workers, which would otherwise each claim every core.
        options.intra_op_num_threads = int(os.environ.get("OMP_NUM_THREADS", "0"))
        try:
            self._tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._session = runtime.InferenceSession(
                model_file(folder), options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # Both libraries raise bare Exceptions.
            raise ResourceError(f"Cannot load the encoder in {folder}: {error}") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)
        self._known: dict[str, np.ndarray] = {}
        pooling = folder / "1_Pooling" / "config.json"
        self._first_token = pooling.exists() and json.loads(pooling.read_bytes()).get(
            "pooling_mode_cls_token", False
        )

    def encode(self, texts: list[str]) -> np.ndarray:
        """Return the pooled vector of each text."""
        if len(self._known) > _REMEMBERED:
            self._known = {}
        known = self._known
        new = [text for text in texts if text not in known]
        known |= zip(new, self._encode(new), strict=True)
        return np.array([known[text] for text in texts])

    def _encode(self, texts: list[str]) -> np.ndarray:
        ids = [self._tokenizer.encode(text).ids for text in texts]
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
        return np.array([vectors[row] for row in range(len(texts))])

    def _run(self, ids: np.ndarray) -> np.ndarray:
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        wanted = {node.name for node in self._session.get_inputs()}
        states = self._session.run(None, {k: v for k, v in inputs.items() if k in wanted})[0]
        if states.ndim == 2:
            return states
        return states[:, 0] if self._first_token else states.mean(axis=1)


@lru_cache(maxsize=2)
def _load(folder: Path) -> OnnxEncoder:
    return OnnxEncoder(folder)


@lru_cache(maxsize=8)
def _digest(path: Path, _modified: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:12]


def load_encoder(spec: Any) -> Encoder:
    """Return the encoder that ``spec`` names, or ``spec`` itself if it already is one."""
    if isinstance(spec, str | os.PathLike):
        return _load(encoder_folder(os.fspath(spec)))
    if not callable(getattr(spec, "encode", None)):
        raise TypeError(
            "encoder must be 'minilm', a model's name or folder, or an object with "
            f"encode(list_of_texts); got {type(spec).__name__}."
        )
    return spec


def encoder_signature(spec: Any) -> str | None:
    """Identify a named encoder by its weights; a user's object has no lasting identity."""
    if not isinstance(spec, str | os.PathLike):
        return None
    model = model_file(encoder_folder(os.fspath(spec)))
    return f"{Path(spec).name} sha256:{_digest(model, model.stat().st_mtime_ns)}"


def unit_vectors(encoder: Encoder, texts: list[str]) -> np.ndarray:
    """Return a vector of length 1 for each text."""
    if not texts:
        return np.empty((0, 0))
    vectors = np.asarray(encoder.encode(texts), dtype=float)
    if vectors.ndim != 2 or len(vectors) != len(texts) or not np.isfinite(vectors).all():
        raise ValueError(
            f"The encoder must return one finite vector for each text; for {len(texts)} texts "
            f"it returned an array of shape {vectors.shape}, or one with NaN or infinity."
        )
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-300)
