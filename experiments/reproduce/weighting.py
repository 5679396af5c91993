"""Tables 4 and 5: whether the similarity weights help to recognise paraphrases."""

from collections.abc import Iterator

import pandas as pd

from experiments.reproduce import printed, whw
from experiments.reproduce.baselines import MIHALCEA, baselines
from experiments.reproduce.corpus_baseline import ISLAM, islam_and_inkpen
from experiments.reproduce.protocol import EQUAL, Outcome, Study, paired_tests
from experiments.reproduce.tables import Table


def tables(study: Study) -> Iterator[Table]:
    """Reproduce Tables 4 and 5, with paired tests."""
    measures = study.config.measures
    equal = {measure: study.run(measure, EQUAL) for measure in measures}
    weighted = {measure: study.run(measure, printed.SW.weights) for measure in measures}
    yield _table_4(study, equal, weighted)
    rebuilt, ranges = whw.reconstruct(study)
    yield ranges
    islam, islam_note = islam_and_inkpen(study)
    others = {ISLAM: islam} | baselines(study)
    outcomes = {f"{measure} SW": outcome for measure, outcome in weighted.items()}
    outcomes |= {f"{measure} equal": outcome for measure, outcome in equal.items()}
    if "jcn" in rebuilt:
        outcomes["jcn WHW"] = rebuilt["jcn"]
    yield _table_5(study, outcomes | others, islam_note)
    yield _against_baselines(study, weighted, others)
    yield printed_consistency()


def _table_4(study: Study, equal: dict[str, Outcome], weighted: dict[str, Outcome]) -> Table:
    rows = [
        {
            "measure": measure,
            "equal": study.accuracy(equal[measure]),
            "printed equal": printed.TABLE_4["equal"][measure],
            "SW": study.accuracy(weighted[measure]),
            "printed SW": printed.TABLE_4["SW"][measure],
            "SW training": 100 * weighted[measure].training_accuracy,
            **paired_tests(study.correct(weighted[measure]), study.correct(equal[measure])),
        }
        for measure in equal
    ]
    best = max(weighted, key=lambda measure: weighted[measure].training_accuracy)
    return Table(
        "table4",
        f"Table 4. Accuracy on {study.test.name} with equal and with SW weights",
        pd.DataFrame(rows),
        f"The SW variant that does best on {study.train.name} is {best}. The paired tests compare "
        "our SW with our equal weights.",
    )


def _table_5(study: Study, outcomes: dict[str, Outcome], islam_note: str) -> Table:
    rows = []
    for name in dict.fromkeys([*outcomes, "jcn WHW"]):
        if name in outcomes:
            rows.append({"method": name, **study.metrics(outcomes[name])})
        if name in printed.TABLE_5.index:
            rows.append({"method": f"{name} (printed)", **printed.TABLE_5.loc[name]})
    return Table(
        "table5",
        f"Table 5. All metrics on {study.test.name}",
        pd.DataFrame(rows),
        "Threshold, precision, recall, rejection and accuracy. "
        "F1 is the harmonic mean of precision and recall, f1 that of rejection and recall. Our "
        "“Mihalcea et al.” averages our word measures, without their two corpus-based ones. Our "
        "“jcn WHW” is a reconstruction: the one of Table 4's weightings that does best in "
        f"training. {islam_note}",
    )


def _against_baselines(
    study: Study, weighted: dict[str, Outcome], others: dict[str, Outcome]
) -> Table:
    rows = [
        {
            "method": f"{measure} SW",
            "baseline": name,
            "difference": study.accuracy(outcome) - study.accuracy(others[name]),
            **paired_tests(study.correct(outcome), study.correct(others[name])),
        }
        for name in (ISLAM, MIHALCEA, "tf-idf cosine")
        for measure, outcome in weighted.items()
    ]
    return Table(
        "table5_tests",
        "SW-SyMSS against the baselines, pair by pair",
        pd.DataFrame(rows),
        "Differences are in points of accuracy. The p-values are two-sided and uncorrected. The "
        "baselines are ours, and differ from the originals as Table 5's note says.",
    )


def printed_consistency() -> Table:
    """Work out the accuracy that each printed recall and rejection imply."""
    rows = printed.TABLE_5.dropna()
    positive = printed.TEST_PARAPHRASES / printed.TEST_PAIRS
    implied = positive * rows["Rec."] + (1 - positive) * rows["Rej."]
    frame = rows[["Rec.", "Rej.", "Acc."]].assign(implied=implied, excess=rows["Acc."] - implied)
    return Table(
        "table5_consistency",
        "The printed Table 5 against itself",
        frame.reset_index(names="method"),
        f"MRPC's test set has {printed.TEST_PARAPHRASES:,} paraphrases in {printed.TEST_PAIRS:,} "
        "pairs, so recall and rejection fix the accuracy.",
    )
