"""Fitting the model to solved flops by least squares, and measuring it on pots that were left out.

A few dozen flops favour some hands by luck. That luck shows in a hand's equity on those flops, against
its exact equity before the flop. So the difference is a control: it is fitted too, and then dropped.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from pokermath.cards.combos import CLASS_RANKS, CLASS_SIZES
from pokermath.equity.tables.two_way import class_table
from pokermath.kernels.arrays import Floats
from pokermath.preflop.flop_model.model import Errors, FlopModel, class_features, depth_terms
from pokermath.preflop.flop_model.pots import FlopPot
from pokermath.preflop.flop_model.samples import EQUITY, SHARE, TRACE_WEIGHT, WEIGHT

_OUT_OF_RANGE = 0.3  # the weight in the fit of a hand that the player wouldn't hold
# Penalties on the weights that both positions share, and on each position's own.
_SHARED_RIDGE, _OWN_RIDGE = 3e-4, 1e-2
_LEAST_KIND = 0.03  # of a range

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
class _Rows:
    """One player in one pot."""

    pot: FlopPot
    held: Floats  # [class]
    terms: Floats  # [class, unknown]: what the model multiplies its unknowns by
    weights: Floats  # [flop, class]
    gains: Floats  # [flop, class]: the share earned, less the exact equity
    lucks: Floats  # [flop, class]: the equity on that flop, less the exact equity


def fit(samples: Mapping[FlopPot, Floats]) -> FlopModel:
    """From each pot's samples, by [flop, player, WEIGHT/SHARE/EQUITY, class]."""
    rows = [_rows_of(pot, solved, player) for pot, solved in samples.items() for player in range(2)]
    unknowns = _solve(rows)
    terms, features = len(depth_terms(1)), class_features().shape[1]
    shared, *own = unknowns[terms:].reshape(3, terms, features)
    held_out = {pot: _solve([each for each in rows if each.pot != pot]) for pot in samples}
    return FlopModel(
        slopes=unknowns[:terms].round(5).tolist(),
        weights=(shared + np.array(own)).round(5).tolist(),
        flops=sum(map(len, samples.values())),
        over_a_range=_errors(rows, held_out, [np.ones(len(CLASS_SIZES))]),
        over_a_kind=_errors(rows, held_out, [kind.astype(float) for kind in KINDS.values()]),
    )


def _rows_of(pot: FlopPot, solved: Floats, player: int) -> _Rows:
    table = class_table()
    held, theirs = (
        np.maximum(pot.ranges[at].class_weights, TRACE_WEIGHT) for at in (player, 1 - player)
    )
    meetings = table.unblocked * theirs
    equities = (meetings * table.equity).sum(axis=1) / meetings.sum(axis=1)
    features, depth = class_features(), depth_terms(pot.depth)
    their_features = np.average(
        features, axis=0, weights=CLASS_SIZES * theirs * (table.unblocked @ held)
    )
    # [class, shared or a position's own, term, feature]
    own, other = (depth[:, None] * each[..., None, :] for each in (features, their_features))
    edges = np.zeros((len(features), 3, *other.shape))
    edges[:, 0], edges[:, 1 + player], edges[:, 2 - player] = own - other, own, -other
    terms = np.column_stack([np.outer(equities - 0.5, depth), edges.reshape(len(edges), -1)])
    weights, shares, on_flops = (solved[:, player, row] for row in (WEIGHT, SHARE, EQUITY))
    return _Rows(pot, held, terms, weights, shares - equities, on_flops - equities)


def _without_luck(rows: _Rows) -> Floats:
    """The gains, less what the flops' luck explains in this pot. A weak hand's luck pays least."""
    typical = np.average(rows.gains - rows.lucks, axis=0, weights=rows.weights + 1e-9)
    strength = rows.terms[:, 0] / depth_terms(rows.pot.depth)[0]
    controls = np.stack([rows.lucks, rows.lucks * strength], axis=-1).reshape(-1, 2)
    scale = rows.weights.ravel() ** 0.5
    slopes = np.linalg.lstsq(controls * scale[:, None], (rows.gains - typical).ravel() * scale)[0]
    return np.asarray(rows.gains - (controls @ slopes).reshape(rows.gains.shape))


def _solve(rows: Sequence[_Rows]) -> Floats:
    size = rows[0].terms.shape[1]
    products, targets, total = np.zeros((size, size)), np.zeros(size), 0.0
    for each in rows:
        weights = each.weights * np.maximum(each.held, _OUT_OF_RANGE)
        # More flops count for more, but less than another pot does.
        weights *= len(weights) ** 0.5 / weights.sum()
        products += each.terms.T @ (weights.sum(axis=0)[:, None] * each.terms)
        targets += each.terms.T @ (weights * _without_luck(each)).sum(axis=0)
        total += weights.sum()
    terms = len(depth_terms(1))
    ridges = np.repeat([_SHARED_RIDGE, _OWN_RIDGE, _OWN_RIDGE], (size - terms) // 3)
    ridges.reshape(3, terms, -1)[:, :, 0] = _SHARED_RIDGE / 100  # position itself is worth much
    return np.linalg.solve(products / total + np.diag([*[1e-7] * terms, *ridges]), targets / total)


def _errors(
    rows: Sequence[_Rows], held_out: Mapping[FlopPot, Floats], kinds: list[Floats]
) -> Errors:
    """Each kind of hand in each range counts by its share of that range."""
    squares, shares = [], []
    for each in rows:
        gains, modelled = _without_luck(each), each.terms @ held_out[each.pot]
        for kind in kinds:
            weights = each.weights * each.held * kind
            if (share := weights.sum() / (each.weights * each.held).sum()) < _LEAST_KIND:
                continue
            weights /= weights.sum()
            misses = weights * (gains - modelled)
            by_flop = misses.sum(axis=1) - weights.sum(axis=1) * misses.sum()
            noise = (by_flop**2).sum() * len(by_flop) / (len(by_flop) - 1)
            errors = misses.sum() ** 2, (weights * gains).sum() ** 2, noise
            squares.append(np.array(errors) * each.pot.blinds**2)
            shares.append(share)
    return Errors(*(np.average(squares, axis=0, weights=shares) ** 0.5).round(3).tolist())
