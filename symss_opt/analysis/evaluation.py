"""How well a fitted estimator does on pairs that it has not seen."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.base import clone, is_classifier
from sklearn.pipeline import Pipeline

from symss_opt._names import language_of
from symss_opt._progress import progress
from symss_opt._workers import useful_jobs
from symss_opt.analysis.items import ByItem, by_group, by_item
from symss_opt.analysis.metrics import classification_metrics, ranking_metrics, regression_metrics
from symss_opt.analysis.weights import (
    by_reason,
    final_estimator,
    is_wide,
    ordering_table,
    weight_table,
    wide_note,
)
from symss_opt.data import Split, check_pairs, pair_key
from symss_opt.data.triples import as_groups, is_triples
from symss_opt.data.writing import plain
from symss_opt.features import RoleFeatures
from symss_opt.fitting.resampling import assign_folds
from symss_opt.fitting.targets import is_pairs
from symss_opt.languages import load_language
from symss_opt.languages.detection import foreign_texts
from symss_opt.scoring import WeightProfile
from symss_opt.scoring.choice import profile_for

_FOLDS = 5
_LEAVE_ONE_OUT_UP_TO = 30
_WORST = 8
#: With fewer pairs than this, a fit is better off with the general profile as its prior.
_FEW_PAIRS = 1000
#: Names and quotations make any corpus look a little foreign.
_LEAST_FOREIGN = 0.005


@dataclass(frozen=True, kw_only=True)
class FitResult:
    """What `evaluate_fit` found.

    Attributes
    ----------
    profile : WeightProfile
    history : DataFrame
        The estimator's ``history_``.
    metrics : DataFrame
        One row labelled ``"training"``, and one ``"test"`` or ``"cross-validated"``. Where items
        were rated several times, it adds the raters' ``reliability`` and the noise ``ceiling``.
    predictions : DataFrame
        The pairs behind the last row of `metrics`, by position: ``target``, ``predicted``,
        ``similarity``, and the texts ``first`` and ``second`` where they are known. For the
        paraphrase task, targets and predictions are 1 for a paraphrase and 0 otherwise. Where
        ratings were pooled, the metrics are about ``item_mean``. A ranking adds each row's
        ``group``, and its ``rank`` and ``predicted_rank`` there, from 1 for the most alike.
    errors : DataFrame
        The worst rows of `predictions`, one for an item, with the ``terms`` of each one's score.
    notes : list of str
        What a reader should know before quoting a figure.
    features : RoleFeatures or None
        The model's transformer, if it has one. It lets a report explain a user's own terms.
    """

    profile: WeightProfile
    history: pd.DataFrame = field(repr=False)
    metrics: pd.DataFrame
    predictions: pd.DataFrame = field(repr=False)
    errors: pd.DataFrame = field(repr=False)
    notes: list[str]
    features: RoleFeatures | None = field(default=None, repr=False)

    @property
    def weights(self) -> pd.DataFrame:
        """Each term's ``kind``, ``weight``, interval (``low``, ``high``) and ``determined``."""
        return weight_table(self.profile)

    @property
    def orderings(self) -> pd.DataFrame:
        """The ``probability`` that a ``role`` lies ``above`` another; empty without draws."""
        return ordering_table(self.profile)

    def to_dict(self) -> dict[str, Any]:
        """Return the metrics, weights, notes and signature as plain Python values."""
        return {
            "task": self.profile.task,
            "metrics": plain(self.metrics).to_dict("index"),
            "weights": plain(self.weights).to_dict("index"),
            "orderings": self.orderings.to_dict("records"),
            "notes": self.notes,
            "features": self.profile.features,
            "signature": self.profile.signature,
        }


