"""A judge settles the verdicts that the rules leave unsure."""

from collections.abc import Sequence
from typing import Any

from symss_opt.data.text import Pair
from symss_opt.features.jobs import Runner, run_here
from symss_opt.features.judge.answers import entailment
from symss_opt.features.judge.models import Judge, check_judge
from symss_opt.verdict.result import Referral, Verdict

# These are softened probabilities, of which a sure answer has about 0.8.
#: The entailment from which one text follows from another, by the trust in the judge.
_FOLLOWS = {"full": 0.45, "little": 0.74, "none": 0.45}
#: Below this it does not, and in between the judge is unsure too.
_DOES_NOT_FOLLOW = 0.3
_CONTRADICTS = 0.5

#: For a premise and a hypothesis, their entailment and their contradiction.
Opinions = dict[Pair, tuple[float, float]]


def able_judges(judge: Any, language: str) -> list[Judge]:
    """List those of a profile's judges that can tell whether one text follows from another."""
    return [each for each in check_judge(judge, language) if each.knows_entailment]


def settled(
    verdicts: Sequence[Verdict], judges: Sequence[Judge], run: Runner = run_here
) -> list[Verdict]:
    """Ask both ways about each claim of each unsure pair."""
    if not judges:
        return list(verdicts)
    claims = {
        claim for verdict in verdicts if verdict.referral for claim in verdict.referral.claims
    }
    asked = sorted(claims | {(b, a) for a, b in claims})
    opinions = dict(zip(asked, zip(*entailment(asked, judges, run), strict=True), strict=True))
    # Saying nothing follows from anything.
    opinions |= {(a, b): (1.0, 0.0) for a, b in asked if not b}
    return [_settle(v, v.referral, opinions) if v.referral else v for v in verdicts]


def _settle(verdict: Verdict, referral: Referral, opinions: Opinions) -> Verdict:
    if not referral.claims:
        return verdict
    there = [opinions[a, b] for a, b in referral.claims]
    back = [opinions[b, a] for a, b in referral.claims]
    first, second = (min(follows for follows, _ in way) for way in (there, back))
    contradiction = max((x[1] + y[1]) / 2 for x, y in zip(there, back, strict=True))
    lower, higher = sorted((first, second))
    if lower >= _FOLLOWS[referral.trust] and referral.trust != "none":
        return Verdict("same", f"{verdict.reason}; the judge finds that each follows")
    if contradiction >= _CONTRADICTS or higher < _DOES_NOT_FOLLOW:
        finding = "a contradiction" if contradiction >= _CONTRADICTS else "that neither follows"
        reason = f"{verdict.reason}; the judge finds {finding}"
        return verdict._replace(relation="different", reason=reason)
    if lower < _DOES_NOT_FOLLOW and higher >= _FOLLOWS[referral.trust]:
        return verdict._replace(
            relation="first_says_more" if first > second else "second_says_more"
        )
    return verdict
