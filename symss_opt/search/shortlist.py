"""The pairs of a collection that are worth scoring."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

from symss_opt.scoring import WeightProfile

#: A text's neighbours are looked for among this many times the usual number.
REACH = 4
#: How far below a threshold the cosine of a duplicate may lie, where the profile sets no bound.
_SLACK = 0.25
#: Slips mislead the encoder, so a text's nearest few also count if they are spelt much alike.
_NEAREST_FEW, _LEAST_SPELLING = 3, 88


class Shortlist(NamedTuple):
    """Pairs of rows, the lower first, with the cosine of each."""

    pairs: np.ndarray
    cosines: np.ndarray
    #: The texts that have more near neighbours than were taken.
    crowded: np.ndarray


def least_cosine(profile: WeightProfile, encoder: str, threshold: float) -> float:
    """Give the cosine below which two texts will not reach a threshold.

    If the profile has that encoder's terms, they alone rule such a pair out.
    """
    factors = profile.penalties if (profile.features or {}).get("encoder") == encoder else {}
    cosines = np.linspace(-1, 1, 2001)
    cost = factors.get("encoder_distance", 0.0) * (1 - cosines)
    cost += factors.get("encoder_angle", 0.0) * np.arccos(cosines) / (np.pi / 2)
    ruled_out = cosines[1 - cost / (1 - profile.floor) < threshold]
    return max(threshold - _SLACK, ruled_out.max(initial=-1.0))


def shortlist(
    texts: Sequence[str], rows: np.ndarray, cosines: np.ndarray, least: float, usual: int
) -> Shortlist:
    """Pair each text with its neighbours from ``least`` up; in a crowd, with the usual number."""
    own, ranks = np.arange(len(rows))[:, None], np.arange(rows.shape[1])
    is_near = cosines >= least
    crowded = is_near.all(axis=1) & (rows.shape[1] < len(texts))
    is_near &= ~crowded[:, None] | (ranks <= usual)
    unsure = np.nonzero(~is_near[:, : _NEAREST_FEW + 1])
    sides = ([texts[i] for i in side.tolist()] for side in (unsure[0], rows[unsure]))
    is_near[unsure] = process.cpdist(*sides, scorer=fuzz.ratio, score_cutoff=_LEAST_SPELLING) > 0
    is_near &= rows != own
    pairs = np.sort(np.column_stack([np.nonzero(is_near)[0], rows[is_near]]), axis=1)
    pairs, places = np.unique(pairs, axis=0, return_index=True)
    return Shortlist(pairs, cosines[is_near][places], np.flatnonzero(crowded))