def evaluate_fit(
    model: Any,
    train: Split,
    test: Split | None = None,
    *,
    items: Any = None,
    raters: Any = None,
    groups: Any = None,
    test_groups: Any = None,
    n_jobs: int | None = None,
) -> FitResult:
    """Measure a fitted model on a test set, or by cross-validation where there is none.

    Parameters
    ----------
    model : a SyMSS estimator, or a pipeline that ends in one
        Already fitted on ``train``.
    train : Split
        For a ranker, ``X`` may be triples, with None as ``y``.
    test : Split, optional
        Without it, the predictions of five folds are pooled; up to 30 items are left out one at
        a time. The folds follow the model's seed, and an item's rows share a fold.
    items, raters : array-like, optional
        The ids of the rows of ``train``, as given to ``fit``. Test items are told by their texts.
    groups, test_groups : array-like, optional
        For a ranker, the groups of the rows of ``train`` and of ``test``. A group shares a fold.
    n_jobs : int, optional
        Workers for the folds.

    Returns
    -------
    FitResult

    Examples
    --------
    >>> from symss_opt import SyMSSRegressor
    >>> X = np.random.default_rng(0).random((100, 3))
    >>> y = X @ [0.2, 0.5, 0.3]
    >>> result = evaluate_fit(SyMSSRegressor(random_state=0).fit(X, y), Split("toy", X, y))
    >>> result.metrics["pearson"].round(2).to_dict()
    {'training': 1.0, 'cross-validated': 1.0}
    """
    estimator = final_estimator(model)
    profile = estimator.profile_
    train, fitted = _read(model, train, items=items, raters=raters, groups=groups)
    weights = weight_table(profile)
    notes = [f"Not determined: {terms}." for terms in by_reason(profile.undetermined)]
    notes += wide_note(weights.index[is_wide(weights)]) + fitted.notes + _advice(estimator)
    sampling = profile.signature.get("sampling", {})
    had_ids = "raters" in sampling or sampling.get("items_by") == "ids"
    if had_ids and items is None and raters is None:
        notes.append(
            "The fit had ids, but this evaluation has none, so it may measure single ratings and "
            "split an item among the folds. Give evaluate_fit the same items= and raters=."
        )
    rounds = {"training": (fitted, _predict(estimator, fitted.split.X))}
    if test is not None:
        test, held = _read(model, test, items=None, raters=None, groups=test_groups)
        rounds["test"] = held, _predict(estimator, held.split.X)
        if shared := int(shared_pairs(held.split, fitted.split).sum()):
            notes.append(
                f"{shared:,} of the {len(held.items):,} test pairs are also training pairs."
            )
    else:
        try:
            rounds["cross-validated"] = fitted, _cross_predict(estimator, fitted, n_jobs)
        except ValueError as error:
            notes.append(f"All figures are on training data, as a fold cannot be fitted: {error}")
    notes += _language_notes(profile, {"training": train, "test": test})
    metrics = {
        label: {"data": part.split.name, "pairs": len(part.items)}
        | _measure(profile, part, rows["predicted"])
        | part.agreement
        for label, (part, rows) in rounds.items()
    }
    (part, measured), given = list(rounds.values())[-1], test or train
    if part.groups is not None:
        ranks = measured.assign(y=part.split.y).groupby(part.groups).rank(ascending=False)
        measured = measured.assign(
            group=part.groups, rank=ranks["y"], predicted_rank=ranks["predicted"]
        )
    predictions = measured.iloc[part.places].reset_index(drop=True)
    predictions.insert(0, "target", given.y)
    if given.pairs is not None:
        predictions[["first", "second"]] = given.pairs
    if len(measured) < len(predictions):
        predictions["item_mean"] = part.split.y[part.places]
    terms = _worst_errors(measured.assign(target=part.split.y), profile, part)
    first_rows = np.unique(part.places, return_index=True)[1]
    return FitResult(
        profile=profile,
        history=estimator.history_,
        metrics=pd.DataFrame.from_dict(metrics, orient="index"),
        predictions=predictions,
        errors=predictions.loc[first_rows[list(terms)]].assign(terms=list(terms.values())),
        notes=notes,
        features=_transformer_of(model),
    )


def _read(model: Any, split: Split, **ids: Any) -> tuple[Split, ByItem]:
    """Return a split with its features, and its rows as the fit sees them."""
    estimator = final_estimator(model)
    if estimator.profile_.task != "ranking":
        if ids.pop("groups") is not None:
            raise ValueError("Only a SyMSSRanker takes groups. For rows of one pair, give items=.")
        split = _prepared(model, split)
        return split, by_item(split, estimator, **ids)
    if is_triples(split.X):
        pairs, y, ids = as_groups(split.X, split.y, **ids)
        split = Split(split.name, pairs, y)
    elif ids["groups"] is None and estimator.profile_.signature.get("n_groups"):
        raise ValueError(
            f"The ranker was fitted within groups, so give those of {split.name} too, as groups= "
            "or test_groups=."
        )
    split = _prepared(model, split)
    return split, by_group(split, **ids)


