"""Ask a judge whether one passage follows from another."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from symss_opt.data.text import Pair
from symss_opt.features.jobs import SHORT_FLOAT, Runner, run_here, unpacked
from symss_opt.features.judge.models import Judge
from symss_opt.features.judge.pieces import pieces

#: Logits are divided by this. A model is sure of nearly everything, and its doubts rank pairs.
_TEMPERATURE = 3


class Answers(NamedTuple):
    """For each premise and hypothesis, two softened probabilities.

    A model with one output gives that as ``entailment``, and no ``contradiction``.
    """

    entailment: np.ndarray
    contradiction: np.ndarray


def answers(judge: Judge, pairs: Sequence[Pair], run: Runner = run_here) -> Answers:
    """Ask one judge about each premise and hypothesis.

    Equal passages follow from each other, and an empty one neither follows nor supports: the model
    sees none of these. A pair too long for it follows as far as its weakest piece does.
    """
    cut = {
        (a, b): list(pieces(a, b, judge.fits))
        for a, b in dict.fromkeys(pairs)
        if a and b and a != b
    }
    # One order whatever the order of the pairs, and chunks of like lengths, which need no padding.
    asked = sorted({p for own in cut.values() for p in own}, key=lambda p: (len(p[0] + p[1]), p))
    stored = run(judge.job, asked) if asked else {}
    outputs = unpacked((stored[piece] for piece in asked), len(judge.labels), SHORT_FLOAT)
    found = dict(zip(asked, _probabilities(judge, outputs.astype(float)).tolist(), strict=True))
    rows = [
        min(map(found.__getitem__, cut[a, b])) if (a, b) in cut else [float(a == b), 0.0]
        for a, b in pairs
    ]
    return Answers(*np.reshape(rows, (-1, 2)).T)


def entailment(pairs: Sequence[Pair], judges: Sequence[Judge], run: Runner = run_here) -> Answers:
    """Give the mean answers of the entailment models among some judges."""
    if not (able := [judge for judge in judges if judge.knows_entailment]):
        raise ValueError(
            "This needs an entailment model as a judge, such as 'nli'. A model with one output "
            "cannot tell whether one text follows from another."
        )
    return Answers(*np.mean([answers(judge, pairs, run) for judge in able], axis=0))


def _probabilities(judge: Judge, outputs: np.ndarray) -> np.ndarray:
    if not (judge.knows_entailment and len(outputs)):
        return np.column_stack([outputs[:, 0], np.zeros(len(outputs))])
    picks = np.equal.outer(judge.labels, Answers._fields)
    return softmax(outputs / _TEMPERATURE, axis=1) @ picks
