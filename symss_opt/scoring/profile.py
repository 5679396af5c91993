"""A set of weights with all that is needed to score with it again."""

import json
import math
import os
import re
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from difflib import get_close_matches
from numbers import Real
from pathlib import Path
from typing import Any, get_args

import numpy as np

from symss_opt._errors import unknown_name, warn
from symss_opt._files import write_text
from symss_opt._names import TaskKind, are_compatible, record_of, spelled_out
from symss_opt.scoring.columns import check_names
from symss_opt.scoring.formula import raw_scores, term_values, to_similarity
from symss_opt.scoring.matrix import FeatureMatrix, Layout, read_matrix
from symss_opt.scoring.storage import as_document, as_text, from_document

_HASH = re.compile(r"sha256:\w+")
_SHIPPED = Path(__file__).with_name("profiles")
_TASKS = get_args(TaskKind)


def shipped_profiles() -> list[str]:
    """List the names that `WeightProfile.load` takes in place of a path."""
    return sorted(path.stem for path in _SHIPPED.glob("*.json"))


@dataclass(frozen=True, kw_only=True)
class OrdinalFit:
    """The weights that the order of a fit's ratings gives, whatever their scale."""

    __pydantic_config__ = {"extra": "forbid", "allow_inf_nan": False}  # noqa: RUF012

    values: dict[str, float]
    #: The weights that the ratings themselves gave. Once those are edited, these no longer apply.
    beside: dict[str, float]
    draws: dict[str, list[float]]