def _measure(profile: WeightProfile, part: ByItem, predicted: pd.Series) -> dict[str, float]:
    if part.groups is not None:
        return ranking_metrics(part.split.y, predicted, part.groups)
    measure = classification_metrics if profile.task == "paraphrase" else regression_metrics
    return measure(part.split.y, predicted)


def _transformer_of(model: Any) -> RoleFeatures | None:
    model = getattr(model, "best_estimator_", model)
    steps = [*model.named_steps.values()] if isinstance(model, Pipeline) else []
    found = [*steps, final_estimator(model).features]
    return next((step for step in found if isinstance(step, RoleFeatures)), None)


def shared_pairs(split: Split, *others: Split) -> np.ndarray:
    """Mark the pairs of ``split`` that another split holds too, as far as their texts tell."""
    if split.pairs is None:
        return np.zeros(len(split.y), dtype=bool)
    known = {key for other in others for key in _pair_keys(other)}
    return np.array([key in known for key in _pair_keys(split)], dtype=bool)


def check_split(split: Split) -> Split:
    """Refuse a split whose parts do not belong together."""
    if split.y is None:
        raise ValueError(f"{split.name} has no labels or ratings to measure against.")
    lengths = {len(part) for part in (split.X, split.y, split.pairs) if part is not None}
    if len(lengths) > 1:
        raise ValueError(f"In {split.name}, X, y and pairs differ in length: {sorted(lengths)}.")
    pairs = None if split.pairs is None else check_pairs(split.pairs)
    return split._replace(y=np.ravel(split.y), pairs=pairs)


def read_held_out_targets(split: Split, classes: np.ndarray | None) -> np.ndarray:
    """Return labels that are all among the training ``classes``, or else ratings as numbers."""
    if classes is None:
        if not np.isfinite(ratings := pd.to_numeric(split.y, errors="coerce")).all():
            raise ValueError(f"{split.name} needs a number as the rating of every pair.")
        return ratings
    if unknown := [label for label in pd.unique(split.y).tolist() if label not in classes.tolist()]:
        raise ValueError(
            f"{split.name} has the label {unknown[0]!r}, but the training pairs have "
            f"{classes.tolist()}; use the same two labels in both."
        )
    return split.y


def _advice(estimator: Any) -> list[str]:
    """Recommend the general prior to a small fit that could take it and has not chosen one."""
    profile = estimator.profile_
    general = profile_for(None, language_of(profile.features or {}))
    is_open = estimator.prior == "auto" and estimator.profile is None
    is_small = profile.signature["n_pairs"] < _FEW_PAIRS
    if not (is_open and is_small and profile.features == general.features):
        return []
    return [
        f"{profile.signature['n_pairs']:,} pairs say little about rare changes, such as a role "
        "swap or a negation. To keep what the general profile knows of them, fit with --prior "
        f'{general.name} (prior="{general.name}" in Python).'
    ]


def _language_notes(profile: WeightProfile, splits: dict[str, Split | None]) -> list[str]:
    """Say how much of the text is in another language than that of the features."""
    language, notes = language_of(profile.features or {}), []
    for part, split in splits.items() if profile.signature.get("features") else ():
        texts = dict.fromkeys(text for pair in (split and split.pairs) or () for text in pair)
        share, example, code = foreign_texts(texts, language)
        if share >= _LEAST_FOREIGN:
            looks = load_language(code).name if code else "like another language"
            notes.append(
                f"At least {share:.0%} of the {part} texts are not {load_language(language).name}, "
                f"and their scores mean little. Most look {looks}, such as {example[:60]!r}."
            )
    return notes


def _pair_keys(split: Split) -> list[tuple[str, str]]:
    return [pair_key(a, b) for a, b in split.pairs or []]


