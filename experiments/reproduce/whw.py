"""WHW-SyMSS, reconstructed: the paper gives the order of its weights but not their values."""

from itertools import product

import pandas as pd

from experiments.reproduce import printed
from experiments.reproduce.protocol import Outcome, Study
from experiments.reproduce.tables import Table

_LEVELS = (0.2, 0.4, 0.6, 0.8)
#: The verb first, subject and object alike. Nothing ranks the rest, so they take every level.
WEIGHTINGS = [
    {"subject": noun, "verb": 1.0, "object": noun, "adverbial": adverbial, "other": other}
    for noun, adverbial, other in product(_LEVELS, repeat=3)
]


def reconstruct(study: Study) -> tuple[dict[str, Outcome], Table]:
    """Return each measure's weighting that does best in training, and the range of them all."""
    chosen, rows = {}, []
    for measure in study.config.measures:
        outcomes = [study.run(measure, weights) for weights in WEIGHTINGS]
        chosen[measure] = max(outcomes, key=lambda outcome: outcome.training_accuracy)
        rows.append(
            {
                "measure": measure,
                "our lowest": min(map(study.accuracy, outcomes)),
                "our highest": max(map(study.accuracy, outcomes)),
                "printed WHW": printed.TABLE_4["WHW"][measure],
                "chosen in training": study.accuracy(chosen[measure]),
            }
        )
    return chosen, Table(
        "table4_whw",
        f"Table 4, continued. Accuracy on {study.test.name} of our reconstruction of WHW",
        pd.DataFrame(rows),
        f"The paper gives only the order of these weights, so we run {len(WEIGHTINGS)} weightings "
        "that fit it, each with PF and threshold from training. The verb has 1, and subject and "
        f"object have the same one of {', '.join(map(str, _LEVELS))}. We assume that the adverbial "
        "and other roles each have one of these too.",
    )