@dataclass(frozen=True, kw_only=True)
class WeightProfile:
    """The weights of the score, the features that they apply to, and how they were made.

    Attributes
    ----------
    name : str or None
        A label for tables and reports.
    task : {"similarity", "paraphrase", "ranking"} or None
    weights : dict of str to float
        The weight of each role. Only their ratios matter, so they are scaled to sum to 1.
    penalties, bonuses : dict of str to float
        The factor of each further term.
    floor : float
        The raw score, 0 or less, that is shown as similarity 0.
    threshold : float or None
        A pair with a similarity above it is a paraphrase.
    calibration : dict of str to float
        ``intercept + slope * similarity`` is a rating, or the log-odds of a paraphrase. Ratings
        are kept between ``low`` and ``high`` where those are given.
    features : dict or None
        The arguments of `RoleFeatures`, with ``language`` unless it is English and ``judge`` if
        there is one; None for weights fitted on a user's own matrix.
    undetermined : dict of str to str
        The terms that the data could not determine, each with the reason.
    signature : dict
        The data's hash, the fitness, the seed and the versions behind the weights.
    draws : dict of str to list of float
        The value of each term, and of ``"threshold"``, in every bootstrap refit.
    ordinal : object or None
        For a fit to ratings, what `by_order` returns.

    Examples
    --------
    >>> profile = WeightProfile(weights={"subject": 1, "verb": 3})
    >>> profile.weights
    {'subject': 0.25, 'verb': 0.75}
    >>> profile.score([[1.0, 0.5], [float("nan"), 0.5]])
    array([0.625, 0.5  ])
    """

    __pydantic_config__ = {"extra": "forbid", "allow_inf_nan": False}  # noqa: RUF012

    name: str | None = None
    task: TaskKind | None = None
    weights: dict[str, float]
    penalties: dict[str, float] = field(default_factory=dict)
    bonuses: dict[str, float] = field(default_factory=dict)
    floor: float = 0.0
    threshold: float | None = None
    calibration: dict[str, float] = field(default_factory=dict, repr=False)
    features: dict[str, str | list[str] | None] | None = None
    undetermined: dict[str, str] = field(default_factory=dict, repr=False)
    signature: dict[str, Any] = field(default_factory=dict, repr=False)
    draws: dict[str, list[float]] = field(default_factory=dict, repr=False)
    ordinal: OrdinalFit | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        for kind in ("weights", "penalties", "bonuses"):
            object.__setattr__(self, kind, _checked_terms(kind, getattr(self, kind)))
        check_names([*self.weights, *self.penalties, *self.bonuses])
        if self.task not in (None, *_TASKS):
            raise unknown_name("task", self.task, _TASKS)
        total = float(sum(self.weights.values()))
        if not 0 < total < math.inf:
            raise ValueError("At least one role needs a weight above 0.")
        if not -math.inf < self.floor <= 0:
            raise ValueError(f"The floor must be 0 or less, but is {self.floor}.")
        lengths = {len(values) for values in self.draws.values()}
        if self.draws and (len(lengths) > 1 or 0 in lengths or self.weights.keys() - self.draws):
            raise ValueError("The draws must hold equally many values for every role and term.")
        # Weights that already sum to 1 keep their last digit, so a saved profile loads unchanged.
        total = 1.0 if math.isclose(total, 1, rel_tol=1e-12) else total
        shares = {role: weight / total for role, weight in self.weights.items()}
        object.__setattr__(self, "weights", shares)
        if self.ordinal and self.ordinal.values.keys() != self.ordinal.beside.keys():
            raise ValueError("The ordinal fit must hold a value for every role and term.")
        if self.ordinal and self.ordinal.beside != self.values:
            object.__setattr__(self, "ordinal", None)

    @property
    def values(self) -> dict[str, float]:
        """Every role's weight and every term's factor, by name."""
        return self.weights | self.penalties | self.bonuses

    @property
    def intervals(self) -> dict[str, tuple[float, float]]:
        """The 95% percentile interval of everything in `draws`; empty without a bootstrap."""
        # The "weibull" positions, p(n + 1), keep the coverage right when draws are few.
        return {
            name: tuple(np.quantile(values, [0.025, 0.975], method="weibull").tolist())
            for name, values in self.draws.items()
        }

    def by_order(self) -> "WeightProfile | None":
        """Return the weights that do not depend on the scale of the targets, for a comparison.

        Returns
        -------
        WeightProfile or None
            For labels and rankings, this profile. For ratings, that of a refit which saw only
            their order, or None if the profile holds no such refit.
        """
        if self.ordinal is None:
            return None if self.task == "similarity" else self
        kinds: dict[str, Any] = {
            kind: {name: self.ordinal.values[name] for name in getattr(self, kind)}
            for kind in ("weights", "penalties", "bonuses")
        }
        draws = self.ordinal.draws if self.draws else {}
        return replace(self, task="ranking", calibration={}, draws=draws, ordinal=None, **kinds)

    def probability_above(self, first: str, second: str) -> float:
        """Return the share of bootstrap refits in which ``first`` outweighs ``second``.

        Ties count half.

        Examples
        --------
        >>> draws = {"subject": [0.4, 0.3, 0.6, 0.2], "verb": [0.6, 0.7, 0.4, 0.8]}
        >>> profile = WeightProfile(weights={"subject": 0.4, "verb": 0.6}, draws=draws)
        >>> profile.probability_above("verb", "subject")
        0.75
        """
        if not self.draws:
            raise ValueError("This profile has no bootstrap draws; fit it with n_bootstrap=200.")
        for name in (first, second):
            if name not in self.draws:
                raise unknown_name("term", name, self.draws)
        return float(np.sign(np.subtract(self.draws[first], self.draws[second])).mean() + 1) / 2

    def score(self, X: Any) -> np.ndarray:
        """Score the pairs of a feature matrix.

        Parameters
        ----------
        X : DataFrame or array-like of shape (n_pairs, n_features)
            The output of `RoleFeatures` with this profile's `features`, or one similarity column
            per role with NaN where a pair lacks the role.

        Returns
        -------
        ndarray of shape (n_pairs,)
            Similarities in [0, 1].
        """
        check_settings(self, record_of(X))
        matrix = read_matrix(X)
        if matrix.is_custom and (largest := matrix.similarity.max(initial=0)) > 1 + 1e-6:
            warnings.warn(
                f"The matrix holds similarities up to {largest:g}, but scores are clipped to "
                "[0, 1]. Divide it by the top of its scale, and fit on that.",
                stacklevel=2,
            )
        raw = raw_scores(matrix, weight_vector(self, matrix))
        return to_similarity(raw, self.floor).clip(0, 1)

    def contributions(self, columns: Sequence[str], row: Sequence[float]) -> dict[str, float]:
        """Split one pair's similarity into named terms that sum to it.

        Parameters
        ----------
        columns : sequence of str
            The names of the feature matrix's columns.
        row : sequence of float
            The pair's row of that matrix.

        Returns
        -------
        dict of str to float
            Each role, penalty and bonus; then, unless they are 0, ``"baseline"`` (the shift by
            `floor`) and ``"clipping"`` (what brings the sum into [0, 1]).
        """
        matrix = read_matrix([row], columns)
        vector = weight_vector(self, matrix)
        values = term_values(matrix, vector)[0] / (1 - self.floor) + 0.0  # -0.0 becomes 0.0
        unclipped = to_similarity(raw_scores(matrix, vector), self.floor)[0]
        extra = {
            "baseline": -self.floor / (1 - self.floor),
            "clipping": float(unclipped.clip(0, 1) - unclipped),
        }
        named = zip(matrix.layout.names, values.tolist(), strict=True)
        known = self.values
        terms = {name: value for name, value in named if name in known}
        return terms | {name: value for name, value in extra.items() if value}

    def to_dict(self) -> dict[str, Any]:
        """Return what `save` writes, as plain Python values."""
        return as_document(asdict(self), self.intervals)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the profile as JSON, whole or not at all; in a folder, as ``profile.json``."""
        write_text(_file(path), as_text(self.to_dict()))

    @classmethod
    def load(cls, source: "str | os.PathLike[str] | WeightProfile") -> "WeightProfile":
        """Read a saved profile, or one that ships with the package.

        Parameters
        ----------
        source : str, path or WeightProfile
            A shipped profile's name, a JSON file, or a folder that holds ``profile.json``. A
            profile is returned as it is.

        Examples
        --------
        >>> round(WeightProfile.load("paper-similarity").weights["verb"], 3)
        0.247
        """
        if isinstance(source, WeightProfile):
            return source
        path = _locate(source)
        try:
            document = json.loads(path.read_bytes())
        except (ValueError, RecursionError) as error:
            raise ValueError(
                f"{path} is damaged or is not a profile: it is not JSON ({error}). "
                "Use the profile.json that a fit writes."
            ) from error
        return from_document(cls, document, path)


def _checked_terms(kind: str, terms: Any) -> dict[str, float]:
    """Copy a dict or a Series of weights."""
    if not hasattr(terms, "items") or not all(isinstance(name, str) for name in dict(terms)):
        raise TypeError(f"{kind} must be a dict from names to numbers, such as {{'verb': 0.3}}.")
    for name, value in terms.items():
        if not (isinstance(value, Real) and 0 <= float(value) < math.inf):
            raise ValueError(f"The weight of {name!r} must be 0 or more, but is {value!r}.")
    return {name: float(value) for name, value in terms.items()}


def weight_vector(profile: WeightProfile, matrix: FeatureMatrix) -> np.ndarray:
    """List a profile's values in a matrix's order, or say why the two do not belong together.

    A term that the profile does not know, having come after its fit, gets the factor 0.
    """
    layout = matrix.layout
    if extra := [role for role in layout.roles if role not in profile.weights]:
        raise _mismatch(profile, f"has no weights for the roles {', '.join(extra)}")
    ours = Layout(tuple(profile.weights), tuple(profile.penalties), tuple(profile.bonuses))
    # A user's own matrix may leave terms out: they are absent from every pair.
    for kind, theirs, known in zip(Layout._fields, layout, ours, strict=True):
        if not matrix.is_custom and (missing := [name for name in known if name not in theirs]):
            _check_missing(profile, kind, missing, layout)
    return as_vector(profile, layout)


def _check_missing(profile: WeightProfile, kind: str, missing: list[str], layout: Layout) -> None:
    """Let a matrix lack only the terms that came after it was stored."""
    from symss_opt.features.settings import known_term, known_terms

    terms = known_terms() | {name: term for name in missing if (term := known_term(name))}
    newest = max((terms[name].since for name in layout.penalties if name in terms), default=0)
    needed = [name for name in missing if name not in terms or not 0 < newest < terms[name].since]
    if profile.features and kind == "penalties" and needed and terms.keys().isdisjoint(needed):
        near = "".join(
            f" Or did you mean {n!r}?" for n in get_close_matches(needed[0], terms, 1, 0.8)
        )
        raise ValueError(
            f"The profile also needs the penalties {', '.join(needed)}, which are not ours. A "
            f"profile holds no code, so give their functions: terms=[{', '.join(needed)}] in "
            f"Python, or --term FILE.py:{needed[0]} on the command line.{near}"
        )
    if profile.features and kind == "bonuses":
        raise ValueError(
            f"The profile also needs {', '.join(f'bonus:{name}' for name in needed)}, which no "
            "text gives. Score a matrix with such columns, or fit with terms= in their place."
        )
    if needed:
        raise _mismatch(profile, f"also needs the {kind} {', '.join(needed)}")
    warn(
        f"These features come from an earlier version, and lack {', '.join(missing)}, which count "
        "as 0. Compute them again from the texts, as the symss command does by itself."
    )


def _mismatch(profile: WeightProfile, fault: str) -> ValueError:
    remedy = (
        f"Make them with RoleFeatures({_arguments(profile.features)})."
        if profile.features
        else f"It was made for: {', '.join(profile.values)}."
    )
    return ValueError(f"The features do not match the profile, which {fault}. {remedy}")


def as_vector(profile: WeightProfile, layout: Layout) -> np.ndarray:
    """List a profile's values for any layout. A role that it lacks gets its mean, a term 0."""
    return np.array(
        [
            *(profile.weights.get(role, 1 / len(profile.weights)) for role in layout.roles),
            *(profile.penalties.get(name, 0.0) for name in layout.penalties),
            *(profile.bonuses.get(name, 0.0) for name in layout.bonuses),
        ]
    )


