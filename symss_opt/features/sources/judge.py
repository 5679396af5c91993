"""A judge's answers as named penalties, and the words behind them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from symss_opt.data.text import Pair
from symss_opt.features.comparison import Claim, Comparison
from symss_opt.features.definition import Definition
from symss_opt.features.jobs import Runner, run_here
from symss_opt.features.judge.answers import answers
from symss_opt.features.judge.models import Judge
from symss_opt.features.sources.source import Batch, TermSource
from symss_opt.features.sources.trials import Trial, evidence, strongest, trials

_OF_ENTAILMENT = (
    Definition("judge_contradiction", "the judge finds a contradiction", "mean of both ways"),
    Definition("judge_mismatch", "one text says what the other does not", "1 − lower entailment"),
    Definition("judge_unrelated", "neither text follows from the other", "1 − higher entailment"),
)
_OF_ONE_OUTPUT = (
    Definition("judge_distance", "a judge with one output rates them unlike", "1 − mean output"),
)
TERMS = (*_OF_ENTAILMENT, *_OF_ONE_OUTPUT)

#: About what softening leaves of a sure entailment. The terms count from here, so it is free.
_SURE_ENTAILMENT, _LEAST_CONTRADICTION = 0.8, 0.06
#: The column of ``judge_mismatch``, and its most for passages that say the same. That is about
#: 0.9 of entailment both ways, before the softening.
_MISMATCH, _HARMLESS = 1, 0.25
#: The judge lets values and swaps through, so it cannot excuse what these terms find.
_SURE_TERMS = frozenset({"quantity", "symbol", "role_swap", "modifier_swap"})
_NO_HARM = "other wording, which the judge finds harmless"
#: For one pair of texts. Each takes four passes.
_MOST_TRIALS = 16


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
    def fingerprint(self) -> str | None:
        """The model and its precision. The cache keeps its outputs, and not the penalties."""
        return self.judge.job.fingerprint

    def compute(self, batch: Batch, run: Runner) -> np.ndarray:
        """Give each pair the mean of its claims' penalties."""
        return batch.means(self._penalties(batch.passages, run))

    def explain(self, pair: Pair, written: Pair, found: Comparison) -> None:
        """Name the differences behind each term, and mark those that do no harm.

        Of two differences that each spoil a claim, undoing either one gains nothing. So each is
        also tried alone, and is blamed for what it costs either way.
        """
        claims = [claim for claim in found.claims if claim.passages[0] != claim.passages[1]]
        costs = self._penalties([claim.passages for claim in claims])
        cost_of = {id(claim): cost for claim, cost in zip(claims, costs, strict=True)}
        claims.sort(key=lambda claim: -claim.weight * cost_of[id(claim)].sum())
        tried = list(_within_budget(t for claim in claims for t in trials(claim, written)))
        undone = self._penalties([trial.passages for trial in tried])
        alone = self._penalties([trial.alone for trial in tried])
        before = np.reshape([cost_of[id(trial.claim)] for trial in tried], undone.shape)
        is_blamed, is_same = np.ones(len(tried), bool), False
        if self.judge.knows_entailment:
            # A trial that edits nothing, as for a smiley that was cleaned away, shows nothing.
            edits = np.array([trial.alone[0] != trial.alone[1] for trial in tried], bool)
            passes = edits & (alone[:, _MISMATCH] <= _HARMLESS)
            cleared = {(id(t.claim), t.number) for t, ok in zip(tried, passes, strict=True) if ok}
            for claim in claims:
                each = [(id(claim), number) in cleared for number in range(len(claim.changes))]
                _mark_harmless(claim, cost_of[id(claim)][_MISMATCH] <= _HARMLESS, each)
            is_blamed = ~passes & (before[:, _MISMATCH] > _HARMLESS)
            is_same = bool((costs[:, _MISMATCH] <= _HARMLESS).all())
        gains = (before - undone + np.minimum(alone, before)) * is_blamed[:, None]
        for term, of_term in zip(self.definitions, gains.T, strict=True):
            if found.penalties[term.name]:
                blamed = strongest(tried, of_term)
                found.evidence[term.name] = [_NO_HARM] if is_same else evidence(blamed)
                for trial in blamed:
                    for change in trial.claim.changes[trial.number : trial.number + 1]:
                        change.terms.append(term.name)

    def _penalties(self, pairs: Sequence[Pair], run: Runner = run_here) -> np.ndarray:
        both_ways = answers(self.judge, [*pairs, *(pair[::-1] for pair in pairs)], run)
        follows, contradicts = (np.reshape(values, (2, -1)) for values in both_ways)
        if not self.judge.knows_entailment:
            return 1 - follows.mean(axis=0)[:, None]
        lower, higher = np.sort(follows, axis=0) / _SURE_ENTAILMENT
        contradiction = contradicts.mean(axis=0) - _LEAST_CONTRADICTION
        return np.column_stack([contradiction, 1 - lower, 1 - higher]).clip(0)


def _within_budget(tried: Iterable[Trial]) -> Iterator[Trial]:
    """Keep the first trials that need the model, and those of claims that one text lacks."""
    spent = 0
    for trial in tried:
        is_free = not all(trial.claim.passages)
        spent += not is_free
        if is_free or spent <= _MOST_TRIALS:
            yield trial


def _mark_harmless(claim: Claim, is_same: bool, each: list[bool]) -> None:
    """Record an opinion on a whole claim and on each of its changes. Any judge may object."""
    # If the claim says something else, its differences cannot all be harmless.
    opinions = [is_same] * len(each) if is_same or all(each) else each
    claim.changes = [
        change._replace(
            harmless=bool(opinion)
            and change.harmless is not False
            and _SURE_TERMS.isdisjoint(change.terms)
        )
        for change, opinion in zip(claim.changes, opinions, strict=True)
    ]