def _prepared(model: Any, split: Split) -> Split:
    """Turn texts into the feature matrix, once for all folds, and labels into 1 and 0."""
    name, X, _, pairs = split = check_split(split)
    estimator = final_estimator(model)
    # A table for a ColumnTransformer may hold more than the texts.
    if is_pairs(X) and not (isinstance(X, pd.DataFrame) and X.shape[1] > 2):
        pairs = check_pairs(X)
    model = getattr(model, "best_estimator_", model)
    if isinstance(model, Pipeline) and len(model) > 1:
        X = model[:-1].transform(X)
    if is_pairs(X):
        X = (estimator.features or RoleFeatures(**estimator.profile_.features)).transform(X)
    y = read_held_out_targets(split, getattr(estimator, "classes_", None))
    if is_classifier(estimator):
        y = (y == estimator.similar_class_).astype(int)
    return Split(name, X if isinstance(X, pd.DataFrame) else np.asarray(X), y, pairs)


def _predict(estimator: Any, X: Any) -> pd.DataFrame:
    predicted = estimator.predict(X)
    if is_classifier(estimator):
        predicted = (predicted == estimator.similar_class_).astype(int)
    return pd.DataFrame({"predicted": predicted, "similarity": estimator.profile_.score(X)})


def _cross_predict(estimator: Any, part: ByItem, n_jobs: int | None) -> pd.DataFrame:
    seed, train = estimator.profile_.signature["seed"], part.split
    n_items = len(np.unique(part.items))
    labels = train.y if is_classifier(estimator) else np.zeros(len(train.y))
    n_folds = n_items if n_items <= _LEAVE_ONE_OUT_UP_TO else _FOLDS
    folds = assign_folds(labels, n_folds, seed, part.items)
    blank = clone(estimator).set_params(
        n_bootstrap=0, checkpoint=None, callback=None, n_jobs=None, random_state=seed
    )
    if getattr(blank, "standardize", False):
        blank.set_params(standardize=False)  # The targets have been standardised already.
    threshold = estimator.profile_.threshold
    numbers = part._replace(split=train._replace(pairs=None))  # Workers have no use for the texts.
    jobs = [delayed(_fold)(blank, numbers, folds == k, threshold) for k in np.unique(folds)]
    parts = []
    with progress("Cross-validating", len(jobs), "folds") as bar:
        for rows in Parallel(useful_jobs(n_jobs), return_as="generator")(jobs):
            parts.append(rows)
            bar.update()
    return pd.concat(parts).sort_index()


def _fold(blank: Any, part: ByItem, held: np.ndarray, threshold: float | None) -> pd.DataFrame:
    train, items = part.split, part.variants[~held] if part.has_repeats else None
    groups = {} if part.groups is None else {"groups": part.groups[~held]}
    estimator = clone(blank).fit(train.X[~held], train.y[~held], items=items, **groups)
    rows = _predict(estimator, train.X[held]).set_axis(np.flatnonzero(held))
    if is_classifier(estimator):
        # Each fold has its own threshold; lining them up lets one curve describe all folds.
        rows["similarity"] += threshold - estimator.threshold_
    return rows


def _worst_errors(
    predictions: pd.DataFrame, profile: WeightProfile, part: ByItem
) -> dict[int, Any]:
    """Return the terms of the worst predictions, by their positions."""
    if part.groups is not None:
        predictions = predictions.assign(
            predicted=-predictions["predicted_rank"], target=-predictions["rank"]
        )
    is_wrong = predictions["predicted"] != predictions["target"]
    # A label that most of an item's raters did not give is no error of ours.
    wrong = predictions[is_wrong & (is_wrong.groupby(part.variants).transform("mean") >= 0.5)]
    too_high = wrong["predicted"] > wrong["target"]
    if profile.task == "paraphrase":
        size = (wrong["similarity"] - profile.threshold).abs()
    else:
        size = (wrong["predicted"] - wrong["target"]).abs()
    if part.groups is not None:
        levels = predictions["similarity"].groupby(part.groups).transform("mean")
        size *= (predictions["similarity"] - levels).abs()[size.index]
    size = size.sort_values(ascending=False, kind="stable")
    size = size[~pd.Index(part.variants[size.index]).duplicated()]
    # Half from each side, or the rarer kind of mistake would never be seen.
    worst = size.groupby(too_high[size.index]).head(_WORST // 2)
    table = pd.DataFrame(part.split.X)
    return {row: profile.contributions(list(table), list(table.iloc[row])) for row in worst.index}
