"""A judge's answers as named penalties, and the words behind them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from symss_opt.data.text import Pair
from symss_opt.features.comparison import Comparison
from symss_opt.features.definition import Definition
from symss_opt.features.jobs import Runner, run_here
from symss_opt.features.judge.answers import answers
from symss_opt.features.judge.models import Judge
from symss_opt.features.sources.source import Batch, TermSource

_OF_ENTAILMENT = (
    Definition("judge_contradiction", "the judge finds a contradiction", "mean of both ways"),
    Definition("judge_mismatch", "one text says what the other does not", "1 − lower entailment"),
    Definition("judge_unrelated", "neither text follows from the other", "1 − higher entailment"),
)
_OF_ONE_OUTPUT = (
    Definition("judge_distance", "a judge with one output rates them unlike", "1 − mean output"),
)
TERMS = (*_OF_ENTAILMENT, *_OF_ONE_OUTPUT)


def of_first_judge(name: str) -> str:
    """Take the number out of a further judge's term, such as ``judge2_distance``."""
    return re.sub(r"^judge\d+_", "judge_", name)


@dataclass(frozen=True)
class JudgeSource(TermSource):
    """One judge, and its place among the judges, from 1."""

    judge: Judge
    number: int

    @property
    def _name(self) -> str:
        return f"judge{self.number}" if self.number > 1 else "judge"

    @property
    def definitions(self) -> Sequence[Definition]:
        """Three penalties for an entailment model, and one for a model with one output."""
        terms = _OF_ENTAILMENT if self.judge.knows_entailment else _OF_ONE_OUTPUT
        return [replace(term, name=term.name.replace("judge", self._name)) for term in terms]

    @property
    def versions(self) -> dict[str, Any]:
        """The judge's signature."""
        return {self._name: self.judge.signature}

    @property
    def recipe(self) -> str | None:
        """The model and its precision. The cache keeps its outputs, and not the penalties."""
        return self.judge.job.recipe

    def compute(self, batch: Batch, run: Runner) -> np.ndarray:
        """Give each pair the mean of its claims' penalties."""
        return batch.means(self._penalties(batch.passages, run))

    def explain(self, pair: Pair, written: Pair, found: Comparison) -> None:
        """Name the stretches whose undoing lowers each term."""

    def _penalties(self, pairs: Sequence[Pair], run: Runner = run_here) -> np.ndarray:
        both_ways = answers(self.judge, [*pairs, *(pair[::-1] for pair in pairs)], run)
        follows, contradicts = (np.reshape(values, (2, -1)) for values in both_ways)
        if not self.judge.knows_entailment:
            return 1 - follows.mean(axis=0)[:, None]
        lower, higher = np.sort(follows, axis=0)
        return np.column_stack([contradicts.mean(axis=0), 1 - lower, 1 - higher])
