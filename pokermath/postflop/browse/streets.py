"""A solved hand, a street at a time. A later one is a game of its own, from the ranges that reach it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pokermath.cards.combos import COMBO_COUNT, unblocked
from pokermath.cards.deck import CARD_NAMES, mask_of
from pokermath.cards.suits import RENAMED_COMBOS
from pokermath.equity.blockers import unblocked_weight
from pokermath.equity.exact.sweep import combo_equities
from pokermath.errors import InputError
from pokermath.kernels.arrays import Floats
from pokermath.postflop.boards import Deck
from pokermath.postflop.browse.solved_node import UNMET, SolvedNode
from pokermath.postflop.game import PostflopGame, PostflopLock
from pokermath.postflop.payoffs import Payoffs
from pokermath.postflop.solution import FirstStreet, PackedStreet, PostflopSolution
from pokermath.postflop.solver.earlier_play import holds_of
from pokermath.postflop.solver.layout import widths_of
from pokermath.postflop.solver.strategies import by_action
from pokermath.postflop.tree.nodes import Node, build_tree, path_after
from pokermath.postflop.tree.paths import joined, steps_of
from pokermath.ranges import Range
from pokermath.table.actions import Action, ActionKind

# No hand leaves a range altogether, so a player who strayed from the solution still has EVs.
_TRACE, _DECIMALS = 1e-6, 6

Solving = Callable[[PostflopGame], PostflopSolution]


@dataclass(frozen=True)
class CardFigures:
    """As a street opens, by player."""

    evs: list[float]
    equities: list[float]
    bets: list[float]  # how often; for the second player, when checked to


@dataclass(frozen=True, eq=False)
class Stage:
    """One street on one board."""

    game: PostflopGame
    street: FirstStreet
    packed: PackedStreet | None = None  # the next street, if it was kept
    path: str = ""  # from the start of the hand, up to and with this street's card
    before: "Point | None" = None  # the end of the street before
    is_solved_again: bool = False

    @classmethod
    def opening(cls, game: PostflopGame, solution: PostflopSolution) -> "Stage":
        return cls(game, solution.street, solution.next_street)

    @cached_property
    def deck(self) -> Deck:
        return Deck(self.game)

    @cached_property
    def root(self) -> Node:
        return build_tree(self.game, self.game.first_street)

    def at(self, path: str = "") -> "Point":
        """`path` is of this street alone."""
        if path not in self._points:
            self._points[path] = Point(
                self,
                SolvedNode(self.deck, self.root, self.street, path, *self._carried),
            )
        return self._points[path]

    def through(self, path: str, solving: Solving) -> "Point":
        """`path` may run on through cards. `solving` is for a street that wasn't kept."""
        steps = steps_of(path)
        card = next((at for at, step in enumerate(steps) if step in CARD_NAMES), len(steps))
        point = self.at(joined(*steps[:card]))
        if card == len(steps):
            return point
        return point.deal(CARD_NAMES.index(steps[card]), solving).through(
            joined(*steps[card + 1 :]), solving
        )

    @property
    def _carried(self) -> tuple[float, Floats | None]:
        if not self.before:
            return 0.0, None
        earlier, left = self.before.here, unblocked(mask_of(self.game.board))
        return _TRACE, earlier.scales * (earlier.reaches * left).max(axis=1)

    @cached_property
    def _points(self) -> dict[str, "Point"]:
        return {}


