"""Settings from a TOML file and from flags. Whatever neither gives keeps the library's default."""

import tomllib
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from symss_opt._errors import unknown_name
from symss_opt.cli.custom_terms import load_terms
from symss_opt.data.corpora import corpus_language
from symss_opt.features import RoleFeatures
from symss_opt.features.judge.models import each_judge

#: Each table's keys. Apart from ``seed`` and ``most_alike``, they are arguments in the library.
TABLES = {
    "": ("seed", "n_jobs"),
    "features": ("method", "measure", "language", "parser", "encoder", "judge", "terms", "cache"),
    "evolution": (
        "n_parents",
        "n_offspring",
        "n_generations",
        "patience",
        "n_restarts",
        "n_bootstrap",
        "profile",
        "fixed",
        "bounds",
        "prior",
        "start",
        "max_terms",
    ),
    "similarity": ("fitness", "regularization", "standardize"),
    "paraphrase": ("fitness", "regularization", "min_precision", "class_weight"),
    "ranking": ("fitness", "regularization", "most_alike"),
    "tradeoff": ("count_terms", "n_profiles", "best", "floors"),
}
#: The class that each estimator's table is for. They are imported only for a fit.
_ESTIMATORS = {
    "similarity": "SyMSSRegressor",
    "paraphrase": "SyMSSClassifier",
    "ranking": "SyMSSRanker",
}
#: Where the command differs from the library. The seed is fixed so that a fit can be resumed.
_DEFAULTS = {"seed": 0, "n_jobs": -1, "evolution.n_bootstrap": 200}
#: TOML has no None, so these take ``false`` for it.
_OPTIONAL = (
    "encoder",
    "judge",
    "patience",
    "profile",
    "prior",
    "start",
    "max_terms",
    "min_precision",
    "class_weight",
    "best",
)
_KEYS = [f"{table}.{key}".lstrip(".") for table, keys in TABLES.items() for key in keys]
_FULL_NAMES = {key.rpartition(".")[2]: key for key in _KEYS}


class Settings:
    """A config file's values, overridden by the flags that were given."""

    def __init__(self, config: Path | None = None, **flags: Any) -> None:
        given = {_FULL_NAMES[name]: value for name, value in flags.items() if value is not None}
        self._values: dict[str, Any] = _DEFAULTS | (read_config(config) if config else {}) | given
        if self._values.get("evolution.prior") == "none":
            self._values["evolution.prior"] = None
        if "features.judge" in self._values:
            # In the form that a profile stores, so that the two can be compared.
            judges = list(each_judge(self._values["features.judge"]))
            self._values["features.judge"] = judges if judges[1:] else next(iter(judges), None)
        if (terms := self._values.get("features.terms")) is not None:
            folder = config.parent if config and "features.terms" not in given else Path()
            self._values["features.terms"] = load_terms(terms, folder) or None

    @classmethod
    def for_data(cls, sources: Iterable[object], config: Path | None, **flags: Any) -> "Settings":
        """Let corpora that are named say which language they are in, unless a flag does."""
        return cls(config, **flags | {"language": flags["language"] or corpus_language(*sources)})

    def table(self, name: str) -> dict[str, Any]:
        """Return the values that are set in one table."""
        split = ((key.rpartition("."), value) for key, value in self._values.items())
        return {key: value for (table, _, key), value in split if table == name}

    def role_features(self, base: Mapping[str, Any] | None = None) -> RoleFeatures:
        """Build and check the transformer; ``base`` supplies the settings that are not given."""
        arguments = {**(base or {}), **self.table("features")}
        return RoleFeatures(n_jobs=self._values["n_jobs"], **arguments).fit(None)

    def for_scoring(self) -> dict[str, Any]:
        """Return the settings that a profile leaves open."""
        chosen = self.role_features().get_params()
        how = {name: chosen[name] for name in ("terms", "n_jobs", "cache")}
        return how | {"language": self.table("features").get("language")}

    def estimator(self, name: str) -> Any:
        """Build an estimator from its table and the settings that all of them share."""
        from symss_opt import estimators

        shared = {"random_state": self._values["seed"], "n_jobs": self._values["n_jobs"]}
        build = getattr(estimators, _ESTIMATORS[name])
        arguments = self.table("evolution") | self.table(name)
        arguments.pop("most_alike", None)
        return build(**shared, **arguments)


def read_config(path: Path) -> dict[str, Any]:
    """Read and check a file's settings, each under the name ``table.key``."""
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise ValueError(f"{path} is not valid TOML in UTF-8: {error}.") from error
    values: dict[str, Any] = {}
    for name, value in document.items():
        if isinstance(value, dict):
            values |= {f"{name}.{key}": inner for key, inner in value.items()}
        else:
            values[name] = value
    for key, value in values.items():
        if key not in _KEYS:
            raise ValueError(f"{path}: {_unknown(key)}")
        if value is False and key.rpartition(".")[2] in _OPTIONAL:
            values[key] = None
        # The estimators would call it random_state.
        if key == "seed" and (type(value) is not int or value < 0):
            raise ValueError(f"{path}: seed must be a whole number, 0 or more, not {value!r}.")
    return values


def _unknown(key: str) -> str:
    table, _, name = key.rpartition(".")
    if table not in TABLES:
        return str(unknown_name("table", table, filter(None, TABLES)))
    if name in TABLES:
        return f"{name!r} is a table. Write [{name}], with its settings on the lines below."
    nearest = next(iter(get_close_matches(name, _FULL_NAMES, n=1)), None)
    homes = [home for home, keys in TABLES.items() if nearest in keys]
    if not homes or table in homes:
        return str(unknown_name("setting", name, TABLES[table]))
    place = " or ".join(f"under [{home}]" if home else "above the first table" for home in homes)
    if nearest == name:
        return f"The setting {name!r} belongs {place}."
    return f"Unknown setting {name!r}. Did you mean {nearest!r}, {place}?"
