"""Put several profiles' weights on one scale, and say what had to be left out."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import pandas as pd
from scipy.linalg import helmert

from symss_opt.analysis.pairing import Sampling
from symss_opt.analysis.significance import Estimate, equality_p_value, paired_p_value
from symss_opt.analysis.weights import by_reason
from symss_opt.scoring import WeightProfile

#: Fewer draws say too little about a covariance.
MIN_DRAWS = 10


class Scaled(NamedTuple):
    """A profile on the common scale. Its draws have no rows if they cannot support a test."""

    values: pd.Series
    draws: pd.DataFrame
    determined: pd.Series
    #: The determined terms that the user has not fixed.
    fitted: pd.Series
    sampling: Sampling

    @property
    def n_fitted(self) -> int:
        """The weights that use up degrees of freedom, unlike fixed and undetermined ones."""
        return int(self.fitted.sum())

    def estimate(self, terms: Sequence[str]) -> Estimate:
        """Describe some terms for a test."""
        terms, freedom = list(terms), self.sampling.freedom(len(self.draws), self.n_fitted)
        return Estimate(self.values[terms].to_numpy(), self.draws[terms].to_numpy(), freedom)

    def as_shares(self, terms: list[str]) -> "Scaled":
        """Give some factors as shares of their sum with the roles' weights, which is 1."""
        total, totals = 1 + self.values[terms].sum(), 1 + self.draws[terms].sum(axis=1)
        return self._replace(values=self.values / total, draws=self.draws.div(totals, axis=0))

    def shared(self, other: "Scaled") -> list[str]:
        """Name what pairs two profiles' draws: "items", "raters", both or nothing."""
        has_draws = len(self.draws.index.intersection(other.draws.index)) >= MIN_DRAWS
        return self.sampling.shared(other.sampling) if has_draws else []

    def minus(self, other: "Scaled", terms: Sequence[str]) -> Estimate:
        """Describe the difference from another profile, draw by draw."""
        terms = list(terms)
        draws = (self.draws - other.draws).dropna(how="all")[terms].to_numpy()
        n_fitted = max(self.n_fitted, other.n_fitted)
        freedom = self.sampling.freedom(len(draws), n_fitted, other.sampling)
        return Estimate((self.values - other.values)[terms].to_numpy(), draws, freedom)


class CommonScale(NamedTuple):
    """The compared roles, which sum to 1 in every profile, and the further terms."""

    roles: list[str]
    #: The kind of each further term: penalty or bonus.
    factors: dict[str, str]
    profiles: dict[str, Scaled]
    notes: list[str]

    def test(self, profiles: Iterable[Scaled]) -> dict[str, float | None]:
        """Test the roles together and each further term alone, sharing the error rate."""
        profiles = [profile for profile in profiles if not profile.draws.empty]
        if len(profiles) < 2:
            return {"p_value": None, "role_p_value": None}
        pairs = list(combinations(profiles, 2))
        is_paired = any(first.shared(second) for first, second in pairs)
        if is_paired and len(pairs) > 1:
            tests = pd.DataFrame(map(self.test, pairs))
            return {name: min(1.0, len(pairs) * float(tests[name].min())) for name in tests}
        terms = [t for t in self.factors if sum(p.determined[t] for p in profiles) > 1]
        terms = [t for t in terms if any(p.fitted[t] for p in profiles)]
        if is_paired:
            first, second = profiles
            # Of two shares that sum to 1, one says it all.
            roles = paired_p_value(first.minus(second, self.roles[len(self.roles) == 2 :]))
        else:
            contrasts = helmert(len(self.roles))  # Shares that sum to 1 have one dimension less.
            roles = equality_p_value([p.estimate(self.roles).project(contrasts) for p in profiles])
        # Where the roles explain little, all factors swell and shrink together from draw to draw.
        # That hides even a plain difference, but not from their shares.
        common = [t for t in terms if all(p.determined[t] for p in profiles)]
        shares = [p.as_shares(common) for p in profiles]
        factors = [_term_p_value(profiles, term, is_paired) for term in terms]
        factors += [_term_p_value(shares, term, is_paired) for term in common]
        overall = min(1.0, 2 * roles, 2 * len(factors) * min(factors)) if factors else roles
        return {"p_value": overall, "role_p_value": roles}


def _term_p_value(profiles: list[Scaled], term: str, is_paired: bool) -> float:
    if is_paired:
        return paired_p_value(profiles[0].minus(profiles[1], [term]))
    return equality_p_value([p.estimate([term]) for p in profiles if p.determined[term]])


def common_scale(profiles: Mapping[str, WeightProfile]) -> CommonScale:
    """Find the terms that the profiles can be compared on, and rescale each profile to them."""
    profiles, notes = _by_order(profiles)
    # A profile that determines no two roles has no findings, and must not narrow the others'.
    telling = {n: p for n, p in profiles.items() if len(p.weights.keys() - p.undetermined) > 1}
    telling = telling if len(telling) > 1 else dict(profiles)
    first, *rest = everyone = list(telling.values())
    shared = [role for role in first.weights if all(role in p.weights for p in rest)]
    if len(shared) < 2:
        listed = "; ".join(f"{name}: {', '.join(p.weights)}" for name, p in profiles.items())
        raise ValueError(f"Profiles must share two roles to be compared, but have {listed}.")
    roles = _determined_roles(shared, everyone)
    factors = {n: kind for n, kind in _factors(first).items() if all(n in p.values for p in rest)}
    # Profiles with the same settings may still differ by the terms that came between their fits.
    alike = all(
        p.features == first.features and (p.features or _factors(p) == _factors(first))
        for p in rest
    )
    factors = factors if alike else {}
    scaled = {name: _rescale(name, profile, roles, factors) for name, profile in profiles.items()}
    notes += [] if alike else [_settings_note(telling)]
    if left_out := {r: None for p in everyone for r in p.weights if r not in roles}:
        notes.append(
            f"Left out, as absent or undetermined in some profile: {', '.join(left_out)}. "
            "The remaining roles are scaled to sum to 1."
        )
    return CommonScale(roles, factors, scaled, notes + _profile_notes(profiles, scaled))


