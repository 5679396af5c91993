"""Tables 6 to 8: weights evolved for paraphrase, their stability, and their transfer."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score

from experiments.reproduce import printed
from experiments.reproduce.judgements import (
    MAIN_ROLES,
    correlation,
    order,
    shares,
    similarity_weights,
)
from experiments.reproduce.protocol import EQUAL, PENALTY, Outcome, Study, paired_tests
from experiments.reproduce.tables import Table
from symss_opt import SyMSSClassifier
from symss_opt._names import ROLES
from symss_opt._progress import progress, show_progress

Weights = Mapping[str, float]


def tables(study: Study) -> Iterator[Table]:
    """Reproduce Tables 6 to 8."""
    measure, seed = study.config.main_measure, study.config.seed
    matrix = study.features(measure).iloc[: study.n_train]
    factor = study.run(measure, printed.SW.weights).factor
    sampled = _sampled_weights(study, matrix, factor)
    full = evolve(matrix, study.y_train, factor, seed)
    default = SyMSSClassifier(random_state=seed).fit(matrix, study.y_train)
    profiles = {
        "printed PW": printed.PW.weights,
        "mean of samples": sampled.mean().to_dict(),
        "full training set": full,
        "default classifier": default.profile_.weights,
    }
    yield _table_6(study, profiles, sampled, factor)
    yield _stability(study, sampled)
    yield _table_7(study, full)
    yield _default_classifier(study)
    # Experiment II has no other role, so its weight is the paper's, relative to the four.
    evolved = similarity_weights(study.config)
    other = printed.SW.weights["other"] / (1 - printed.SW.weights["other"])
    similarity = {"printed SW": printed.SW.weights, "evolved SW": {**evolved, "other": other}}
    yield _table_8(study, {"equal": EQUAL, **similarity, **profiles})


def balanced_sample(y: np.ndarray, size: int, generator: np.random.Generator) -> np.ndarray:
    """Draw the rows of as many paraphrases as other pairs."""
    classes = [np.flatnonzero(y == label) for label in (0, 1)]
    if size > (limit := 2 * min(map(len, classes))):
        raise ValueError(f"sample_size is {size}, but the training set allows at most {limit}.")
    return np.concatenate([generator.choice(rows, size // 2, replace=False) for rows in classes])


def evolve(matrix: pd.DataFrame, y: np.ndarray, factor: float, seed: int) -> dict[str, float]:
    """Evolve the five role weights for plain accuracy on the 0.05 grid, as the paper does."""
    model = SyMSSClassifier(
        fitness="grid_accuracy", regularization=0, fixed={PENALTY: factor}, random_state=seed
    )
    with show_progress(False):
        return model.fit(matrix, y).profile_.weights


def _sampled_weights(study: Study, matrix: pd.DataFrame, factor: float) -> pd.DataFrame:
    config, y = study.config, study.y_train
    generator = np.random.default_rng(config.seed)
    samples = [balanced_sample(y, config.sample_size, generator) for _ in range(config.samples)]
    fits = Parallel(n_jobs=config.n_jobs, return_as="generator")(
        delayed(evolve)(matrix.iloc[rows], y[rows], factor, config.seed + number)
        for number, rows in enumerate(samples)
    )
    weights = []
    with progress("Evolving", len(samples), "samples") as bar:
        for fit in fits:
            weights.append(fit)
            bar.update()
    return pd.DataFrame(weights)


def _table_6(
    study: Study, profiles: dict[str, Weights], sampled: pd.DataFrame, factor: float
) -> Table:
    config = study.config
    spread = {f"samples, {100 * q:g}%": sampled.quantile(q) for q in (0.025, 0.5, 0.975)}
    rows = [
        {"weights": name, **{role: weights[role] for role in ROLES}}
        for name, weights in (profiles | spread).items()
    ]
    return Table(
        "table6",
        f"Table 6. Weights for the paraphrase task, as shares of 1 ({config.main_measure})",
        pd.DataFrame(rows),
        f"{config.samples} balanced samples of {config.sample_size} training pairs, and the full "
        f"set, each evolved for accuracy on the grid with PF {factor:g}. The default "
        "SyMSSClassifier also fits PF and an exact threshold, with smoothing and a prior.",
        decimals=3,
    )


def _stability(study: Study, sampled: pd.DataFrame) -> Table:
    main = sampled[MAIN_ROLES]
    printed_order = order(pd.Series(shares(printed.PW.weights)))
    verb, adverbial = main.idxmax(axis=1) == "verb", main.idxmin(axis=1) == "adverbial"
    findings = [
        ("the verb is heaviest", verb, 1 / 4),
        ("the adverbial is lightest", adverbial, 1 / 4),
        ("both", verb & adverbial, 1 / 12),
        (f"the printed order, {printed_order}", main.apply(order, axis=1) == printed_order, 1 / 24),
        ("other roles are lightest of all", sampled.idxmin(axis=1) == "other", 1 / 5),
    ]
    rows = [
        {"finding": name, "% of samples": 100 * found.mean(), "% by chance": 100 * chance}
        for name, found, chance in findings
    ]
    measure = study.config.main_measure
    accuracies = [study.accuracy(study.run(measure, row)) for row in sampled.to_dict("records")]
    low, median, high = np.quantile(accuracies, [0.025, 0.5, 0.975])
    return Table(
        "table6_stability",
        "How often a sample gives the paper's findings",
        pd.DataFrame(rows),
        f"The samples' weights reach a median test accuracy of {median:.2f}, and 95% of them lie "
        f"between {low:.2f} and {high:.2f}.",
        decimals=1,
    )


def _table_7(study: Study, full: Weights) -> Table:
    main = study.config.main_measure
    variants = [(measure, "PW", printed.PW.weights) for measure in study.config.measures]
    rows = []
    for measure, name, weights in [*variants, (main, "full set", full)]:
        outcome, similarity = study.run(measure, weights), study.run(measure, printed.SW.weights)
        tests = paired_tests(study.correct(outcome), study.correct(similarity))
        rows.append(
            {"method": f"{measure} {name}", **study.metrics(outcome), "p (t)": tests["p (t)"]}
        )
    return Table(
        "table7",
        f"Table 7. Paraphrase weights on {study.test.name}",
        pd.DataFrame(rows),
        "PW is the printed Table 6, and “full set” is ours. The paired test is against SW with the "
        "same measure. Our copy of the paper lacks the printed Tables 7 and 8.",
    )


def _default_classifier(study: Study) -> Table:
    config, y = study.config, study.y_train
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=2, random_state=config.seed)
    rows = []
    for measure in config.measures:
        train, test = (study.features(measure).iloc[part] for part in np.s_[: len(y), len(y) :])
        with show_progress(False):
            model = SyMSSClassifier(random_state=config.seed).fit(train, y)
            scores = cross_val_score(model, train, y, cv=folds, n_jobs=config.n_jobs)
        factor = round(model.profile_.penalties[PENALTY], 3)
        outcome = Outcome(model.predict(test), model.score(train, y), model.threshold_, factor)
        rows.append({"measure": measure, "CV": 100 * scores.mean(), **study.metrics(outcome)})
    best = max(rows, key=lambda row: row["CV"])
    return Table(
        "table7_default",
        "All weights, PF and an exact threshold fitted by the default SyMSSClassifier",
        pd.DataFrame(rows),
        f"CV is the cross-validated accuracy on {study.train.name}. It chooses {best['measure']}, "
        f"which scores {best['Acc.']:.2f} on {study.test.name}.",
    )


def _table_8(study: Study, profiles: dict[str, Weights]) -> Table:
    measure = study.config.main_measure
    rows = [
        {
            "weights": name,
            **shares(weights),
            "order": order(pd.Series(shares(weights))),
            "r": correlation(weights),
            "accuracy": study.accuracy(study.run(measure, weights)) / 100,
        }
        for name, weights in profiles.items()
    ]
    return Table(
        "table8",
        "Table 8. Relative weights of the four roles, and each profile on both tasks",
        pd.DataFrame(rows),
        f"r is on Experiment II; accuracy is on {study.test.name} with {measure}, where PF and the "
        "grid threshold are chosen anew on the training set.",
        decimals=3,
    )
