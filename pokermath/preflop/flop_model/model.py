"""The share of a pot that one class earns against another, once the flop is played out.

Out of position, class `own` gets this against class `other`, who gets the rest:

    equity + slope * (equity - 1/2) + edges[0, own] - edges[1, other]

An edge is what a class makes of its cards beyond its equity. With no chips behind, all but the
equity is 0.
"""

from dataclasses import dataclass
from functools import cache, cached_property

import msgspec
import numpy as np

from pokermath.cards.combos import CLASS_COUNT, CLASS_RANKS, CLASS_SIZES
from pokermath.cards.deck import ACE
from pokermath.kernels.arrays import Floats, frozen
from pokermath.ranges import ranked_hands
from pokermath.shipped import DATA_FOLDER

TABLE_PATH = DATA_FOLDER / "flop_model.json"
LARGEST_SPR = 12  # stack-to-pot ratio. A deeper pot is taken to be this deep
_HALF_DEPTHS = np.array([0.6, 4.0])  # at which each term of the model is half grown
_TEN, _JACK, _KING = 8, 9, 11


@dataclass(frozen=True)
class Errors:
    """Root mean squares, in big blinds, over pots that the model wasn't fitted to."""

    model: float
    showdown: float
    noise: float  # of the measurements themselves, which the other two include


@dataclass(frozen=True)
class FlopModel:
    slopes: list[float]  # [term]
    weights: list[list[list[float]]]  # [out of position or in, term, feature]
    flops: int  # solved for the fit
    over_a_range: Errors
    over_a_kind: Errors

    def slope(self, depth: float) -> float:
        return float(depth_terms(depth) @ self.slopes)

    def edges(self, depth: float) -> Floats:
        """[out of position or in, class]."""
        return np.asarray(depth_terms(depth) @ self._by_class)

    @cached_property
    def _by_class(self) -> Floats:
        return np.asarray(np.array(self.weights) @ class_features().T)


@cache
def flop_model() -> FlopModel:
    return msgspec.json.decode(TABLE_PATH.read_bytes(), type=FlopModel)


def depth_terms(depth: float) -> Floats:
    """Each grows from 0 toward 1 with the stack-to-pot ratio: one quickly, and one slowly."""
    capped = min(depth, LARGEST_SPR)
    return np.asarray(capped / (capped + _HALF_DEPTHS))


@cache
def class_features() -> Floats:
    """[class, feature]. Each but the first has a mean of 0 and a spread of 1 over all combos."""
    high, low = CLASS_RANKS.T.astype(float)
    is_pair, is_suited = CLASS_SIZES == 6, CLASS_SIZES == 4
    strength = np.zeros(CLASS_COUNT)
    for hand in ranked_hands():
        strength[hand.index] = hand.equity - 0.5
    runs = [{ACE, 0, 1, 2, 3}, *({*range(first, first + 5)} for first in range(9))]
    straights = np.array([sum({*ranks} <= run for run in runs) for ranks in CLASS_RANKS.tolist()])
    features = np.column_stack(
        [
            *(strength, strength**2, high * ~is_pair, low * ~is_pair, (low / ACE) ** 3 * ~is_pair),
            *(is_suited, is_suited * strength, straights * ~is_pair, (low >= _TEN) & ~is_pair),
            *((high == ACE) & ~is_pair, (high == _KING) & ~is_pair),
            *(is_pair, is_pair * high, is_pair * np.maximum(high - _JACK + 2, 0) ** 2),
        ]
    ).astype(float)
    features -= np.average(features, axis=0, weights=CLASS_SIZES)
    features /= np.average(features**2, axis=0, weights=CLASS_SIZES) ** 0.5
    return frozen(np.column_stack([np.ones(CLASS_COUNT), features]))
