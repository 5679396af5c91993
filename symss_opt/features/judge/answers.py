"""Ask a judge whether one passage follows from another."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from symss_opt.data.text import Pair
from symss_opt.features.jobs import SHORT_FLOAT, Runner, run_here, unpacked
from symss_opt.features.judge.models import Judge
from symss_opt.features.judge.pieces import parts, pieces

#: Logits are divided by this. A model is sure of nearly everything, and its doubts rank pairs.
_TEMPERATURE = 3
#: The share of a model's limit that a piece may take. They were trained on sentences.
_PIECE = 1 / 3
#: So many characters before a piece could deny it, as "it is false that" does.
_LEAD = 60
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


class Answers(NamedTuple):
    """For each premise and hypothesis, two softened probabilities.

    A model with one output gives that as ``entailment``, and no ``contradiction``.
    """

    entailment: np.ndarray
    contradiction: np.ndarray


def answers(judge: Judge, pairs: Sequence[Pair], run: Runner = run_here) -> Answers:
    """Ask one judge about each premise and hypothesis.

    Equal passages follow from each other, and an empty one neither follows nor supports: the model
    sees none of these. A pair too long for it follows as far as its weakest piece does, or gets
    the mean of its parts from a model with one output.
    """
    cut = {pair: _cut(judge, *pair) for pair in dict.fromkeys(pairs)}
    found = {(a, b): [float(a == b), 0.0] for listed in cut.values() for a, b in listed}
    # One order whatever the order of the pairs, and chunks of like lengths, which need no padding.
    asked = sorted(
        (p for p in found if all(p) and p[0] != p[1]), key=lambda p: (len("".join(p)), p)
    )
    if asked:
        stored = {} if judge.memory is None else judge.memory
        stored |= run(judge.job, [pair for pair in asked if pair not in stored])
        outputs = unpacked(map(stored.__getitem__, asked), len(judge.labels), SHORT_FLOAT)
        found |= zip(asked, _probabilities(judge, outputs.astype(float)).tolist(), strict=True)
    join: Callable[..., Any] = min if judge.knows_entailment else partial(np.mean, axis=0)
    rows = [join([found[piece] for piece in cut[pair]]) for pair in pairs]
    return Answers(*np.reshape(rows, (-1, 2)).T)


def entailment(pairs: Sequence[Pair], judges: Sequence[Judge], run: Runner = run_here) -> Answers:
    """Give the mean answers of the entailment models among some judges."""
    if not (able := [judge for judge in judges if judge.knows_entailment]):
        raise ValueError(
            "This needs an entailment model as a judge, such as 'nli'. A model with one output "
            "cannot tell whether one text follows from another."
        )
    return Answers(*np.mean([answers(judge, pairs, run) for judge in able], axis=0))


def _cut(judge: Judge, a: str, b: str) -> list[Pair]:
    if a == b or not (a and b) or judge.fits((a, b)):
        return [(a, b)]
    fits = partial(judge.fits, share=_PIECE)
    if not judge.knows_entailment:
        return list(parts(a, b, fits))
    return [
        (piece, piece) if _is_copied(piece, a, b) else (near, piece)
        for near, piece in pieces(a, b, fits)
    ]


def _is_copied(piece: str, premise: str, hypothesis: str) -> bool:
    """Say whether the premise has a piece word for word, after the same words of its sentence."""
    at = hypothesis.find(piece)
    lead = _SENTENCE_END.split(hypothesis[max(at - _LEAD, 0) : at])
    if len(lead) == 1 and at > _LEAD:
        return lead[0] + piece in premise
    starts = [0, *(end.end() for end in _SENTENCE_END.finditer(premise))]
    return any(premise.startswith(lead[-1] + piece, start) for start in starts)


def _probabilities(judge: Judge, outputs: np.ndarray) -> np.ndarray:
    if not judge.knows_entailment:
        return np.column_stack([outputs[:, 0], np.zeros(len(outputs))])
    picks = np.equal.outer(judge.labels, Answers._fields)
    return softmax(outputs / _TEMPERATURE, axis=1) @ picks
