"""Every row of a file with its similarity."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from symss_opt._errors import warn
from symss_opt._names import language_of
from symss_opt._outputs import check_outputs
from symss_opt._progress import status
from symss_opt.data import PairFile
from symss_opt.data.corpora import corpus_language, file_at_hand
from symss_opt.data.formats.table import FileForm
from symss_opt.data.layout.columns import Columns
from symss_opt.data.pair_file import Source
from symss_opt.data.text import Pair
from symss_opt.data.writing import check_output, with_columns, write_tables
from symss_opt.features import RoleFeatures
from symss_opt.features.settings import FeatureSettings
from symss_opt.features.sources.custom import CustomTerm
from symss_opt.scoring import WeightProfile
from symss_opt.scoring.choice import ProfileSource, profile_for
from symss_opt.scoring.matrix import empty_matrix
from symss_opt.scoring.profile import profile_file, weight_vector
from symss_opt.streaming.chunks import in_chunks
from symss_opt.streaming.features_file import RECOMPUTING, FeaturesFile, columns_of, suits
from symss_opt.verdict.batches import pair_verdicts


def iter_scores(
    source: Source,
    profile: WeightProfile | str | os.PathLike[str] = "general",
    *,
    language: str | None = None,
    columns: Columns | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    header: bool | None = None,
    quotes: bool | None = None,
    terms: Sequence[CustomTerm] | None = None,
    n_jobs: int | None = None,
    cache: bool | str = True,
    verdict: bool = False,
) -> Iterator[pd.DataFrame]:
    """Score a file, 5,000 rows at a time.

    Parameters
    ----------
    source : str or path
        A file or a corpus, as for `symss_opt.read_pairs`, or a features file.
    profile : WeightProfile, str or path, default="general"
    language : {"en", "es"}, optional
        As for `symss_opt.similarity`. A corpus or a features file knows its own.
    columns, encoding, sheet, header, quotes
        As for `symss_opt.read_pairs`.
    terms, n_jobs, cache
        As for `symss_opt.RoleFeatures`. The profile decides its other settings.
    verdict : bool, default=False
        Whether to add the ``relation`` and the ``reason`` that `symss_opt.verdicts` gives, with
        the profile's judge if it has one.

    Returns
    -------
    iterator of DataFrame
        The input's columns, then ``similarity``, which is NaN where a row has no pair. A profile
        with a threshold adds ``paraphrase``.

    Examples
    --------
    >>> [table["similarity"].shape for table in iter_scores("experiment2")]
    [(12,)]
    """
    features = RoleFeatures(terms=terms, n_jobs=n_jobs, cache=cache)
    form = FileForm(encoding=encoding, sheet=sheet, header=header, quotes=quotes)
    return _scored(source, profile, language, features, columns, form, verdict, out=None)


def write_scores(
    source: Source,
    path: str | os.PathLike[str],
    profile: WeightProfile | str | os.PathLike[str] = "general",
    *,
    language: str | None = None,
    columns: Columns | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    header: bool | None = None,
    quotes: bool | None = None,
    terms: Sequence[CustomTerm] | None = None,
    n_jobs: int | None = None,
    cache: bool | str = True,
    verdict: bool = False,
) -> None:
    """Write what `iter_scores` gives to one file, whole or not at all.

    Parameters
    ----------
    source : str or path
    path : str or path
        Its suffix chooses the format: .csv, .tsv, .jsonl, .xlsx or .parquet.
    profile, language, columns, encoding, sheet, header, quotes, terms, n_jobs, cache, verdict
        As for `iter_scores`.

    Examples
    --------
    >>> write_scores("experiment2", "scored.xlsx")
    """
    features, out = RoleFeatures(terms=terms, n_jobs=n_jobs, cache=cache), Path(path).expanduser()
    check_output(out)
    check_outputs({"path": [out]}, [file_at_hand(source), profile_file(profile)])
    form = FileForm(encoding=encoding, sheet=sheet, header=header, quotes=quotes)
    write_tables(_scored(source, profile, language, features, columns, form, verdict, out), out)


def _scored(
    source: Source,
    given: ProfileSource,
    language: str | None,
    features: RoleFeatures,
    columns: Columns | None,
    form: FileForm,
    verdict: bool,
    out: Path | None,
) -> Iterator[pd.DataFrame]:
    """Check the source now, and return its rows to be scored as they are asked for."""
    stored = FeaturesFile.open(source)
    known = language_of(stored.record["settings"]) if stored else corpus_language(source)
    profile = profile_for(given, language or known)
    features.set_params(**profile.features or {})
    file: FeaturesFile | PairFile | None = stored
    if file is None:
        if profile.features is None:
            raise ValueError(
                "This profile does not record how its features were made, so it cannot score "
                "text. Fit one on sentence pairs, or use a shipped one."
            )
        _check_terms(profile, features)
        file = PairFile(source, columns=columns, with_target=False, **form)
    status(file.description)
    if out:
        check_output(
            out, file.n_rows, file.n_columns + 1 + (profile.threshold is not None) + 2 * verdict
        )
    if isinstance(file, FeaturesFile):
        return _from_features(file, profile, features, verdict)
    if file.complaint:
        warn(f"{file.complaint} These rows get no score.")
    return _from_texts(file, profile, features, verdict)


def _from_texts(
    file: PairFile, profile: WeightProfile, features: RoleFeatures, verdict: bool
) -> Iterator[pd.DataFrame]:
    for chunk in in_chunks(file.chunks, file.n_rows):
        scores = np.full(len(chunk.table), np.nan)
        if chunk.pairs:
            scores[chunk.usable] = profile.score(features.transform(chunk.pairs))
        table = _with_scores(chunk.table, scores, profile)
        yield _with_verdicts(table, chunk.pairs, chunk.usable, features) if verdict else table


def _from_features(
    file: FeaturesFile, profile: WeightProfile, features: RoleFeatures, verdict: bool
) -> Iterator[pd.DataFrame]:
    wanted: dict[str, Any] = {**(profile.features or {}), "terms": features.terms}
    for number, (rows, matrix) in enumerate(in_chunks(file.blocks, file.n_rows)):
        if profile.features and not suits(matrix, wanted, columns_of(profile)):
            if not number:
                status(RECOMPUTING.format(file.name))
                _check_terms(profile, features)
            matrix = features.transform(rows[["sentence1", "sentence2"]])
        table = _with_scores(rows, profile.score(matrix), profile)
        pairs = list(zip(rows["sentence1"], rows["sentence2"], strict=True))
        yield _with_verdicts(table, pairs, slice(None), features) if verdict else table


def _check_terms(profile: WeightProfile, features: RoleFeatures) -> None:
    """See that the features lack no term of the profile, before any text is parsed."""
    weight_vector(profile, empty_matrix(features.get_feature_names_out()))


def _with_scores(table: pd.DataFrame, scores: np.ndarray, profile: WeightProfile) -> pd.DataFrame:
    added = {"similarity": scores}
    if profile.threshold is not None:
        added["paraphrase"] = pd.arrays.IntegerArray(
            (scores > profile.threshold).astype(int), mask=np.isnan(scores)
        )
    return with_columns(table, added)


def _with_verdicts(
    table: pd.DataFrame, pairs: list[Pair], usable: Any, features: RoleFeatures
) -> pd.DataFrame:
    """Add the verdicts on the pairs, which the ``usable`` rows hold."""
    given = {name: getattr(features, name) for name in ("language", "parser", "judge")}
    settings = FeatureSettings.checked(given)
    decided = pair_verdicts(pairs, settings, features.n_jobs, features.cache)
    rows = np.arange(len(table))[usable]
    found = pd.DataFrame([each[:2] for each in decided], rows, ["relation", "reason"])
    return with_columns(table, found.reindex(range(len(table))).to_dict("list"))
