"""Train a small benepar model on the Treebank sample, and keep it in the cache.

The sample is for non-commercial use, and so is a model trained on it.
"""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from benepar import nkutil, ptb_unescape
from benepar.decode_chart import ChartDecoder
from benepar.parse_chart import ChartParser
from nltk import Tree
from torch.nn.functional import cross_entropy

from experiments.parsers.treebank import read_trees, with_split_hyphens, without_function_tags
from symss_opt._progress import progress
from symss_opt.resources.store import ensure

#: The last sentences of the sample are never trained on.
HELD_OUT = 300

_BATCH = 8
_SETTINGS = {
    "pretrained_model": "sentence-transformers/all-MiniLM-L6-v2",
    "use_pretrained": True,
    "use_chars_lstm": False,
    "use_encoder": False,
    "predict_tags": True,
    "force_root_constituent": True,
    "tag_loss_scale": 1.0,
    "d_model": 384,
    "d_label_hidden": 160,
    "d_tag_hidden": 160,
}


class _Example(NamedTuple):
    words: list[str]
    space_after: list[bool]
    tree: Tree

    def pos(self) -> list[tuple[str, str]]:
        return self.tree.pos()


def _example(tree: Tree) -> _Example:
    # Hyphens are leaves here, and benepar's guess rightly puts no space around them.
    leaves = tree.leaves()
    return _Example(ptb_unescape.ptb_unescape(leaves), ptb_unescape.guess_space_after(leaves), tree)


def small_model(data_dir: Path, *, steps: int, max_words: int) -> Path:
    """Return the folder of a model trained on sentences of up to ``max_words``, training once."""

    def build(folder: Path) -> None:
        trees = with_split_hyphens([without_function_tags(tree) for tree in read_trees(data_dir)])
        short = [tree for tree in trees[:-HELD_OUT] if len(tree.leaves()) <= max_words]
        train(short, folder, steps)

    return ensure(f"benepar-ptb-sample-{steps}-steps-{max_words}-words", build)


def train(trees: Sequence[Tree], folder: Path, steps: int) -> None:
    """Train on trees, and fill a folder that `benepar.Parser` loads as it does a released model."""
    torch.manual_seed(0)
    tags = sorted({tag for tree in trees for _, tag in tree.pos()})
    model = ChartParser(
        tag_vocab={tag: index for index, tag in enumerate(tags)},
        label_vocab=ChartDecoder.build_vocab(trees),
        char_vocab=None,
        hparams=nkutil.HParams(**_SETTINGS),
    ).train()
    # Half the weights are word embeddings, of which a small sample would move only a few.
    model.pretrained_model.get_input_embeddings().requires_grad_(False)
    heads = [p for name, p in model.named_parameters() if not name.startswith("pretrained_model")]
    optimizer = torch.optim.AdamW(
        [{"params": model.pretrained_model.parameters(), "lr": 3e-4}, {"params": heads}],
        lr=3e-3,
        betas=(0.9, 0.98),
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min(1, (step + 1) / 25, 2 * (1 - step / steps))
    )
    batches = _batches([model.encode(_example(tree)) for tree in trees])
    with progress("Training benepar", steps, "steps") as bar:
        for _ in range(steps):
            optimizer.zero_grad()
            _loss(model, model.pad_encoded(next(batches))).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            bar.update()
    model.pretrained_model.config.benepar = model.config
    model.pretrained_model.config.save_pretrained(folder)
    model.retokenizer.tokenizer.save_pretrained(folder)
    torch.save(model.state_dict(), folder / "benepar_model.bin")


def _batches(examples: list[Any]) -> Iterator[list[Any]]:
    """Yield batches for ever, each of sentences of about one length, to save padding."""
    rng = random.Random(0)
    while True:
        ordered = sorted(examples, key=lambda example: len(example["input_ids"]) + 3 * rng.random())
        batches = [ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH)]
        yield from rng.sample(batches, len(batches))


def _loss(model: ChartParser, batch: Any) -> torch.Tensor:
    """Classify each span on its own: benepar's margin loss would decode a chart at every step."""
    spans, tags = model(batch)
    span_loss = cross_entropy(spans.flatten(0, 2), batch["span_labels"].flatten(), reduction="sum")
    tag_loss = cross_entropy(tags.flatten(0, 1), batch["tag_labels"].flatten(), reduction="sum")
    return (span_loss + tag_loss) / (batch["tag_labels"] >= 0).sum()
