"""Unpacking one card's street from those that a solve kept, and working out its EVs."""

import numpy as np

from pokermath.cards.combos import COMBO_COUNT
from pokermath.cards.deck import mask_of
from pokermath.cards.evaluator import rank_hands
from pokermath.cards.suits import RENAMED_COMBOS
from pokermath.equity.blockers import unblocked_weight
from pokermath.equity.exact.sweep import combo_equities
from pokermath.kernels.arrays import Floats
from pokermath.postflop.boards import Deck
from pokermath.postflop.browse.solved_node import UNMET
from pokermath.postflop.game import PostflopGame
from pokermath.postflop.payoffs import payoffs_of
from pokermath.postflop.solution import FirstStreet, PackedStreet
from pokermath.postflop.solver.layout import widths_of
from pokermath.postflop.solver.strategies import by_action
from pokermath.postflop.tree.nodes import Node, build_tree, path_after


def unpack_street(packed: PackedStreet, deck: Deck, path: str, game: PostflopGame) -> FirstStreet:
    """Return the first street of `game`, whose last card came after `path` in `deck`'s game."""
    place, renaming = deck.place_of(game.board[-1])
    boards, root = len(deck.boards[0].children), build_tree(game, game.first_street)
    fraction, ev = (np.uint8, np.float16) if packed.is_coarse else (np.uint16, np.float32)
    kept = np.frombuffer(packed.frequencies[path], fraction).reshape(boards, -1)[place]

    def by_combo(player: int, by_hand: Floats) -> Floats:
        spread = np.zeros((*by_hand.shape[:-1], COMBO_COUNT))
        spread[..., deck.hands[player]] = by_hand[..., : len(deck.hands[player])]
        return np.asarray(spread[..., RENAMED_COMBOS[renaming]])

    played, slot, widths = {}, 0, widths_of(deck)
    for node in root.on_this_street():
        if node.player is not None:
            end = slot + len(node.children) * widths[node.player]
            played[node] = by_combo(node.player, by_action(kept[slot:end], len(node.children)))
            slot = end
    deals, endings = [node for node in root.on_this_street() if node.next_street], {}
    if deals:
        evs = np.frombuffer(packed.evs[path], ev).reshape(boards, len(deals), -1)[place]
        for node, both in zip(deals, evs.astype(float) * payoffs_of(deck.game).pot, strict=True):
            halves = np.split(both, [len(deck.hands[0])])
            endings[node] = np.array([by_combo(player, each) for player, each in enumerate(halves)])
    return _valued(Deck(game), root, played, endings)


def _valued(
    deck: Deck, root: Node, played: dict[Node, Floats], endings: dict[Node, Floats]
) -> FirstStreet:
    """Work out the EVs at every node of a street, from its endings up.

    `played` has each decision's frequencies as [action, combo]. `endings` has the EVs, as
    [player, combo], wherever the betting ends with a river to come.
    """
    payoffs, street = payoffs_of(deck.game), FirstStreet({}, {})

    def evs_at(node: Node, path: str, reaches: Floats) -> Floats:
        evs = np.zeros_like(reaches)
        if (player := node.player) is not None:
            street.frequencies[path] = played[node][:, deck.hands[player]].tolist()
            met = np.maximum(unblocked_weight(reaches[player]), UNMET)
            for action, child, share in zip(node.actions, node.children, played[node], strict=True):
                reaching = reaches.copy()
                reaching[player] *= share
                after = evs_at(child, path_after(path, action), reaching)
                cost = payoffs.spent(child) - payoffs.spent(node)
                evs[player] += share * (after[player] - cost[player])
                evs[1 - player] += after[1 - player] * unblocked_weight(reaching[player]) / met
        elif node in endings:
            evs = endings[node]
        else:
            lose, tie, win = payoffs.at([node])[0].T[..., None] + payoffs.spent(node)[:, None]
            evs += lose + (win - lose) * (_equities(reaches, deck) if node.folder is None else 0)
            if not np.allclose(tie, (win + lose) / 2):  # as in prize money
                evs += (tie - (win + lose) / 2) * _ties(reaches, deck)
        street.evs[path] = [evs[each, hands].tolist() for each, hands in enumerate(deck.hands)]
        return evs

    evs_at(root, "", deck.scaled)
    return street


def _equities(reaches: Floats, deck: Deck) -> Floats:
    """Return the equity of every hand in the deck, even of one that doesn't get here."""
    return combo_equities(reaches + (deck.scaled > 0) * 1e-12, deck.game.board)


def _ties(reaches: Floats, deck: Deck) -> Floats:
    """Return how often each [player, combo] splits the pot on a river."""
    ties = np.zeros_like(reaches)
    masks = [deck.masks(player) for player in range(2)]
    ranks = [rank_hands(each | mask_of(deck.game.board)) for each in masks]
    for own, other in ((0, 1), (1, 0)):
        met = (masks[own][:, None] & masks[other] == 0) * reaches[other, deck.hands[other]]
        tied = (met * (ranks[own][:, None] == ranks[other])).sum(axis=1)
        ties[own, deck.hands[own]] = tied / np.maximum(met.sum(axis=1), UNMET)
    return ties
