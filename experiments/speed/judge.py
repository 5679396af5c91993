"""All of our features with the judge, beside the same model alone as transformers runs it."""

import os
import sqlite3
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from experiments.speed.features import Pairs, features_from, in_new_process
from experiments.speed.ratio import Ratio, at_least, at_most
from symss_opt import RoleFeatures, read_pairs
from symss_opt.resources.judge_model import JUDGES

_N_PAIRS, _BATCH = 1000, 16
_JUDGED = {"encoder": "minilm", "judge": "nli", "n_jobs": 1}
# The processor's time, which on one core is what a user waits, and which no other program adds to.
_timed = partial(features_from, clock=time.process_time)


def _model_alone(pairs: Pairs) -> float:
    """Ask both ways in float32, in batches of like lengths, as sentence-transformers does."""
    started = time.process_time()
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    folder = JUDGES.folder("nli")
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSequenceClassification.from_pretrained(folder).float().eval()
    asked = sorted([*pairs, *(pair[::-1] for pair in pairs)], key=lambda pair: len("".join(pair)))
    with torch.inference_mode():
        for start in range(0, len(asked), _BATCH):
            sides = map(list, zip(*asked[start : start + _BATCH], strict=True))
            model(**tokenizer(*sides, padding=True, return_tensors="pt"))
    return time.process_time() - started


def _n_judgements(folder: Path) -> int:
    with closing(sqlite3.connect(folder / "judgements.sqlite")) as db:
        return db.execute("SELECT count(*) FROM entries").fetchone()[0]


def measure() -> list[Ratio]:
    """Time some of MRPC on one core, from an empty cache and with the start of every model."""
    pairs = read_pairs("mrpc")[0][:_N_PAIRS]
    RoleFeatures(**_JUDGED, cache=False).transform(pairs[:1])  # Fetches the resources.
    one_core = {"OMP_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}
    with TemporaryDirectory() as root, patch.dict(os.environ, one_core):
        folder = Path(root, "judged")
        alone = in_new_process(_model_alone, pairs)
        ours = _timed(folder, pairs, **_JUDGED)
        rerun = _timed(folder, pairs, **_JUDGED)
        asked = _n_judgements(folder)
        _timed(folder, pairs, **_JUDGED, measure="lin")
        asked_again = _n_judgements(folder) - asked
        without = _timed(Path(root, "semantic"), pairs, **_JUDGED | {"judge": None})
        os.environ["SYMSS_JUDGE_PRECISION"] = "float32"
        exact = _timed(Path(root, "float32"), pairs, **_JUDGED)

    def detail(first: float, second: float) -> str:
        return f"{first:.1f} s against {second:.1f} s, {len(pairs):,} pairs"

    name = "Features with the judge"
    return [
        at_least(f"{name}, speed-up over the model alone", alone / ours, 2, detail(ours, alone)),
        at_least(f"{name} in float32, the same", alone / exact, 2, detail(exact, alone)),
        at_most(f"{name}, over those without", ours / without, 3, detail(ours, without)),
        at_least(f"{name}, speed-up of a rerun", ours / rerun, 10, detail(rerun, ours)),
        at_most("Passes of the judge for another measure", asked_again, 0, f"of {asked:,}"),
    ]
