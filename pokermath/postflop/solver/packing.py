"""What is kept of solved strategies: the first street whole, and the next one packed."""

from collections.abc import Iterator
from math import floor, log10

import numpy as np

from pokermath.cards.combos import COMBO_COUNT
from pokermath.equity.blockers import unblock
from pokermath.kernels.arrays import Floats, Integers, Singles
from pokermath.kernels.jit import kernel
from pokermath.kernels.lanes import WHOLE_FRACTION
from pokermath.postflop.browse.solved_node import UNMET
from pokermath.postflop.solution import PackedStreet, StreetArrays
from pokermath.postflop.solver.strategies import Reaches, Strategies, by_action, reaches_below
from pokermath.postflop.tree.nodes import Node

# Past this many frequencies, each takes one byte and an EV two. Otherwise they take twice that.
_COARSE_FROM = 2**20
_LARGEST_HALF = 6e4


def first_street_of(strategies: Strategies, is_whole: bool, is_quick: bool) -> StreetArrays:
    """If not whole, it has only the opening's frequencies and EVs."""
    root = strategies.root
    nodes = dict(root.paths()) if is_whole else {"": root}
    played = {node: strategies.average_at(node) for node in nodes.values() if node.children}
    reaches, values = strategies.first_street(played)
    reaches = {node: reaches[node] for node in nodes.values()}
    decimals = max(0, 5 - floor(log10(strategies.payoffs.pot)))
    evs = (each.round(decimals) for each in _evs(strategies, reaches, values))
    frequencies = {path: played[node].round(5) for path, node in nodes.items() if node in played}
    by_path = {path: both for path, *both in zip(nodes, *evs, strict=True)}
    return StreetArrays(frequencies, by_path, is_quick)


def _evs(
    strategies: Strategies, reaches: dict[Node, Reaches], values: list[Singles]
) -> Iterator[Floats]:
    """[node, hand] for each player. Values count from half the starting pot, and EVs from now."""
    deck, payoffs = strategies.deck, strategies.payoffs
    spent = np.array([payoffs.spent(node) for node in reaches])
    for player in range(2):
        opposing = np.array([each[1 - player] for each in reaches.values()])
        own = values[player].astype(float)
        yield _per_deal(own, opposing, player, tuple(deck.hands), spent, payoffs.pot)


@kernel
def _per_deal(
    values: Floats,
    opposing: Floats,
    player: int,
    hands: tuple[Integers, ...],
    spent: Floats,
    pot: float,
) -> Floats:
    """Divide each [node, hand] value by the opposing reach that the hand meets there."""
    evs, met = np.zeros((len(spent), len(hands[player]))), np.zeros((len(spent), COMBO_COUNT))
    for node in range(len(spent)):
        for hand, combo in enumerate(hands[1 - player]):
            met[node, combo] = opposing[node, hand]
    unblock(met)
    for node in range(len(spent)):
        for hand, combo in enumerate(hands[player]):
            if met[node, combo] > UNMET:
                in_pots = values[node, hand] / met[node, combo] + 0.5
                evs[node, hand] = in_pots * pot + spent[node, player]
    return evs


def next_street_of(strategies: Strategies) -> PackedStreet | None:
    """For each way to it that leaves betting to do."""
    widths, cards = strategies.layout.widths, strategies.deck.boards[0].children
    openings = {
        path: node.next_street
        for path, node in strategies.root.paths()
        if node.next_street and node.next_street.player is not None
    }
    if not openings:
        return None
    kept = {}
    for path, opening in openings.items():
        first, nodes = strategies.slot_of(opening), opening.on_this_street()
        slots = sum(
            int(widths[node.player]) * len(node.children) for node in nodes if node.children
        )
        kept[path] = strategies.averages(cards, first, first + slots)
    is_coarse = sum(each.size for each in kept.values()) > _COARSE_FROM
    fraction, ev = (np.uint8, np.float16) if is_coarse else (np.uint16, np.float32)
    scale = np.float32(
        np.iinfo(fraction).max / (WHOLE_FRACTION if strategies.memory.is_narrow else 1)
    )
    frequencies = {
        path: np.rint(each * scale).astype(fraction).tobytes() for path, each in kept.items()
    }
    evs = {}
    if strategies.turn_values.size:
        deals = {node: at for at, node in enumerate(strategies.turn_deals())}
        for path, opening in openings.items():
            reaches = _reaches_along(strategies, path)
            by_turn = [
                _turn_evs(strategies, opening, deals, turn, reaches, averages)
                for turn, averages in zip(cards, kept[path], strict=True)
            ]
            in_pots = np.array(by_turn) / strategies.payoffs.pot
            evs[path] = in_pots.clip(-_LARGEST_HALF, _LARGEST_HALF).astype(ev).tobytes()
    return PackedStreet(is_coarse, frequencies, evs)


def _reaches_along(strategies: Strategies, path: str) -> Floats:
    reaches, node = strategies.deck.scaled.copy(), strategies.root
    for taken in strategies.root.choices_along(path):
        assert node.player is not None
        reaches[node.player, strategies.deck.hands[node.player]] *= strategies.average_at(node)[
            taken
        ]
        node = node.children[taken]
    return reaches


def _turn_evs(
    strategies: Strategies,
    opening: Node,
    deals: dict[Node, int],
    turn: int,
    reaching: Floats,
    averages: Floats,
) -> Floats:
    """[deal, both players' hands] where the turn's betting ends. The rest follow from them."""
    deck, played, slot = strategies.deck, {}, 0
    for node in opening.on_this_street():
        if node.player is not None:
            end = slot + len(node.children) * int(strategies.layout.widths[node.player])
            played[node] = by_action(averages[slot:end], len(node.children))[
                :, : len(deck.hands[node.player])
            ]
            slot = end
    reaches = reaches_below(opening, deck.by_hand(reaching * deck.live_on(turn)), played)
    reaches = {node: each for node, each in reaches.items() if node in deals}
    values = [
        strategies.turn_values[player, turn - 1, [deals[node] for node in reaches]]
        for player in range(2)
    ]
    return np.concatenate(list(_evs(strategies, reaches, values)), axis=1)
