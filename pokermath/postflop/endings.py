"""The value of folds and showdowns, sixteen at a time.

All endings on one board share its order of hands. So their rows are turned on their side, and one
sweep from weak to strong, with a running sum on each card, serves sixteen of them.
"""

from typing import NamedTuple

from pokermath.kernels.jit import kernel
from pokermath.kernels.lanes import LANES, load, spread, store, transpose
from pokermath.postflop.layout import ENDINGS, FIRST_ENDING, FIRST_STAKE, Layout, Singles

_BLOCKED = 2**31 - 1


class Memory(NamedTuple):
    regrets: Singles
    averages: Singles
    reaches: Singles  # by row: the opponent's
    values: Singles  # by row: counterfactual, for the player being walked
    bests: Singles  # the same, for their best response
    turned_reaches: Singles
    turned_values: Singles
    on_card: Singles


@kernel
def value_endings(layout: Layout, memory: Memory, chunk: int, board: int, player: int) -> None:
    other, stride = 1 - player, layout.widths[2]
    reaches, values, on_card = memory.turned_reaches, memory.turned_values, memory.on_card
    order, strengths, cards, zero = layout.order, layout.strengths, layout.cards, spread(0)

    for done in range(0, layout.chunks[chunk, ENDINGS], LANES):
        rows = (layout.chunks[chunk, FIRST_ENDING] + done) * stride
        for hand in range(0, layout.widths[other], LANES):
            transpose(memory.reaches, rows + hand, stride, reaches, hand * LANES, LANES)
        for hand in range(layout.widths[player]):
            store(values, hand * LANES, zero)
        for card in range(52):
            store(on_card, card * LANES, zero)

        # First each hand gets the weight that it beats, plus the weight that it doesn't lose to.
        total, own, theirs = zero, 0, 0
        while strengths[board, player, own] < _BLOCKED:
            strength, end = strengths[board, player, own], own
            for ties_too in range(2):
                while strengths[board, other, theirs] < strength + ties_too:
                    hand = order[board, other, theirs]
                    reach = load(reaches, hand * LANES)
                    total = total + reach
                    for side in range(2):
                        at = cards[other, hand, side] * LANES
                        store(on_card, at, load(on_card, at) + reach)
                    theirs += 1
                end = own
                while strengths[board, player, end] == strength:
                    hand = order[board, player, end]
                    high, low = cards[player, hand, 0] * LANES, cards[player, hand, 1] * LANES
                    met = total - load(on_card, high) - load(on_card, low)
                    store(values, hand * LANES, load(values, hand * LANES) + met)
                    end += 1
            own = end
        while strengths[board, other, theirs] < _BLOCKED:
            hand = order[board, other, theirs]
            reach = load(reaches, hand * LANES)
            total = total + reach
            for side in range(2):
                at = cards[other, hand, side] * LANES
                store(on_card, at, load(on_card, at) + reach)
            theirs += 1

        stake = layout.chunks[chunk, FIRST_STAKE] + done
        showdown = load(layout.stakes, stake)
        flat = load(layout.stakes, (1 + player) * layout.stakes.shape[1] + stake)
        for place in range(own):
            hand = order[board, player, place]
            high, low = cards[player, hand, 0] * LANES, cards[player, hand, 1] * LANES
            # The same two cards in the other range were taken away twice.
            twin = load(reaches, layout.twins[player, hand] * LANES)
            met = total - load(on_card, high) - load(on_card, low) + twin
            store(values, hand * LANES, showdown * (load(values, hand * LANES) + twin) + flat * met)
        for hand in range(0, layout.widths[player], LANES):
            transpose(values, hand * LANES, LANES, memory.values, rows + hand, stride)
