"""The verdicts on pairs of texts, as a table."""

from itertools import chain
from typing import Any

import pandas as pd

from symss_opt._names import DEFAULT_LANGUAGE
from symss_opt.data import check_pairs
from symss_opt.features import RoleFeatures
from symss_opt.features.settings import FeatureSettings
from symss_opt.languages.detection import warn_of_other_language
from symss_opt.verdict.batches import pair_verdicts
from symss_opt.verdict.judging import able_judges


def verdicts(
    pairs: Any,
    judge: Any = None,
    language: str = DEFAULT_LANGUAGE,
    n_jobs: int | None = None,
    *,
    parser: Any = "spacy",
    cache: bool | str = True,
) -> pd.DataFrame:
    """Say of each pair of texts whether one may stand for the other.

    Two texts are the same only if all that differs is known to be harmless, such as an article,
    a passive or an equal value. The texts' length has no say.

    Parameters
    ----------
    pairs : list of 2-tuples, array of shape (n_pairs, 2) or two-column DataFrame
    judge : str, object or list, optional
        An entailment model such as ``"nli"``, as for `RoleFeatures`. It settles most of the pairs
        that are otherwise unsure, and needs the ``judge`` extra.
    language, n_jobs, parser, cache
        As for `RoleFeatures`.

    Returns
    -------
    DataFrame
        A row for each pair, with the index of ``pairs`` if it has one. ``relation`` is ``"same"``,
        ``"different"`` where a conflict is known, or else ``"unsure"``. A judge may also find
        that ``"first_says_more"`` or ``"second_says_more"``. ``reason`` gives the difference that
        decided, and is empty for the same, unless that rests on a judge.

    Examples
    --------
    >>> verdicts([
    ...     ("Take 1 g a day.", "Please take 1,000 mg a day."),
    ...     ("Take 5 mg a day.", "Take 5 g a day."),
    ...     ("The river flooded.", "The river almost flooded."),
    ... ])
        relation                            reason
    0       same
    1  different  A says “5 mg” where B says “5 g”
    2     unsure              Only B says “almost”
    """
    RoleFeatures(n_jobs=n_jobs, cache=cache).fit(None)
    settings = FeatureSettings.checked({"judge": judge, "language": language, "parser": parser})
    if settings.judge is not None and not able_judges(settings.judge, language):
        raise ValueError(
            "A verdict needs an entailment model as its judge, such as 'nli'. One with a single "
            "output cannot tell whether a text follows from another."
        )
    checked = check_pairs(pairs)
    warn_of_other_language(dict.fromkeys(chain.from_iterable(checked)), language)
    return pd.DataFrame(
        [verdict[:2] for verdict in pair_verdicts(checked, settings, n_jobs, cache)],
        index=pairs.index if isinstance(pairs, pd.DataFrame | pd.Series) else None,
        columns=["relation", "reason"],
        dtype=str,
    )
