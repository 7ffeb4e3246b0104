"""What is kept of solved strategies: the first street whole, and the next one packed."""

from math import log10

import numpy as np

from pokermath.equity.blockers import unblocked_weight
from pokermath.kernels.arrays import Floats
from pokermath.kernels.lanes import WHOLE_FRACTION
from pokermath.postflop.layout import Singles
from pokermath.postflop.solution import FirstStreet, PackedStreet
from pokermath.postflop.solved_node import UNMET
from pokermath.postflop.strategies import Strategies, by_action
from pokermath.postflop.tree import Node

# Past this many frequencies, each takes one byte and an EV two. Otherwise they take twice that.
_COARSE_FROM = 2**20
_LARGEST_HALF = 6e4


def first_street_of(strategies: Strategies) -> FirstStreet:
    deck, frequencies, evs = strategies.deck, {}, {}
    reaches = {strategies.root: deck.scaled}
    # The opposing weight that each hand meets. An action changes only the other player's.
    met = {strategies.root: [_met(strategies, deck.scaled, player) for player in range(2)]}
    decimals = max(0, 5 - int(log10(deck.game.pot)))
    for index, (path, node) in enumerate(strategies.root.paths()):
        evs[path] = [
            _evs(strategies, node, player, strategies.values[player][index], met[node][player])
            .round(decimals)
            .tolist()
            for player in range(2)
        ]
        if (player := node.player) is None:
            continue
        played = strategies.average_at(node)
        frequencies[path] = played.round(5).tolist()
        for child, share in zip(node.children, played, strict=True):
            reaches[child], met[child] = reaches[node].copy(), list(met[node])
            reaches[child][player, deck.hands[player]] *= share
            met[child][1 - player] = _met(strategies, reaches[child], 1 - player)
    return FirstStreet(frequencies, evs)


def _met(strategies: Strategies, reaches: Floats, player: int) -> Floats:
    return np.asarray(unblocked_weight(reaches[1 - player])[strategies.deck.hands[player]])


def _evs(strategies: Strategies, node: Node, player: int, values: Singles, met: Floats) -> Floats:
    """By hand. Values count from half the starting pot, and EVs from what is in the middle now."""
    evs = (values / np.maximum(met, UNMET) + 0.5) * strategies.deck.game.pot + node.put_in[player]
    return np.where(met > UNMET, evs, 0)


def next_street_of(strategies: Strategies) -> PackedStreet | None:
    """For each way to it that leaves betting to do."""
    deck, widths, cards = (
        strategies.deck,
        strategies.layout.widths,
        strategies.deck.boards[0].children,
    )
    openings = {
        path: node.next_street
        for path, node in strategies.root.paths()
        if node.next_street and node.next_street.player is not None
    }
    if not openings:
        return None
    kept = {}
    for path, opening in openings.items():
        first, nodes = strategies.places[opening][1], opening.on_this_street()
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
    if strategies.turn_values:
        deals = {node: at for at, node in enumerate(strategies.turn_deals())}
        for path, opening in openings.items():
            reaches = _reaches_along(strategies, path)
            by_turn = [
                _turn_evs(strategies, opening, deals, turn, reaches, averages)
                for turn, averages in zip(cards, kept[path], strict=True)
            ]
            in_pots = np.array(by_turn) / deck.game.pot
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
    deck, rows = strategies.deck, []
    reaches, slot = {opening: reaching * deck.live_on(turn)}, 0
    for node in opening.on_this_street():
        if (player := node.player) is not None:
            hands, count = deck.hands[player], len(node.children)
            end = slot + count * int(strategies.layout.widths[player])
            for child, share in zip(
                node.children, by_action(averages[slot:end], count), strict=True
            ):
                reaches[child] = reaches[node].copy()
                reaches[child][player, hands] *= share[: len(hands)]
            slot = end
        elif node in deals:
            values = (
                strategies.turn_values[each, turn][deals[node], : len(deck.hands[each])]
                for each in range(2)
            )
            evs = [
                _evs(strategies, node, each, own, _met(strategies, reaches[node], each))
                for each, own in enumerate(values)
            ]
            rows.append(np.concatenate(evs))
    return np.array(rows)