def from_vector(vector: np.ndarray, layout: Layout, **fields: Any) -> WeightProfile:
    """Build the profile that has these values, and any other fields."""
    values = dict(zip(layout.names, vector.tolist(), strict=True))
    weights, penalties, bonuses = ({name: values[name] for name in kind} for kind in layout)
    return WeightProfile(weights=weights, penalties=penalties, bonuses=bonuses, **fields)


def check_settings(profile: WeightProfile, record: Mapping[str, Any]) -> None:
    """Refuse a matrix that records other settings than the profile's; warn of another version."""
    ours, theirs = spelled_out(profile.features), spelled_out(record.get("settings"))
    if differing := {k: v for k, v in theirs.items() if ours.get(k, v) != v}:
        raise ValueError(
            f"The features do not match the profile: they were made with {_arguments(differing)}. "
            f"Make them with RoleFeatures({_arguments(ours)})."
        )
    check_versions(profile, record.get("versions", {}))


def check_versions(profile: WeightProfile, versions: Mapping[str, Any]) -> None:
    """Warn if a profile was fitted on another version of the features, or of a judge."""
    recorded = profile.signature.get("versions", {})
    for name in (name for name in versions if name.startswith("judge")):
        hashes = {h for it in (recorded, versions) for h in _HASH.findall(str(it.get(name)))}
        if len(hashes) > 1:
            warn(
                f"The profile was fitted with the judge {recorded[name]}, but this is "
                f"{versions[name]}, so its scores may have shifted. Fit it again with this one."
            )
    given, fitted = versions.get("features"), recorded.get("features")
    if None not in (given, fitted) and not are_compatible(given, fitted):
        warn(
            f"The profile was fitted on version {fitted} of the features, but these are version "
            f"{given}, so its scores may have shifted. Fit it again on these features.",
        )


def _arguments(settings: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in settings.items())


def profile_file(source: object) -> Path | None:
    """Give the file that `WeightProfile.load` would read, if it would read one."""
    if not isinstance(source, str | os.PathLike):
        return None
    return _SHIPPED / f"{source}.json" if source in shipped_profiles() else _file(source)


def _file(source: str | os.PathLike[str]) -> Path:
    path = Path(source).expanduser()
    return path / "profile.json" if path.is_dir() else path


def _locate(source: str | os.PathLike[str]) -> Path:
    if (path := profile_file(source)) is None:
        raise TypeError(
            "A profile is a WeightProfile (a fitted model's is its profile_), a path or a shipped "
            f"name, not {type(source).__name__}."
        )
    if source in shipped_profiles() and _file(source).is_file():
        warnings.warn(
            f"{source!r} means the shipped profile. For the one in this folder, write ./{source}",
            stacklevel=3,
        )
    if not path.exists():
        raise FileNotFoundError(
            f"No profile at {path}. Give a saved profile or one of: "
            f"{', '.join(shipped_profiles())}."
        )
    return path
