"""Fitting the model to measured pots by ridge regression, and testing it on tables left out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from pokermath.cards.combos import CLASS_RANKS, CLASS_SIZES
from pokermath.equity.tables.two_way import class_table
from pokermath.kernels.arrays import Floats
from pokermath.preflop.flop_model.model import (
    BY_SQUARE,
    HALF_DEPTHS,
    MOST_NARROW,
    TO_OPPONENT,
    Errors,
    FlopModel,
    PotErrors,
    circumstances,
    class_features,
)
from pokermath.preflop.flop_model.pressure import RISK, pressure_on
from pokermath.tables.flop_model.measuring import MeasuredPot, equities_in
from pokermath.tables.flop_model.pots import FlopPot
from pokermath.tables.flop_model.samples import played_ranges
from pokermath.value import valuation_of

_OUT_OF_RANGE = 0.3  # of a player's weight in the fit goes to all hands alike, held or not
_FOLDS = 9
_LEAST_KIND = 0.03  # of a range
# The ridge follows from how large each weight is expected to be. That is the product of a size for its
# circumstance, one for its row or range figure, and one for any feature but the constant.
_RIDGE, _POSITION, _PRESSURE, _FEATURE = 0.1, 0.5, 1.5, 0.1
_BY_ROW, _BY_FIGURE = (1, 3, 10, 1, 3), (3, 20, 20, 4, 4)
_PRESSED_FEATURES = 8  # under pressure, only the first so many features have weights of their own

_HIGH, _LOW = CLASS_RANKS.T
_IS_PAIR, _IS_SUITED, _IS_CONNECTED = CLASS_SIZES == 6, CLASS_SIZES == 4, _HIGH - _LOW <= 2
KINDS = {
    "pairs from tens up": _IS_PAIR & (_HIGH >= 8),
    "smaller pairs": _IS_PAIR & (_HIGH < 8),
    **{
        f"{suits} {name}": is_kind & is_suits
        for suits, is_suits in (("suited", _IS_SUITED), ("offsuit", CLASS_SIZES == 12))
        for name, is_kind in (
            ("aces and kings", _HIGH >= 11),
            ("connectors", (_HIGH < 11) & _IS_CONNECTED),
            ("others", (_HIGH < 11) & ~_IS_CONNECTED),
        )
    },
}


@dataclass(frozen=True, eq=False)
class _Player:
    """One player in one pot."""

    circumstances: Floats  # [term]
    inputs: Floats  # [class, weight]: what the model multiplies its weights by
    dealt: Floats  # [half, class]
    gains: Floats  # [half, class]
    held: Floats  # [class]
    importance: float

    @property
    def mean_gains(self) -> Floats:
        return np.asarray((self.dealt * self.gains).sum(axis=0) / (self.dealt.sum(axis=0) + 1e-9))

    def mean(self, by_class: Floats) -> float:
        return float(np.average(by_class, weights=self.dealt.sum(axis=0) * self.held))

    def modelled(self, weights: Floats) -> Floats:
        return np.asarray(self.inputs @ (self.circumstances @ weights))


def fit(measured: Sequence[MeasuredPot]) -> FlopModel:
    pots = _without_shortfall(measured, [_players_in(each) for each in measured])
    tables = list(dict.fromkeys(each.pot.table for each in measured))
    folds = [tables.index(each.pot.table) % _FOLDS for each in measured]
    sums = np.zeros((_FOLDS, *_normal_equations(pots[0]).shape))
    for players, fold in zip(pots, folds, strict=True):
        sums[fold] += _normal_equations(players)
    whole = sums.sum(axis=0)
    held_out = [_solve(whole - each) for each in sums]
    squares: dict[str, list[Floats]] = {}
    for each, players, fold in zip(measured, pots, folds, strict=True):
        group = _group_of(each.pot)
        unit = each.pot.betting.pot if group == "single_raised" else 1
        squares.setdefault(group, []).append(
            _squared_errors(each.pot, players, held_out[fold]) * unit**2
        )
    errors = {group: _errors_of(np.array(rows)) for group, rows in squares.items()}
    return FlopModel(_solve(whole).round(4), sum(each.flops for each in measured), **errors)


def _errors_of(squares: Floats) -> PotErrors:
    roots = (squares.mean(axis=0) ** 0.5).round(4).tolist()
    return PotErrors(len(squares), *(Errors(*row) for row in roots))


def _group_of(pot: FlopPot) -> str:
    if pot.table.prizes or pot.table.bounties:
        return "under_icm"
    return ("limped", "single_raised", "reraised")[min(pot.betting.raises, 2)]


def _is_for_chips(pot: FlopPot) -> bool:
    return not (pot.table.prizes or pot.table.bounties or pot.table.rake)


def _players_in(measured: MeasuredPot) -> list[_Player]:
    pot, features, players = measured.pot, class_features(), []
    figures = pressure_on(pot.betting, pot.betting.playing_on, valuation_of(pot.table)).figures
    held, leads = played_ranges(pot), equities_in(pot) - 0.5
    met = CLASS_SIZES * held * (held[::-1] @ class_table().unblocked.T)
    met /= met.sum(axis=1, keepdims=True)
    narrowness = np.minimum((met**2 / CLASS_SIZES).sum(axis=1) ** 0.5, MOST_NARROW)
    importance = measured.flops**0.5 / (1 + 3 * figures[:, RISK].max())  # heavy ICM is less regular
    for side, lead in enumerate(leads[:, :, None]):
        mean, theirs = met[side] @ lead + 0 * lead, met[1 - side] @ features + 0 * features
        rows = features, lead * features, lead**2 * features, theirs, lead * theirs
        of_ranges = mean, mean**2, mean * lead, narrowness[[side, 1 - side]] + 0 * lead
        terms, inputs = circumstances(pot.spr, side, figures), np.hstack([*rows, *of_ranges])
        dealt, gains = measured.weights[:, side], measured.gains[:, side]
        players.append(_Player(terms, inputs, dealt, gains, held[side], importance))
    return players


def _without_shortfall(
    measured: Sequence[MeasuredPot], pots: list[list[_Player]]
) -> list[list[_Player]]:
    """A short solve leaves the two shares a little under the whole pot, so give that back.

    For chips the shortfall can be seen. Other pots are given what is usual at their depth.
    """
    shortfalls = np.array(
        [-sum(each.mean(each.mean_gains) for each in players) for players in pots]
    )
    depths = np.array([each.pot.spr / (each.pot.spr + HALF_DEPTHS[1]) for each in measured])
    is_seen = np.array([_is_for_chips(each.pot) for each in measured])
    shortfalls = np.where(
        is_seen, shortfalls, depths * shortfalls[is_seen].sum() / depths[is_seen].sum()
    )
    return [
        [replace(each, gains=each.gains + shortfall / 2) for each in players]
        for players, shortfall in zip(pots, shortfalls, strict=True)
    ]


@cache
def _sizes() -> Floats:
    """Return how large each of the model's weights is expected to be. One of size 0 isn't fitted."""
    features, depths = class_features().shape[1], len(HALF_DEPTHS)
    by_row = np.outer(_BY_ROW, [1, *[_FEATURE] * (features - 1)])
    by_row[TO_OPPONENT:, 0] = 0  # the mean of a constant is no news
    pressed = by_row * (np.arange(features) < _PRESSED_FEATURES)
    pressed[BY_SQUARE:, 1:] = 0
    plain, pressed = (np.append(each, _BY_FIGURE) for each in (by_row, pressed))
    kinds = len(circumstances(1, 0, np.zeros((2, 3)))) // depths
    return np.repeat(
        [plain, _POSITION * plain, *[_PRESSURE * pressed] * (kinds - 2)], depths, axis=0
    )


def _normal_equations(players: list[_Player]) -> Floats:
    """Return the products of the fitted weights' inputs, with the gains as a last column."""
    (terms, columns), rows = np.nonzero(_sizes()), []
    for each in players:
        dealt = each.dealt.sum(axis=0)
        in_range = dealt * each.held / (dealt @ each.held)
        weights = each.importance * (in_range + _OUT_OF_RANGE * (dealt / dealt.sum() - in_range))
        inputs = each.inputs[:, columns] * each.circumstances[terms] * _sizes()[terms, columns]
        rows.append(np.column_stack([inputs, each.mean_gains]) * weights[:, None] ** 0.5)
    both = np.vstack(rows)
    return np.asarray((both.T @ both)[:-1])


