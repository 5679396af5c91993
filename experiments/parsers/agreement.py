"""What changes when benepar takes spaCy's place."""

from collections import Counter
from collections.abc import Sequence

import pandas as pd

from symss_opt import RoleFeatures, SyMSSClassifier, read_pairs
from symss_opt._names import ROLES
from symss_opt.syntax import analyse, load_parser


def role_agreement(texts: Sequence[str], parsers: Sequence[str]) -> pd.Series:
    """Give, by role, the F1 between two parsers' (role, head) phrases in the same texts."""
    found = [
        Counter(
            (phrase.role, number, phrase.head)
            for number, tokens in enumerate(load_parser(parser).parse(texts))
            for phrase in analyse(tokens).phrases
        )
        for parser in parsers
    ]
    first, second = found
    shared, either = (
        pd.Series(Counter(role for role, _, _ in phrases.elements())).reindex(ROLES)
        for phrases in (first & second, first + second)
    )
    shared["all"], either["all"] = shared.sum(), either.sum()
    return 2 * shared / either


def mrpc_accuracy(parser: str, method: str) -> float:
    """Fit the default classifier on MRPC's training set, and score it on the test set."""
    features = RoleFeatures(method=method, parser=parser)
    model = SyMSSClassifier(features=features, random_state=0).fit(*read_pairs("mrpc"))
    return model.score(*read_pairs("mrpc:test"))