@dataclass(frozen=True, eq=False)
class Point:
    stage: Stage
    here: SolvedNode

    @property
    def path(self) -> str:
        return joined(self.stage.path, self.here.path)

    @property
    def chance(self) -> float:
        """Of these actions, given the cards."""
        before = self.stage.before
        return self.here.chance * (before.chance if before else 1)

    @property
    def is_next_street_kept(self) -> bool:
        return self.stage.packed is not None and self.here.path in self.stage.packed.frequencies

    @property
    def is_solved_again(self) -> bool:
        before = self.stage.before
        return self.stage.is_solved_again or bool(before and before.is_solved_again)

    @property
    def is_locked(self) -> bool:
        return any(lock.decision == self.here.path for lock in self.stage.game.locks)

    @property
    def is_held(self) -> bool:
        """Whether this decision stays as solved, because its player is locked further on."""
        return any(self.here.path in hold.paths for hold in holds_of(self.stage.game))

    @property
    def is_fixed(self) -> bool:
        """Whether the strategy here was imposed, so that playing an action doesn't make it right."""
        return self.is_locked or self.is_held

    @cached_property
    def by_next_card(self) -> dict[int, CardFigures]:
        """For a next street that was kept. Cards that are alike are worked out once."""
        found: dict[int, CardFigures] = {}
        places = {card: self.stage.deck.place_of(card)[0] for card in self.here.coming_cards}
        for card, place in places.items():
            if place not in found:
                game = self._game_after(card)
                found[place] = _opening_figures(Stage(game, self._unpacked(game, card)))
        return {card: found[place] for card, place in places.items()}

    def after(self, action: Action) -> "Point":
        return self.stage.at(path_after(self.here.path, action))

    def deal(self, card: int, solving: Solving) -> Stage:
        if card not in self.here.coming_cards:
            message = f"The solution all but never gets to see {CARD_NAMES[card]} this way."
            raise InputError(message, "node", code="no_such_line")
        game, path = self._game_after(card), joined(self.path, CARD_NAMES[card])
        if self.is_next_street_kept:
            return Stage(game, self._unpacked(game, card), None, path, self)
        found = solving(game)
        return Stage(game, found.street, found.next_street, path, self, is_solved_again=True)

    def _game_after(self, card: int) -> PostflopGame:
        game, here, prefix = (
            self.stage.game,
            self.here,
            joined(self.here.path, CARD_NAMES[card]) + "-",
        )
        is_held = self.stage.deck.scaled * unblocked(mask_of([card])) > 0
        first, second = (
            Range(np.maximum((reach / (reach.max() or 1)).round(_DECIMALS), _TRACE) * held)
            for reach, held in zip(here.reaches * is_held, is_held, strict=True)
        )
        locks = (each for each in game.locks if each.path.startswith(prefix))
        return replace(
            game,
            ranges=(first, second),
            board=(*game.board, card),
            pot=here.pot,
            stack=game.stack - here.node.put_in[0],
            follows_a_call=here.line[-1].kind is ActionKind.CALL and len(here.line) % 2 == 1,
            locks=tuple(PostflopLock(each.path.removeprefix(prefix), each.range) for each in locks),
        )

    def _unpacked(self, game: PostflopGame, card: int) -> FirstStreet:
        deck, packed, path = self.stage.deck, self.stage.packed, self.here.path
        assert packed
        place, renaming = deck.place_of(card)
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
            for node, both in zip(deals, evs.astype(float) * self.stage.game.pot, strict=True):
                halves = np.split(both, [len(deck.hands[0])])
                endings[node] = np.array(
                    [by_combo(player, each) for player, each in enumerate(halves)]
                )
        return _valued(Deck(game), root, played, endings)


def _opening_figures(stage: Stage) -> CardFigures:
    first, second = stage.at().here, stage.at("x").here
    both = [figures for player in range(2) if (figures := first.figures(player))]
    bets = [sum(each.mix()[1:]) for each in (first, second)]
    return CardFigures([each.ev for each in both], [each.equity for each in both], bets)


def _valued(
    deck: Deck, root: Node, played: dict[Node, Floats], endings: dict[Node, Floats]
) -> FirstStreet:
    """A street's EVs, from [action, combo] frequencies and the [player, combo] EVs before a river."""
    payoffs, street = Payoffs(deck.game), FirstStreet({}, {})

    def evs_at(node: Node, path: str, reaches: Floats) -> Floats:
        evs = np.zeros_like(reaches)
        if (player := node.player) is not None:
            street.frequencies[path] = played[node][:, deck.hands[player]].tolist()
            met = np.maximum(unblocked_weight(reaches[player]), UNMET)
            for action, child, share in zip(node.actions, node.children, played[node], strict=True):
                reaching = reaches.copy()
                reaching[player] *= share
                after = evs_at(child, path_after(path, action), reaching)
                evs[player] += share * (after[player] - child.put_in[player] + node.put_in[player])
                evs[1 - player] += after[1 - player] * unblocked_weight(reaching[player]) / met
        elif node in endings:
            evs = endings[node]
        else:
            lose, _, win = payoffs.at(node).T[..., None] + np.array(node.put_in)[:, None]
            evs += lose + (win - lose) * (_equities(reaches, deck) if node.folder is None else 0)
        street.evs[path] = [evs[each, hands].tolist() for each, hands in enumerate(deck.hands)]
        return evs

    evs_at(root, "", deck.scaled)
    return street


def _equities(reaches: Floats, deck: Deck) -> Floats:
    """Of every hand in the deck, even one that doesn't get here."""
    return combo_equities(reaches + (deck.scaled > 0) * 1e-12, deck.game.board)
