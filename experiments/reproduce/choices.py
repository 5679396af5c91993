"""What the paper leaves open, settled by cross-validation on the training set alone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import RepeatedStratifiedKFold

from experiments.reproduce import printed
from experiments.reproduce.protocol import PENALTY, Study, paper_scores
from experiments.reproduce.tables import Table
from symss_opt._names import ROLES, feature_columns
from symss_opt.features import paper
from symss_opt.fitting.fitness.thresholds import PAPER_GRID
from symss_opt.lexicon import has_entry
from symss_opt.syntax import Analysis, Phrase, Word

_FOLDS, _REPEATS = 5, 10
_COLUMNS = feature_columns(ROLES, [term.name for term in paper.TERMS])


def _only(text: Analysis, phrases: Iterable[Phrase]) -> Analysis:
    return replace(text, words=[], phrases=list(phrases))


def _main_clause(text: Analysis) -> Analysis:
    roots = {token.text for token in text.tokens if token.dep == "ROOT"}
    main = {phrase.clause for phrase in text.phrases if phrase.head in roots}
    return _only(text, (p for p in text.phrases if p.clause in main and p.role != "other"))


def _every_word(text: Analysis) -> Analysis:
    modifiers = [Phrase("other", w.text, w.lemma, w.pos, 0) for w in text.words if not w.is_head]
    return _only(text, text.phrases + modifiers)


def _first_senses(text: Analysis) -> Analysis:
    def first(word: Word | Phrase) -> Word | Phrase:
        known = has_entry(word.lemma, word.pos)
        return replace(word, lemma=f"{word.lemma}#{word.pos}#1") if known else word

    return replace(text, words=list(map(first, text.words)), phrases=list(map(first, text.phrases)))


#: Other readings of the paper, each as a change to the analysed text.
READINGS: dict[str, Callable[[Analysis], Analysis]] = {
    "phrases: main clause only": _main_clause,
    "phrases: every clause, none nested": lambda text: _only(
        text, (phrase for phrase in text.phrases if phrase.role != "other")
    ),
    "phrases: nested noun phrases only": lambda text: _only(text, text.phrases),
    "phrases: every content word": _every_word,
    "senses: the first only": _first_senses,
    "control: roles ignored": lambda text: replace(
        text, phrases=[replace(phrase, role="other") for phrase in text.phrases]
    ),
}
#: Other scales for the similarity of matched heads.
SCALES: dict[str, Callable[[float], float]] = {
    "scale: squared": np.square,
    "scale: square root": np.sqrt,
    "scale: same word or synonym only": np.floor,
}


def tables(study: Study) -> Iterator[Table]:
    """Cross-validate our reading of the paper and each departure from it."""
    config, y = study.config, study.y_train
    splitter = RepeatedStratifiedKFold(
        n_splits=_FOLDS, n_repeats=_REPEATS, random_state=config.seed
    )
    folds = [held_out for _, held_out in splitter.split(y, y)]

    def assess(matrix: pd.DataFrame, factors: Sequence[float]) -> dict[str, float]:
        scores = np.array([paper_scores(matrix, printed.SW.weights, pf) for pf in factors])
        accuracy, best = cross_validate(scores, y, folds)
        area = max(roc_auc_score(y, row) for row in scores)
        return {"PF": float(factors[best]), "accuracy": 100 * accuracy, "AUC": 100 * area}

    note = (
        f"SW weights on {study.train.name}. Accuracy is from {_REPEATS} runs of {_FOLDS}-fold "
        "cross-validation, with PF and the grid threshold chosen within each fold."
    )
    rows = [{"reading": name} | assess(m, config.penalty_factors) for name, m in _matrices(study)]
    yield Table(
        "choices",
        f"Choices that the paper leaves open ({config.main_measure})",
        pd.DataFrame(rows),
        f"{note} AUC needs no threshold, and is the highest over PF. "
        f"Always answering yes scores {100 * y.mean():.2f}.",
    )
    by_measure = {measure: study.features(measure).iloc[: len(y)] for measure in config.measures}
    rows = [
        {"PF": pf} | {name: assess(matrix, [pf])["accuracy"] for name, matrix in by_measure.items()}
        for pf in config.penalty_factors
    ]
    frame = pd.DataFrame(rows).assign(mean=lambda table: table[list(by_measure)].mean(axis=1))
    yield Table("penalty_factors", "The penalty factor", frame, note.replace("PF and ", ""))


def cross_validate(scores: np.ndarray, y: np.ndarray, folds: list[np.ndarray]) -> tuple[float, int]:
    """Cross-validate the choice of a row of scores and a grid threshold; name the best row too."""
    correct = ((scores[:, None] > PAPER_GRID[:, None]) == y).reshape(-1, len(y))
    total = correct.sum(axis=1)
    held_out = [correct[:, fold].sum(axis=1) for fold in folds]
    right = sum(counts[np.argmax(total - counts)] for counts in held_out)
    return right / sum(map(len, folds)), int(total.argmax()) // len(PAPER_GRID)


def _within_roles(a: Analysis, b: Analysis, measure: str) -> list[float]:
    first, second, matches = paper.heads(a), paper.heads(b), []
    for role in ROLES:
        paired, *rest = paper.match_heads(role, first[role], second[role], measure, a.language)
        matches += paired + paper.unmatched(role, *rest)
    return paper.summarise(matches).row


def _matrices(study: Study) -> Iterator[tuple[str, pd.DataFrame]]:
    pairs, measure = study.analyses[: study.n_train], study.config.main_measure
    comparisons = paper.compare(pairs, measure, detail=True)
    ours = pd.DataFrame([comparison.row for comparison in comparisons], columns=_COLUMNS)
    yield "ours", ours
    absent = [
        len({m.role for m in comparison.matches} - {m.role for m in comparison.matches if m.mass})
        for comparison in comparisons
    ]
    yield "l: only roles wholly absent", ours.assign(**{f"penalty:{PENALTY}": absent})
    rows = [_within_roles(a, b, measure) for a, b in pairs]
    yield "l: every surplus head of a role", pd.DataFrame(rows, columns=_COLUMNS)
    for name, scale in SCALES.items():
        similarities = {
            f"similarity:{role}": [
                sum(scale(match.similarity) for match in comparison.matches if match.role == role)
                for comparison in comparisons
            ]
            for role in ROLES
        }
        yield name, ours.assign(**similarities)
    for name, change in READINGS.items():
        changed = paper.compare([(change(a), change(b)) for a, b in pairs], measure)
        yield name, pd.DataFrame([comparison.row for comparison in changed], columns=_COLUMNS)
