"""One point of a solved hand, laid out for a page. The solver and the Study Spots both show it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from apps.jobs.kinds import Work
from apps.postflop.presenters.actions import options_at, strip_to
from apps.postflop.presenters.comparison import Comparison
from apps.postflop.presenters.hands import HandsRow, RangeView, equity_curves
from apps.postflop.presenters.next_cards import NextCard, next_cards
from apps.postflop.presenters.quickness import Quickness
from apps.postflop.presenters.study import study_of
from apps.postflop.requests import COLOURS, PLAYER_KEYS, Labels, PostflopRequest, request_fields
from apps.postflop.work import UnsolvedStreetError, solving_to
from apps.ui.grid import Cell
from apps.ui.plots import Plot
from apps.ui.strip import Option, StripCard
from apps.ui.study import Study, with_remarks
from apps.web.figures import signed
from apps.web.links import Address, Preset, link
from pokermath.cards.combos import CLASS_NAMES, COMBO_NAMES
from pokermath.cards.deck import cards_text
from pokermath.errors import InputError
from pokermath.kernels.arrays import Floats
from pokermath.postflop.browse.solved_node import EVERY_COMBO, SolvedNode
from pokermath.postflop.browse.streets import Point, Stage
from pokermath.postflop.game import CHIPS_ALONE, STREETS
from pokermath.postflop.solution import PostflopSolution
from pokermath.postflop.solver.earlier_play import holds_of
from pokermath.postflop.tree.nodes import step_of
from pokermath.postflop.tree.paths import joined, steps_of


@dataclass(frozen=True)
class PostflopReport:
    asked: PostflopRequest
    solution: PostflopSolution
    opening: Stage
    address: Address
    compared: Stage | None = None  # the solution of `game_to_compare`

    @cached_property
    def _found(self) -> tuple[Point, InputError | None]:
        """The point that was asked for, or else the last one before it with the reason why."""
        steps, fault = steps_of(self.asked.shown.path), None
        solving = solving_to(self.asked.accuracy, can_start_a_job=True)
        while True:
            try:
                return self.opening.through(joined(*steps), solving), fault
            except InputError as error:
                steps, fault = steps[:-1], error

    @property
    def unsolved_street(self) -> Work[PostflopSolution] | None:
        """Return the street that a job must solve before the point that was asked for can be shown."""
        fault = self._found[1]
        return fault.work if isinstance(fault, UnsolvedStreetError) else None

    @property
    def point(self) -> Point:
        return self._found[0]

    @property
    def fault(self) -> str:
        return "" if self.unsolved_street else str(self._found[1] or "")

    @property
    def here(self) -> SolvedNode:
        return self.point.here

    @property
    def labels(self) -> Labels:
        return self.asked.labels

    @property
    def pot(self) -> str:
        return self.labels.size(self.here.pot)

    @property
    def player(self) -> int:
        """The player whose range is shown."""
        chosen, acting = self.asked.shown.player, self.here.node.player
        return (acting or 0) if chosen is None else chosen

    @property
    def name(self) -> str:
        return self.labels.names[self.player]

    @property
    def is_acting(self) -> bool:
        return self.here.node.player == self.player

    @property
    def colour(self) -> str:
        has_no_strategy = self.asked.shown.colour == "strategy" and not self.is_acting
        return "equity" if has_no_strategy else self.asked.shown.colour

    @property
    def strip(self) -> list[StripCard]:
        return strip_to(self.point, self.labels, self._opening)

    @cached_property
    def options(self) -> list[Option]:
        return options_at(self.here.node, self.labels, self.point.path, self._opening)

    @property
    def shares(self) -> list[tuple[Option, float]]:
        return self._shares_at(self.here)

    @cached_property
    def view(self) -> RangeView:
        return self._view(self.player)

    @property
    def kind(self) -> str:
        """The kind of hand that is shown alone. It is empty if the range has none of that kind."""
        return self.asked.shown.kind * (self.view.combos_of_kind(self.asked.shown.kind) is not None)

    @cached_property
    def combos(self) -> Floats:
        combos = self.view.combos_of_kind(self.kind)
        return EVERY_COMBO if combos is None else combos

    @cached_property
    def hand(self) -> int:
        hand = self.asked.shown.hand
        return self.view.commonest_class(self.combos) if hand is None else hand

    @property
    def combo(self) -> int | None:
        return self.asked.shown.combo

    @property
    def hand_name(self) -> str:
        return CLASS_NAMES[self.hand] if self.combo is None else COMBO_NAMES[self.combo]

    @cached_property
    def study(self) -> Study | None:
        """The chosen hand's figures. They are one combo's if one was chosen."""
        if self._by_class and self.combo is not None:
            return study_of(self.point, self.labels, self.hand, self.combos, self.combo)
        return self._by_class

    @cached_property
    def _by_class(self) -> Study | None:
        if not (self.is_acting and self.here.is_reached):
            return None
        study = study_of(self.point, self.labels, self.hand, self.combos)
        return with_remarks(study, self._changes) if self._changes else study

    @cached_property
    def cells(self) -> list[Cell]:
        if self._by_class and self.colour == "strategy":
            return self._by_class.cells
        cells = self.view.heat_cells(self.colour, self.combos)
        if self._by_class:  # which keeps its advice
            pairs = zip(cells, self._by_class.cells, strict=True)
            cells = [cell._replace(detail=own.detail, data=own.data) for cell, own in pairs]
        cells[self.hand] = cells[self.hand]._replace(look=f"{cells[self.hand].look} chosen")
        return cells

    @property
    def advice(self) -> str:
        if self.study:
            return self.study.advice
        return self.view.heat_cells(self.colour, self.combos, self.combo)[self.hand].detail

    @property
    def combo_rows(self) -> list[dict[str, object]]:
        return self.view.combo_rows(self.hand, self.address)

    @cached_property
    def ranges(self) -> list[HandsRow]:
        """A row for each player's range, or none if the solution almost never comes here."""
        rows = (self._view(player).row(name) for player, name in enumerate(self.labels.names))
        return [row for row in rows if row] if self.here.is_reached else []

    @property
    def categories(self) -> dict[str, list[tuple[HandsRow | None, Preset]]]:
        """Each row shows its kind alone, or if it is doing so, every hand again."""
        return {
            title: [
                (
                    self.view.row(name, has),
                    self.address.preset("", kind=name * (name != self.kind), hand=""),
                )
                for name, has in named.items()
            ]
            for title, named in self.view.kinds.items()
            if named
        }

    @property
    def every_hand(self) -> Preset:
        return self.address.preset("", kind="")

    @property
    def curves(self) -> Plot:
        return equity_curves(self.here, self.labels)

    @property
    def next_street(self) -> str:
        return STREETS[self.here.node.street + 1] if self.here.coming_cards else ""

    @property
    def next_cards(self) -> list[list[NextCard]]:
        return next_cards(self.point, self.player, self.labels, self._opening)

    @property
    def player_switches(self) -> list[Preset]:
        """Changing player drops the filter, which was chosen for the other's range."""
        switches = []
        for seat, (key, name) in enumerate(zip(PLAYER_KEYS, self.labels.names, strict=True)):
            preset = self.address.preset(name, player=key, kind=self.kind * (seat == self.player))
            switches.append(replace(preset, is_current=seat == self.player))
        return switches

    @property
    def colour_switches(self) -> list[Preset]:
        return [
            replace(self.address.preset(label, colour=key), is_current=key == self.colour)
            for key, label in COLOURS.items()
            if key != "strategy" or self.is_acting
        ]

    @property
    def lock_links(self) -> list[tuple[str, str]]:
        """These lock the kind of hand that is shown, or else the chosen hand, from all-in down."""
        steps = [step_of(action) for action in self.here.node.actions]
        edits = [
            (
                f"{how.capitalize()} {option.word}",
                self.address.changed(**{how: step}, hand=self.hand_name).link,
            )
            for how in ("always", "never")
            for step, option in zip(steps[::-1], self.options[::-1], strict=True)
        ]
        return edits[: len(steps)] if len(steps) == 2 else edits

    @property
    def unlock_link(self) -> str:
        """This link removes all of the decision's locks."""
        fields = (
            f"lock-{joined(self.point.path, step_of(each))}" for each in self.here.node.actions
        )
        return self.address.changed(**dict.fromkeys(fields, "")).link

    @cached_property
    def _comparison(self) -> Comparison | None:
        return Comparison(self.asked, self.compared, self.point) if self.compared else None

    @cached_property
    def _changes(self) -> dict[int, str]:
        return self._comparison.remarks(self.options) if self._comparison and self.is_acting else {}

    @property
    def cost_of_locks(self) -> dict[str, Any] | None:
        if not self._comparison or self.asked.is_compared:
            return None
        free = [self._comparison.opening.at().here.figures(player) for player in range(2)]
        rows = zip(self.labels.names, self.solution.players, free, strict=True)
        there = self._comparison.there
        before = self._shares_at(there) if there else []
        free_here = (
            [there.figures(player) for player in range(2)] if there and self.point.path else []
        )
        return {
            "changes": [
                (name, signed(self.labels.ev(own.ev - other.ev)))
                for name, own, other in rows
                if other and self.asked.game.as_solved.locks
            ],
            "here": [
                (row.name, row.ev, self.labels.ev(other.ev))
                for row, other in zip(self.ranges, free_here, strict=False)
                if other
            ],
            "shares": before if any(share for _, share in before) else [],
            "changed": len(self._changes),
            "some_wait": self.asked.game.as_solved.locks != self.asked.game.locks,
            "is_held": bool(holds_of(self.point.stage.game)),
        }

    @property
    def in_chips(self) -> dict[str, Any] | None:
        """Give each action's share here and in chips, if the two are compared."""
        if not (self._comparison and self.asked.is_compared and self._comparison.there):
            return None
        pairs = zip(self.shares, self._shares_at(self._comparison.there), strict=True)
        rows = [(option, own, other) for (option, own), (_, other) in pairs]
        return {"rows": rows, "changed": len(self._changes)}

    @property
    def chips_switch(self) -> Preset | None:
        if self.asked.game.payouts == CHIPS_ALONE:
            return None
        if self.asked.is_compared:
            return self.address.preset("Hide the chips solution", compare="")
        return self.address.preset("Compare with chips", compare="chips")

    @property
    def values(self) -> list[tuple[str, str]]:
        """Say what each player is worth in prize money here."""
        worth = ((row.name, row.figures.value) for row in self.ranges)
        return [(name, self.labels.ev(value)) for name, value in worth if value is not None]

    @property
    def pot_worth(self) -> str:
        """The pot in the unit of the first player's EV."""
        return self.labels.ev(self.here.pot_worth(0)) if self.labels.prize_money else self.pot

    @cached_property
    def quick(self) -> Quickness:
        return Quickness(self.asked, self.point, self.address)

    @property
    def range_text(self) -> str:
        return self.here.ranges[self.player].text_on(self.here.game.board)

    @property
    def equity_link(self) -> str:
        players = [held.text_on(self.here.game.board) for held in self.here.ranges]
        return link("equity", p=players, b=cards_text(self.here.game.board))

    @property
    def drill_link(self) -> str:
        has_choices = self.here.is_reached and (self.here.decision or self.here.coming_cards)
        return link(
            "trainer", **request_fields(self.asked), node=self.point.path if has_choices else ""
        )

    def _shares_at(self, node: SolvedNode) -> list[tuple[Option, float]]:
        """Return how often each action is taken, from all-in down, as the cells are split."""
        mix = node.mix(self.combos if self.is_acting else EVERY_COMBO)
        return list(zip(self.options, mix, strict=True))[::-1]

    def _view(self, player: int) -> RangeView:
        looks = [option.look for option in self.options] if self.here.node.player == player else []
        return RangeView(self.here, player, self.labels, looks)

    def _opening(self, path: str) -> Preset:
        """A filter was chosen for one range at one point, so it stays behind."""
        return self.address.preset("", node=path, player="", kind="")