def _by_order(profiles: Mapping[str, WeightProfile]) -> tuple[dict[str, WeightProfile], list[str]]:
    """Take the weights that depend on no response scale, and say what has to be assumed."""
    found = {name: profile.by_order() for name, profile in profiles.items()}
    lacking = [
        name for name, p in profiles.items() if not found[name] and _was_fitted(p, p.weights)
    ]
    assumed = (
        f"{', '.join(lacking)}: the weights assume that the ratings are a straight line in the "
        "score, as the profile holds no refit by order. A difference may come from the scale alone."
    )
    # Two ways of fitting the same ratings would differ, so a test takes one way for all.
    if any(profiles[name].draws for name in lacking):
        return dict(profiles), [f"{assumed} All are compared as fitted; fit again to avoid that."]
    notes = [assumed] * bool(lacking)
    if refitted := [name for name, profile in profiles.items() if profile.ordinal]:
        notes.append(
            f"{', '.join(refitted)}: these are the weights that the order of the ratings gives, "
            "whatever their scale. They differ a little from those that the profile scores with."
        )
    return {name: found[name] or profile for name, profile in profiles.items()}, notes


def _was_fitted(profile: WeightProfile, terms: Iterable[str]) -> bool:
    return not set(terms) <= set(profile.signature.get("fixed") or ())


def _factors(profile: WeightProfile) -> dict[str, str]:
    return dict.fromkeys(profile.penalties, "penalty") | dict.fromkeys(profile.bonuses, "bonus")


def _determined_roles(shared: list[str], profiles: list[WeightProfile]) -> list[str]:
    """Drop undetermined roles, whose arbitrary share would distort the shares of the others."""
    known = [{role for role in shared if role not in p.undetermined} for p in profiles]
    kept = [role for role in shared if all(role in roles for roles in known if len(roles) > 1)]
    return kept if len(kept) > 1 else shared


def _rescale(name: str, profile: WeightProfile, roles: list[str], factors: Iterable[str]) -> Scaled:
    terms = [*roles, *factors]
    values = pd.Series(profile.values).reindex(terms)
    determined = values.notna() & ~values.index.isin(list(profile.undetermined))
    determined &= determined[roles].sum() > 1  # A share means nothing without a second one.
    if determined.any() and not values[roles].sum():
        raise ValueError(f"{name} gives no weight to the shared roles ({', '.join(roles)}).")
    values[roles] /= values[roles].sum()
    draws = pd.DataFrame(profile.draws, dtype=float).reindex(columns=terms)
    draws[roles] = draws[roles].div(draws[roles].sum(axis=1), axis=0)
    draws = draws.dropna(subset=roles).fillna(values)
    if len(draws) < MIN_DRAWS or not _was_fitted(profile, roles) or not determined.any():
        draws = draws.iloc[:0]
    fitted = determined & pd.Series({term: _was_fitted(profile, [term]) for term in terms})
    return Scaled(values, draws, determined, fitted, Sampling.of(profile))


def _settings_note(profiles: Mapping[str, WeightProfile]) -> str:
    settings = [p.features for p in profiles.values() if p.features]
    keys = dict.fromkeys(key for features in settings for key in features)
    differing = [key for key in keys if len({str(features.get(key)) for features in settings}) > 1]
    detail = f" ({', '.join(differing)})" if differing else ""
    return (
        f"The profiles come from different feature settings{detail}, so only their roles are "
        "compared, and a difference may stem from the features and not from the tasks."
    )


def _profile_notes(profiles: Mapping[str, WeightProfile], scaled: dict[str, Scaled]) -> list[str]:
    notes = [
        f"Not determined in {name}: {terms}."
        for name, profile in profiles.items()
        for terms in by_reason(profile.undetermined)
    ]
    if untested := [name for name, profile in scaled.items() if profile.draws.empty]:
        notes.append(
            f"No intervals or test for {', '.join(untested)}: those need weights that the data "
            f"determine, fitted with n_bootstrap of {MIN_DRAWS} or more (200 is usual)."
        )
    tested = {name: p.signature for name, p in profiles.items() if name not in untested}
    if pulled := [name for name, s in tested.items() if _is_pulled(s.get("settings", {}))]:
        notes.append(
            f"A prior pulled the weights of {', '.join(pulled)}, which can hide or distort a "
            "difference. For a comparison, fit with --prior none (prior=None in Python)."
        )
    told_by = {name: s.get("sampling", {}).get("items_by") for name, s in tested.items()}
    if len(set(told_by.values()) - {None}) > 1:
        listed = "; ".join(f"{name} by {kind}" for name, kind in told_by.items() if kind)
        notes.append(
            f"The fits told their items apart in different ways ({listed}), so items that they "
            "share are not seen. For a paired test, give all of them the same ids, or none."
        )
    hashes = {name: s.get("data") for name, s in tested.items() if "sampling" not in s}
    counts = Counter(map(str, hashes.values()))
    if related := [name for name, data in hashes.items() if data and counts[str(data)] > 1]:
        notes.append(
            f"Fitted on the same data as another profile: {', '.join(related)}. The test assumes "
            "separate samples, so it understates their differences."
        )
    return notes


def _is_pulled(settings: Mapping[str, object]) -> bool:
    return bool(settings.get("prior") and settings.get("regularization"))
