"""The share of a pot that a class earns beyond its equity, once the flop is played out.

A class's *lead* is its equity against the other range, less a half. It gains

    EDGE + BY_LEAD * lead + BY_SQUARE * lead^2

Each of those is a row by class: a weighted sum of the class's features. The other range adds its mean
of TO_OPPONENT to the edge, and its mean of TO_OPPONENTS_SLOPE to the slope. A few figures of the whole
ranges add more: the mean lead, and how narrow each is, since a narrow range is easy to play against.

Every weight follows the depth, the position and any pressure from the payouts. With no chips behind,
they are all 0.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, CLASS_RANKS, CLASS_SIZES
from pokermath.cards.deck import ACE
from pokermath.kernels.arrays import Floats, frozen
from pokermath.ranges import ranked_hands
from pokermath.shipped import DATA_FOLDER
from pokermath.storing import unpack

TABLE_PATH = DATA_FOLDER / "flop_model.bin"
LARGEST_SPR = 25  # stack-to-pot ratio. A deeper pot is taken to be this deep
EDGE, BY_LEAD, BY_SQUARE, TO_OPPONENT, TO_OPPONENTS_SLOPE, ROWS = range(6)
# The figures of whole ranges. LEADS is the mean lead times the class's own.
MEAN_LEAD, MEAN_LEAD_SQUARED, LEADS, NARROWNESS, THEIR_NARROWNESS, RANGE_FIGURES = range(6)
# Narrowness is one over the root of a range's combos, counted as if they had equal weights.
MOST_NARROW = 20**-0.5
HALF_DEPTHS = np.array([0.5, 2.5, 12])  # the SPRs at which each term of depth is half grown
_TEN, _JACK, _KING = 8, 9, 11


@dataclass(frozen=True)
class Errors:
    """Root mean squares, over pots from tables that the model wasn't fitted to."""

    model: float
    showdown: float
    noise: float  # of the measurements themselves, which the other two include


@dataclass(frozen=True)
class PotErrors:
    """The errors in the mean EV of a whole range, and of one kind of hand, such as suited aces."""

    pots: int
    over_a_range: Errors
    over_a_kind: Errors


@dataclass(frozen=True, eq=False)
class FlopModel:
    weights: Floats  # [term of `circumstances`, each row's features and then the range figures]
    flops: int  # solved for the fit
    single_raised: PotErrors  # in big blinds, for chips or with rake
    # These are in pots. The last is for pots of every type, with prizes or bounties.
    limped: PotErrors
    reraised: PotErrors
    under_icm: PotErrors

    def weights_in(self, spr: float, figures: Floats) -> tuple[Floats, Floats]:
        """Return the [side, row, class] rows, and the [side, figure] weights of the range figures.

        Side 0 is out of position, and `figures` are those of a `Pressure`.
        """
        weights = np.array([circumstances(spr, side, figures) for side in range(2)]) @ self.weights
        rows = weights[:, :-RANGE_FIGURES].reshape(2, ROWS, -1) @ class_features().T
        rows[:, TO_OPPONENT:] = rows[
            ::-1, TO_OPPONENT:
        ].copy()  # they were fitted for whoever gains
        return rows, weights[:, -RANGE_FIGURES:]

    def error_in(self, pot: float, is_reraised: bool, is_under_icm: bool) -> float:
        """Return how far off one kind of hand's EV may be, in a pot of this many big blinds."""
        in_pots = (self.under_icm if is_under_icm else self.reraised).over_a_kind.model
        return max(
            self.single_raised.over_a_kind.model, in_pots * pot * (is_reraised or is_under_icm)
        )


@cache
def flop_model() -> FlopModel:
    return unpack(TABLE_PATH.read_bytes(), FlopModel)


def circumstances(spr: float, side: int, figures: Floats) -> Floats:
    """Return the terms that describe one side's pot: each circumstance times each term of depth."""
    (risk, reward, rake), (their_risk, their_reward, _) = figures[side], figures[1 - side]
    own, theirs = np.tanh(risk), np.tanh(their_risk)
    kinds = [1, 2 * side - 1, rake, own, risk, reward, theirs, their_reward, own * theirs]
    depth = min(spr, LARGEST_SPR)
    return np.outer(kinds, depth / (depth + HALF_DEPTHS)).ravel()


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
            *(is_suited * straights, is_suited & (high == ACE), (high <= _TEN) & ~is_pair),
            *(is_pair, is_pair * high, is_pair * np.maximum(high - _JACK + 2, 0) ** 2),
        ]
    ).astype(float)
    features -= np.average(features, axis=0, weights=CLASS_SIZES)
    features /= np.average(features**2, axis=0, weights=CLASS_SIZES) ** 0.5
    return frozen(np.column_stack([np.ones(CLASS_COUNT), features]))