def _solve(equations: Floats) -> Floats:
    weights, products = _sizes().copy(), equations[:, :-1] + _RIDGE * np.eye(len(equations))
    weights[weights > 0] *= np.linalg.solve(products, equations[:, -1])
    return weights


def _squared_errors(pot: FlopPot, players: list[_Player], weights: Floats) -> Floats:
    """Return [range or kind, as in `Errors`], in pots. Each kind counts by its share of its range."""
    modelled = [each.modelled(weights) for each in players]
    if _is_for_chips(pot):  # the solver makes the two shares add up
        excess = sum(each.mean(gains) for each, gains in zip(players, modelled, strict=True))
        modelled = [gains - excess / 2 for gains in modelled]
    found = []
    for kinds in ([np.ones(len(CLASS_SIZES))], list(KINDS.values())):
        squares, shares = [], []
        for each, gains in zip(players, modelled, strict=True):
            for kind in kinds:
                dealt = each.dealt * each.held * kind
                if (share := each.mean(kind)) > _LEAST_KIND:
                    misses = (dealt * (each.gains - gains)).sum(axis=1) / (dealt.sum(axis=1) + 1e-9)
                    gained = np.average(each.gains, weights=dealt)
                    squares.append([misses.mean() ** 2, gained**2, np.diff(misses)[0] ** 2 / 4])
                    shares.append(share)
        found.append(np.average(squares, axis=0, weights=shares))
    return np.array(found)
