"""Kernels for what each hand gains by playing at each decision of a table.

This is where the model's card removal lives: between one's own hand and each opponent's, and never
from a folded hand. To count folded cards, make `plays`, `wins` and `splits` depend on who has folded
before each decision; nothing outside this module and the three-way sums would change.
"""

from typing import NamedTuple

import numpy as np

from pokermath.cards.combos import CLASS_COUNT, CLASS_SIZES, COMBO_COUNT
from pokermath.kernels.arrays import Flags, Floats, Integers
from pokermath.kernels.jit import helper, kernel
from pokermath.table.orders import LOSS, ORDER_COUNT, RESEATED, SPLIT, WIN

CLASS_CHANCES = CLASS_SIZES / COMBO_COUNT
PLAYS, WINS, SPLITS = range(3)
# A seat that never plays is taken to hold aces if it does, so that every EV after it exists.
TREMBLE = 1e-9
# No ace can be dealt against two pairs of aces. This little weight makes such a hand a loser.
_UNDEALT = 1e-30
OTHERS = np.array([(1, 2), (0, 2), (0, 1)])  # each place's opponents


class Game(NamedTuple):
    """Nodes are the decisions, parents first, and then the endings.

    A range is a decision's, or the one after the last decision's: any two cards.
    """

    actors: Integers  # by decision
    children: Integers  # [decision, fold or play]: a node
    is_locked: Flags
    seats: Integers  # [ending, place]: those still in, and then -1
    ranges: Integers  # [ending, place]
    payoffs: Floats  # [ending, seat, order], in big blinds
    meetings: Floats  # [their class, PLAYS/WINS/SPLITS, own class]: joint chances, given one's own


class Play(NamedTuple):
    frequencies: Floats  # [range, class]
    against: Floats  # [range, PLAYS/WINS/SPLITS, own class]: `meetings` summed over the range
    chances: Floats  # [ending, order], for an onlooker
    three_way: Floats  # [ending, place, own class]: the payoff
    values: Floats  # [node, own class], for the seat last evaluated
    gains: Floats  # [decision, class]: playing minus folding


@kernel
def set_range(game: Game, play: Play, index: int, frequencies: Floats) -> None:
    against = play.against[index].ravel()
    for hand in range(CLASS_COUNT):
        change = frequencies[hand] - play.frequencies[index, hand]
        if change != 0:
            play.frequencies[index, hand] = frequencies[hand]
            meetings = game.meetings[hand].ravel()
            for lane in range(len(against)):
                against[lane] += change * meetings[lane]


@kernel
def update_two_way_chances(game: Game, play: Play) -> None:
    for ending in range(len(game.seats)):
        if game.seats[ending, 1] >= 0 and game.seats[ending, 2] < 0:
            own, against = (
                play.frequencies[game.ranges[ending, 0]],
                play.against[game.ranges[ending, 1]],
            )
            plays = wins = splits = 0.0
            for hand in range(CLASS_COUNT):
                weight = CLASS_CHANCES[hand] * (own[hand] + TREMBLE * (hand == 0))
                plays += weight * against[PLAYS, hand]
                wins += weight * against[WINS, hand]
                splits += weight * against[SPLITS, hand]
            play.chances[ending, WIN], play.chances[ending, SPLIT] = wins / plays, splits / plays
            play.chances[ending, LOSS] = 1 - (wins + splits) / plays


@kernel
def price_three_way(
    game: Game, play: Play, endings: Integers, pairs: Integers, finishes: Floats
) -> None:
    """From `finishes[pairs[ending's row, place], order, own class]`, which needn't sum to 1."""
    total, worth = np.empty(CLASS_COUNT), np.empty(CLASS_COUNT)
    for row, ending in enumerate(endings):
        for place in range(3):
            payoffs, own = (
                game.payoffs[ending, game.seats[ending, place]],
                finishes[pairs[row, place]],
            )
            reseated = RESEATED[place, OTHERS[place, 0], OTHERS[place, 1]]
            for hand in range(CLASS_COUNT):
                total[hand], worth[hand] = _UNDEALT, _UNDEALT * payoffs.min()
            for order in range(ORDER_COUNT):
                counts, payoff = own[reseated[order]], payoffs[order]
                for hand in range(CLASS_COUNT):
                    total[hand] += counts[hand]
                    worth[hand] += counts[hand] * payoff
            for hand in range(CLASS_COUNT):
                play.three_way[ending, place, hand] = worth[hand] / total[hand]

        first, chances = play.frequencies[game.ranges[ending, 0]], play.chances[ending]
        for order in range(ORDER_COUNT):
            counts, seen = finishes[pairs[row, 0], order], _UNDEALT * (order == 0)
            for hand in range(CLASS_COUNT):
                seen += counts[hand] * CLASS_CHANCES[hand] * (first[hand] + TREMBLE * (hand == 0))
            chances[order] = seen
        chances /= chances.sum()


@kernel
def evaluate_seat(game: Game, play: Play, seat: int) -> None:
    """Fill `gains` for this seat's decisions."""
    decisions = len(game.actors)
    for ending in range(len(game.seats)):
        _value_ending(game, play, ending, seat, play.values[decisions + ending])
    for node in range(decisions - 1, -1, -1):
        folded, played = play.values[game.children[node, 0]], play.values[game.children[node, 1]]
        if game.actors[node] > seat:
            plays, value = play.against[node, PLAYS], play.values[node]
            for hand in range(CLASS_COUNT):
                value[hand] = folded[hand] + plays[hand] * (played[hand] - folded[hand])
        elif game.actors[node] == seat:
            gains = play.gains[node]
            for hand in range(CLASS_COUNT):
                gains[hand] = played[hand] - folded[hand]


@helper
def _value_ending(game: Game, play: Play, ending: int, seat: int, value: Floats) -> None:
    seats, payoffs = game.seats[ending], game.payoffs[ending, seat]
    place = 0 if seats[0] == seat else 1 if seats[1] == seat else 2 if seats[2] == seat else -1
    if place < 0 or seats[1] < 0:
        mean = 0.0
        for order in range(ORDER_COUNT):
            mean += play.chances[ending, order] * payoffs[order]
        for hand in range(CLASS_COUNT):
            value[hand] = mean
    elif seats[2] >= 0:
        for hand in range(CLASS_COUNT):
            value[hand] = play.three_way[ending, place, hand]
    else:
        against = play.against[game.ranges[ending, 1 - place]]
        win, loss = (payoffs[LOSS], payoffs[WIN]) if place else (payoffs[WIN], payoffs[LOSS])
        for hand in range(CLASS_COUNT):
            extra = against[WINS, hand] * (win - loss) + against[SPLITS, hand] * (
                payoffs[SPLIT] - loss
            )
            value[hand] = loss + extra / against[PLAYS, hand]
