"""Run a cross-encoder on torch: where, in which precision, and in which batches."""

import os
from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import cache
from itertools import chain
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np

from symss_opt._errors import ResourceError, import_extra, unknown_name
from symss_opt.data.text import Pair

_PRECISIONS = ("float32", "bfloat16")
#: Tokens in a batch, with the padding. A larger one falls out of a processor's cache.
_BATCH_TOKENS, _GPU_BATCH_TOKENS = 768, 16_384
_REACH_STEP = 16
#: A folder is data: nothing is fetched for it, and no code in it runs.
_SAFELY = {"local_files_only": True, "trust_remote_code": False}
_TOKENIZING = Lock()


@cache
def device() -> str:
    """Name the GPU if there is one, and else the processor."""
    torch = import_extra("torch", "judge")
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def precision() -> str:
    """Choose bfloat16 where the processor has instructions for it, unless the user has chosen."""
    if chosen := os.environ.get("SYMSS_JUDGE_PRECISION"):
        if chosen not in _PRECISIONS:
            raise unknown_name("SYMSS_JUDGE_PRECISION setting", chosen, _PRECISIONS)
        return chosen
    # torch's public test is also true of processors that only emulate it, more slowly than float32.
    has_instructions = getattr(
        import_extra("torch", "judge").cpu, "_is_avx512_bf16_supported", bool
    )
    return "bfloat16" if device() == "cpu" and has_instructions() else "float32"


def read_tokenizer(folder: Path) -> Any:
    """Load a model's tokenizer."""
    return import_extra("transformers", "judge").AutoTokenizer.from_pretrained(folder, **_SAFELY)


def tokenized(tokenizer: Any, pairs: Sequence[Pair]) -> Any:
    """Tokenize pairs of passages, cutting nothing off."""
    premises, hypotheses = map(list, zip(*pairs, strict=True))
    # Each call rewrites the tokenizer's settings, so threads take turns.
    with _TOKENIZING:
        return tokenizer(premises, hypotheses, truncation=False, verbose=False)


class Network:
    """A cross-encoder in memory. One serves all the threads of a process."""

    def __init__(self, folder: Path, tokenizer: Any, precision: str) -> None:
        self._torch = import_extra("torch", "judge")
        self._tokenizer = tokenizer
        self._model = _read_model(folder).to(device(), getattr(self._torch, precision)).eval()
        self._by_reach: dict[int, Any] = {}

    def predict(self, pairs: Sequence[Pair]) -> np.ndarray:
        """Return each pair's logits; of a model with one output, its sigmoid."""
        inputs = tokenized(self._tokenizer, pairs)
        lengths = list(map(len, inputs["input_ids"]))
        outputs = np.empty((len(pairs), self._model.config.num_labels), np.float32)
        for rows in _batches(lengths):
            width = lengths[rows[-1]]
            batch = {name: self._padded(name, inputs[name], rows, width) for name in inputs}
            with self._torch.inference_mode():
                logits = self._for_width(width)(**batch).logits.float().cpu()
            outputs[rows] = (logits.sigmoid() if logits.shape[1] == 1 else logits).numpy()
        return outputs

    def _padded(self, name: str, values: list[list[int]], rows: list[int], width: int) -> Any:
        filler = self._tokenizer.pad_token_id if name == "input_ids" else 0
        padded = [values[row] + [filler] * (width - len(values[row])) for row in rows]
        return self._torch.tensor(padded, device=device())

    def _for_width(self, width: int) -> Any:
        reach = -(-width // _REACH_STEP) * _REACH_STEP
        if reach not in self._by_reach:
            self._by_reach[reach] = _within_reach(self._model, reach)
        return self._by_reach[reach]


def _read_model(folder: Path) -> Any:
    transformers = import_extra("transformers", "judge")
    logging = transformers.utils.logging
    had_bars = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        model, report = transformers.AutoModelForSequenceClassification.from_pretrained(
            folder, use_safetensors=True, output_loading_info=True, **_SAFELY
        )
    finally:
        if had_bars:
            logging.enable_progress_bar()
    if missing := sorted(report["missing_keys"]):
        # transformers would fill them with random numbers.
        raise ResourceError(
            f"The model in {folder} is no trained cross-encoder: it has no {missing[0]}."
        )
    return model


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    """Group the rows by length, the longest of each batch last."""
    budget = _BATCH_TOKENS if device() == "cpu" else _GPU_BATCH_TOKENS
    batch: list[int] = []
    for row in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[row] > budget:
            yield batch
            batch = []
        batch.append(row)
    yield batch


def _within_reach(model: Any, reach: int) -> Any:
    """Give a DeBERTa that knows only the distances below ``reach``, and shares the weights.

    Each of its layers scores every token against 512 distances, of which a pair of sentences uses
    a fifth. Leaving the others out changes no logit, and saves up to half of the time.
    """
    if model.config.model_type != "deberta-v2":
        return model
    span = getattr(model.base_model.encoder.layer[0].attention.self, "pos_ebd_size", 0)
    if reach >= span:
        return model
    tensors = chain(model.parameters(), model.buffers())
    narrow = deepcopy(model, {id(tensor): tensor for tensor in tensors})
    encoder = narrow.base_model.encoder
    distances = encoder.rel_embeddings.weight.detach()[span - reach : span + reach]
    encoder.rel_embeddings = type(encoder.rel_embeddings).from_pretrained(distances)
    for layer in encoder.layer:
        layer.attention.self.pos_ebd_size = reach
    return narrow
