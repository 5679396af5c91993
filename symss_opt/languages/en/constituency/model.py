"""`benepar.Parser`, kept from the inputs and the surroundings in which it fails."""

from __future__ import annotations

import logging
import pickle
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from symss_opt._errors import ResourceError, import_extra
from symss_opt.resources.benepar_model import DEFAULT_MODEL, WEIGHTS, model_path
from symss_opt.resources.store import load_resource

if TYPE_CHECKING:
    from nltk import Tree

# The chart's memory grows with the square of the length, and its time with the cube.
_MAX_WORDS = 100
_MAX_CHART_CELLS = 20_000
# benepar's limit of 512 includes up to three tokens of its own.
_MAX_SUBWORDS = 500
_MAX_LETTERS = 40
_BATCH_SENTENCES = 64
#: How much a cut after each mark is preferred to one between any two words.
_CUTS = {";": 3, ":": 3, "--": 2, "—": 2, ",": 1}


class Leaf(NamedTuple):
    """A word to parse."""

    text: str
    space_after: bool


def _is_not_padding_advice(record: logging.LogRecord) -> bool:
    return "with a fast tokenizer" not in str(record.msg)


@contextmanager
def _benepar_conditions() -> Iterator[None]:
    import torch

    # Decoding takes a gradient, so it fails within a caller's inference mode.
    with torch.inference_mode(False), warnings.catch_warnings():
        warnings.filterwarnings("ignore", message=".*arg_constraints")
        yield


class ChartModel:
    """Parses sentences of any length and any characters."""

    def __init__(self, model: str | Path) -> None:
        self._benepar = import_extra("benepar", "benepar")
        if int(version("transformers").partition(".")[0]) >= 5:
            raise ImportError(
                f"benepar does not run on transformers {version('transformers')}. "
                'Run: pip install "transformers<5"'
            )
        config = load_resource("the benepar model", model_path(str(model)), self._load)
        if not (config["hparams"]["predict_tags"] and "VBZ" in config["tag_vocab"]):
            raise ValueError(
                f"The benepar model {model} does not predict Penn Treebank tags, which the "
                f"role rules need. Use an English model such as {DEFAULT_MODEL}."
            )

    def _load(self, folder: Path) -> dict[str, Any]:
        import torch
        from transformers import AutoConfig, AutoTokenizer

        logging.getLogger("transformers.tokenization_utils_base").addFilter(_is_not_padding_advice)
        try:
            # benepar leaves the choice of unpickler to torch's default, which can be overridden.
            weights = torch.load(folder / WEIGHTS, map_location="cpu", weights_only=True)
        except pickle.UnpicklingError as error:
            raise ResourceError(
                f"{folder / WEIGHTS} is damaged or holds more than tensors, so it is not loaded. "
                "Fetch the model again, or save its state_dict() alone."
            ) from error
        config = AutoConfig.from_pretrained(folder, trust_remote_code=False).benepar
        self._tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        with _benepar_conditions():
            self._parser = _parser(folder, config, weights)
        return config

    def parse(self, sentences: Sequence[Sequence[Leaf]]) -> list[list[Tree]]:
        """Give each sentence its tree, or the trees of its parts if it is too long for one."""
        split = [list(self._parts(self._legible(leaves))) for leaves in sentences]
        parts = [part for sentence in split for part in sentence]
        trees: dict[int, Tree] = {}
        with _benepar_conditions():
            for batch in _batches([len(part) for part in parts]):
                inputs = [
                    self._benepar.InputSentence(*map(list, zip(*parts[i], strict=True)))
                    for i in batch
                ]
                trees.update(zip(batch, self._parser.parse_sents(inputs), strict=True))
        ordered = (trees[i] for i in range(len(parts)))
        return [list(islice(ordered, len(sentence))) for sentence in split]

    def _legible(self, leaves: Sequence[Leaf]) -> list[Leaf]:
        """Shorten huge words, and replace those in which the encoder would see nothing."""
        texts = [leaf.text[:_MAX_LETTERS] for leaf in leaves]
        texts = [text if self._is_visible(text) else "_" for text in texts]
        # Without a space, the encoder may merge a mark or a symbol into the word before it.
        return [
            Leaf(text, leaf.space_after or not following.isascii())
            for leaf, text, following in zip(leaves, texts, [*texts[1:], ""], strict=False)
        ]

    def _is_visible(self, text: str) -> bool:
        if text.isascii() and text.isalnum():
            return True
        subwords = self._tokenizer.tokenize(text)
        return bool(self._tokenizer.convert_tokens_to_string(subwords).strip())

    def _parts(self, leaves: list[Leaf]) -> Iterator[list[Leaf]]:
        """Cut a sentence at its strongest punctuation near the middle, until every part fits."""
        if self._fits(leaves):
            yield from [leaves] if leaves else []
            return
        middle = len(leaves) // 2
        cut = max(
            range(middle - middle // 2, middle + middle // 2 + 1),
            key=lambda at: (_CUTS.get(leaves[at - 1].text, 0), -abs(at - middle)),
        )
        yield from self._parts(leaves[:cut])
        yield from self._parts(leaves[cut:])

    def _fits(self, leaves: list[Leaf]) -> bool:
        if len(leaves) > _MAX_WORDS:
            return False
        text = "".join(leaf.text + " " * leaf.space_after for leaf in leaves)
        subwords = self._tokenizer(text, verbose=False)["input_ids"]
        return len(leaves) <= 1 or len(subwords) <= _MAX_SUBWORDS


def _parser(folder: Path, config: dict[str, Any], weights: dict[str, Any]) -> Any:
    """Do what ``benepar.Parser(folder)`` does, but with weights from any transformers."""
    import torch
    from benepar import Parser, nkutil, parse_chart

    hparams = nkutil.HParams(**{"force_root_constituent": True, **config["hparams"]})
    chart = parse_chart.ChartParser(
        **config | {"hparams": hparams, "pretrained_model_path": str(folder)}
    )
    # Older transformers saved constants, such as BERT's position_ids, that newer ones compute.
    computed = dict(chart.named_buffers()).keys() - chart.state_dict().keys()
    chart.load_state_dict({name: it for name, it in weights.items() if name not in computed})
    # Its constructor can only read a folder. The language matters only to text without tokens.
    parser = Parser.__new__(Parser)
    parser._parser = chart.cuda() if torch.cuda.is_available() else chart
    parser._language_code, parser.batch_size = None, _BATCH_SENTENCES
    return parser


def _batches(lengths: list[int]) -> Iterator[list[int]]:
    """Group sentences of about one length, as many as keep the padded charts small."""
    batch: list[int] = []
    for i in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[i] ** 2 > _MAX_CHART_CELLS:
            yield batch
            batch = []
        batch.append(i)
    yield from [batch] if batch else []
