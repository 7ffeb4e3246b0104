"""Fitting the model to measured pots by ridge regression, and testing it on tables left out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pokermath.cards.combos import CLASS_RANKS, CLASS_SIZES
from pokermath.equity.tables.two_way import class_table
from pokermath.kernels.arrays import Floats
from pokermath.preflop.flop_model.model import (
    HALF_DEPTHS,
    ROWS,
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
# How large each weight is expected to be. Its three factors are by circumstance, by row, and for any
# feature but the constant one.
PRIOR = {
    "position": 0.5,
    "pressure": 2.0,
    "lead": 3.0,
    "square": 5.0,
    "range": 3.0,
    "opponent": 1.0,
    "features": 0.1,
    "cross": 0.5,
    "pf": 0.5,
    "ridge": 0.1,
}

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
    inputs: Floats  # [class, row and feature]: what the model multiplies by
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
    folds = np.array([tables.index(each.pot.table) % _FOLDS for each in measured])
    sums = [
        _normal_equations([pots[at] for at in np.flatnonzero(folds == fold)])
        for fold in range(_FOLDS)
    ]
    whole = sum(sums, 0 * sums[0])
    held_out = [_solve(whole - each) for each in sums]
    squares: dict[str, list[Floats]] = {}
    for each, players, fold in zip(measured, pots, folds, strict=True):
        group = _group_of(each.pot)
        unit = each.pot.betting.pot if group == "single_raised" else 1
        squares.setdefault(group, []).append(
            _squared_errors(each.pot, players, held_out[fold]) * unit**2
        )
    errors = {
        group: PotErrors(
            len(rows), *(Errors(*row) for row in (np.mean(rows, axis=0) ** 0.5).round(4).tolist())
        )
        for group, rows in squares.items()
    }
    weights = _solve(whole).reshape(-1, ROWS, class_features().shape[1]).round(4)
    return FlopModel(weights, sum(each.flops for each in measured), **errors)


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
    importance = measured.flops**0.5 / (
        1 + 3 * figures[:, RISK].max()
    )  # heavy ICM is the least regular
    for side, lead in enumerate(leads):
        own = [lead**0, lead, lead**2, lead * 0 + np.average(lead, weights=met[side])]
        theirs = np.average(features, axis=0, weights=met[1 - side]) + 0 * features
        inputs = np.hstack([*(factor[:, None] * features for factor in own), theirs])
        dealt, gains = measured.weights[:, side], measured.gains[:, side]
        players.append(
            _Player(
                circumstances(pot.spr, side, figures), inputs, dealt, gains, held[side], importance
            )
        )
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


def _normal_equations(pots: list[list[_Player]]) -> Floats:
    """Return the products of the model's inputs, with the products by the gains as a last column."""
    players, products, targets = [each for pot in pots for each in pot], [], []
    for each in players:
        dealt = each.dealt.sum(axis=0)
        in_range = dealt * each.held / (dealt @ each.held)
        weights = each.importance * (in_range + _OUT_OF_RANGE * (dealt / dealt.sum() - in_range))
        products.append(each.inputs.T @ (weights[:, None] * each.inputs))
        targets.append(np.kron(each.circumstances, each.inputs.T @ (weights * each.mean_gains)))
    terms = np.array([each.circumstances for each in players])
    summed = np.tensordot(terms[:, :, None] * terms[:, None], np.array(products), (0, 0)).swapaxes(
        1, 2
    )
    return np.column_stack([summed.reshape(len(targets[0]), -1), np.sum(targets, axis=0)])


def _solve(equations: Floats) -> Floats:
    """Return the weights, as [term, row and feature]."""
    P = PRIOR
    by_term = np.repeat([1, P["position"], *[P["pressure"]] * 7], len(HALF_DEPTHS))
    by_row = np.array([1, P["lead"], P["square"], P["range"], P["opponent"]])
    sizes = by_term[:, None, None] * by_row[:, None] * np.ones(class_features().shape[1])
    sizes[..., 1:] *= P["features"]
    sizes[:, 1:-1, 1:] *= P["cross"]
    sizes[2 * len(HALF_DEPTHS) :, :, 1:] *= P["pf"]
    penalties = np.diag(P["ridge"] / sizes.ravel() ** 2)
    return np.linalg.solve(equations[:, :-1] + penalties, equations[:, -1]).reshape(len(sizes), -1)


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
