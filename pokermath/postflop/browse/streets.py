"""A solved hand, a street at a time. A later one is a game of its own, from the ranges that reach it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pokermath.cards.combos import unblocked
from pokermath.cards.deck import CARD_NAMES, mask_of
from pokermath.errors import InputError
from pokermath.postflop.boards import Deck
from pokermath.postflop.browse.kept_streets import unpack_street
from pokermath.postflop.browse.solved_node import TRACE, SolvedNode
from pokermath.postflop.game import PostflopGame, PostflopLock
from pokermath.postflop.solution import FirstStreet, PackedStreet, PostflopSolution
from pokermath.postflop.tree.nodes import Node, build_tree, path_after
from pokermath.postflop.tree.paths import joined, steps_of
from pokermath.ranges import Range
from pokermath.table.actions import Action, ActionKind

_DECIMALS = 6  # of the weights in a range that reaches the next street

Solving = Callable[[PostflopGame], PostflopSolution]


@dataclass(frozen=True)
class CardFigures:
    """The figures as a street opens on one card. Each list has an entry for each player."""

    evs: list[float]
    equities: list[float]
    bets: list[float]  # how often; for the second player, when checked to


@dataclass(frozen=True, eq=False)
class Stage:
    """One street of a solved hand, on one board."""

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
        """Return the point at the end of a path that stays on this street."""
        if path not in self._points:
            earlier = self.before.here if self.before else None
            self._points[path] = Point(
                self, SolvedNode(self.deck, self.root, self.street, path, earlier)
            )
        return self._points[path]

    def through(self, path: str, solving: Solving) -> "Point":
        """Follow a path that may deal cards. `solving` solves any street that wasn't kept."""
        steps = steps_of(path)
        card = next((at for at, step in enumerate(steps) if step in CARD_NAMES), len(steps))
        point = self.at(joined(*steps[:card]))
        if card == len(steps):
            return point
        return point.deal(CARD_NAMES.index(steps[card]), solving).through(
            joined(*steps[card + 1 :]), solving
        )

    @cached_property
    def _points(self) -> dict[str, "Point"]:
        return {}


@dataclass(frozen=True, eq=False)
class Point:
    """A place in a solved hand, from which it can be followed by an action or a card."""

    stage: Stage
    here: SolvedNode

    @property
    def path(self) -> str:
        return joined(self.stage.path, self.here.path)

    @property
    def is_next_street_kept(self) -> bool:
        return self.stage.packed is not None and self.here.path in self.stage.packed.frequencies

    @property
    def is_solved_again(self) -> bool:
        before = self.stage.before
        return self.stage.is_solved_again or bool(before and before.is_solved_again)

    @cached_property
    def by_next_card(self) -> dict[int, CardFigures]:
        """The next street must have been kept. Cards that are alike are worked out once."""
        found: dict[int, CardFigures] = {}
        places = {card: self.stage.deck.place_of(card)[0] for card in self.here.coming_cards}
        for card, place in places.items():
            if place not in found:
                game = self._game_after(card)
                found[place] = _opening_figures(Stage(game, self._unpacked(game)))
        return {card: found[place] for card, place in places.items()}

    def after(self, action: Action) -> "Point":
        return self.stage.at(path_after(self.here.path, action))

    def deal(self, card: int, solving: Solving) -> Stage:
        if card not in self.here.coming_cards:
            message = f"The solution almost never gets to see {CARD_NAMES[card]} this way."
            raise InputError(message, "node", code="no_such_line")
        game, path = self._game_after(card), joined(self.path, CARD_NAMES[card])
        if self.is_next_street_kept and not (game.later_locks_wait and game.locks):
            return Stage(game, self._unpacked(game), None, path, self)
        found = solving(game.as_solved)
        return Stage(game, found.street, found.next_street, path, self, is_solved_again=True)

    def _game_after(self, card: int) -> PostflopGame:
        """Return the game that starts on this card, from the ranges and the pot that get here."""
        game, here = self.stage.game, self.here
        prefix = joined(here.path, CARD_NAMES[card]) + "-"
        is_held = self.stage.deck.scaled * unblocked(mask_of([card])) > 0
        first, second = (
            Range(np.maximum((reach / (reach.max() or 1)).round(_DECIMALS), TRACE) * held)
            for reach, held in zip(here.reaches * is_held, is_held, strict=True)
        )
        locks = (each for each in game.locks if each.path.startswith(prefix))
        if game.later_raises is not None:
            game = replace(game, raises=game.later_raises, ip_raises=None, later_raises=None)
        return replace(
            game,
            line=(),
            given=0,
            ranges=(first, second),
            board=(*game.board, card),
            pot=here.pot,
            stack=game.stack - here.node.put_in[0],
            follows_a_call=here.line[-1].kind is ActionKind.CALL and len(here.line) % 2 == 1,
            locks=tuple(PostflopLock(each.path.removeprefix(prefix), each.range) for each in locks),
        )

    def _unpacked(self, game: PostflopGame) -> FirstStreet:
        assert self.stage.packed
        return unpack_street(self.stage.packed, self.stage.deck, self.here.path, game)


def _opening_figures(stage: Stage) -> CardFigures:
    first, second = stage.at().here, stage.at("x").here
    both = [figures for player in range(2) if (figures := first.figures(player))]
    bets = [sum(each.mix()[1:]) for each in (first, second)]
    return CardFigures([each.ev for each in both], [each.equity for each in both], bets)
