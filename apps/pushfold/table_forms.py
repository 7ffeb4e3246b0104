"""The forms of the table solver, and of the charts that are its quick way in."""

import re
from dataclasses import replace
from typing import Any, cast

import numpy as np
from django.forms import BoundField
from django.http import QueryDict

from apps.core.fields import (
    AmountField,
    ChoiceField,
    HandField,
    PrizesField,
    RangeField,
    StacksField,
    TextField,
    WholeNumberField,
)
from apps.core.forms import ToolForm
from apps.core.links import Preset
from apps.core.tournaments import PAYOUT_PRESETS, PAYOUTS, find_seat, prizes_in_play, seats_of
from apps.jobs.answers import check_time_limit
from apps.pushfold.forms import AntesForm, BlindsField
from apps.pushfold.solved import describe
from apps.pushfold.work import table_work
from pokermath.errors import InputError
from pokermath.pushfold.heads_up import DEEPEST
from pokermath.pushfold.solver import check_locks
from pokermath.pushfold.tree import Decision, Tree
from pokermath.ranges import Range
from pokermath.table.table import FEWEST_SEATS, MOST_SEATS, Table, positions
from pokermath.text import TypedText

_COLOURS = {"play": "Play", "ev": "EV"}
_LOCK = re.compile(r"lock([0-9v]{1,12})")
_MOST_LOCKS = 200
_DEEP_BLINDS = 100
CHART_PAYOUTS = {
    "Chips": {"prizes": ""},
    "Bubble": {"players": "4", "prizes": PAYOUTS["50/30/20"]},
    "Final table": {"players": "9", "prizes": PAYOUTS["Final table"]},
    "Satellite": {"players": "5", "prizes": PAYOUTS["4 seats"]},
}


def note_nothing_at_stake(form: ToolForm[Any], table: Table) -> None:
    if len(set(table.prizes)) == 1 and len(table.prizes) >= len(table.stacks) + len(table.field):
        form.note(
            "Everyone left gets the same prize, so nothing is at stake and any play is as good."
        )


class TableForm(ToolForm[Any]):
    """A table in the stacks' own unit."""

    field_for = {"small_blind": "sb", "big_blind": "bb"}

    stacks = StacksField("Stacks, blinds last", missing="Give the stacks, like 12,8,20.")
    sb = AmountField("Small blind")
    bb = AmountField("Big blind")
    ante = AmountField("Ante each")
    bb_ante = AmountField("Big-blind ante")
    prizes = PrizesField("Prizes left")
    field = StacksField("Stacks at other tables")

    def __init__(self, query: QueryDict, raw_query: str = "") -> None:
        super().__init__(query, raw_query)
        self.lock_names = [name for name in query if _LOCK.fullmatch(name)][:_MOST_LOCKS]
        for name in self.lock_names:
            seat, *facing = name.removeprefix("lock").split("v")
            against = f"against {' and '.join(facing)}" if facing else "first in"
            self.fields[name] = RangeField(f"Locked: seat {seat} {against}")

    def takes(self, name: str) -> bool:
        return name in self.fields

    @property
    def lock_fields(self) -> list[BoundField]:
        return [self[name] for name in self.lock_names]

    @property
    def payout_presets(self) -> list[Preset]:
        return self.address.presets({"Chips only": {"prizes": ""}, **PAYOUT_PRESETS})

    def build(self) -> None:
        self.seats = seats_of(self.cleaned_data["stacks"])
        self.table = self._table()
        self.tree = Tree(self.table)
        self.locks = self._locks()
        note_nothing_at_stake(self, self.table)
        self.work = table_work(self.table, self.locks)
        cheaper = "Leave out the other tables, or give fewer of their stacks and prizes."
        check_time_limit(self.work.seconds, cheaper, "field" if self.table.field else "stacks")

    def _table(self) -> Table:
        data = self.cleaned_data
        big = self._chips("bb", 1.0, percent_of=None)
        small = self._chips("sb", big / 2, percent_of=big)
        if data["bb"] and not data["sb"] and big != 1:
            self.note(f"No small blind was given, so it is half of the big blind, {small:,g}.")
        stacks, field = data["stacks"].values, data["field"].values
        if "bb" in (data["stacks"].unit, data["field"].unit) and big != 1:
            raise InputError("The stacks are in big blinds, so the big blind must be 1.", "bb")
        if field and not data["prizes"].values:
            self.note(
                "With no prizes the hand is played for chips, so the other tables don't count."
            )
            field = ()
        prizes = prizes_in_play(self, len(stacks) + len(field))
        ante, bb_ante = (self._chips(name, 0.0, percent_of=big) for name in ("ante", "bb_ante"))
        table = Table(stacks, small, big, ante, bb_ante, prizes, field)
        if min(stacks) > _DEEP_BLINDS * big:
            self.note(f"Every stack is over {_DEEP_BLINDS} big blinds. Are the blinds right?")
        return table

    def _chips(self, name: str, default: float, percent_of: float | None) -> float:
        """A blind or an ante, which may also be given as a share of the big blind."""
        amount = self.cleaned_data[name]
        if amount and percent_of is not None and amount.unit in ("%", "bb"):
            return float(f"{amount.value * percent_of / (100 if amount.unit == '%' else 1):.15g}")
        if amount and amount.unit == "%":
            raise InputError(f"{self.quoted(name)} is a percentage. Give it in chips.", name)
        return self.number(name, default)

    def _locks(self) -> dict[str, Range]:
        given = {name: self.cleaned_data[name] for name in self.lock_names}
        locks = {
            n.removeprefix("lock"): held
            for n, held in given.items()
            if held is not RangeField.blank
        }
        check_locks(self.tree, list(locks))
        for name, held in locks.items():
            # Its name counts seats, so it means another position once a seat is added or removed.
            field = cast(RangeField, self.fields[f"lock{name}"])
            field.caption = f"At this table: {describe(self.table, Decision.named(name))}."
            if not np.allclose(Range.of_classes(held.class_weights).weights, held.weights):
                self.note(
                    f"Suits aren't told apart here, so lock{name} plays each hand at its mean weight."
                )
        return locks


class SolverForm(TableForm):
    """With what the page shows of the solution."""

    page = "solver"
    example = {
        **{"stacks": "6000,3500,2500,1500", "sb": 200, "bb": 400, "ante": 50},
        "prizes": PAYOUTS["50/30/20"],
    }

    decision = TextField("Decision")
    payoffs = TextField("Payoffs")
    colour = ChoiceField("Colour by", _COLOURS)
    seat = TextField("Your seat")
    hand = HandField("Your hand")
    chart = RangeField("Your own chart")

    def build(self) -> None:
        super().build()
        data = self.cleaned_data
        if data["payoffs"] not in (None, "icm", "chips"):
            raise InputError(
                f"The payoffs are icm or chips, not {self.quoted('payoffs')}.", "payoffs"
            )
        self.own_seat = self._own_seat()
        self.own_hands = np.flatnonzero(data["hand"].class_weights).tolist()
        self.shown = self._shown()
        self.other_work = None
        if self.table.prizes and data["payoffs"]:
            in_chips = replace(self.table, prizes=(), field=())
            self.other_work = table_work(in_chips, self.locks)
            if data["payoffs"] == "chips":
                self.table, self.work, self.other_work = in_chips, self.other_work, self.work

    def _own_seat(self) -> int | None:
        named = [position.lower() for position in positions(len(self.seats))]
        typed = TypedText(self.cleaned_data["seat"] or "").plain.strip()
        return named.index(typed) if typed in named else find_seat(self, "seat", self.seats)

    def _shown(self) -> Decision | None:
        decisions = {decision.name: decision for decision in self.tree.decisions}
        name = self.cleaned_data["decision"]
        if name and name not in decisions:
            self.note(f"This table has no decision {self.quoted('decision')}, so another is shown.")
        own = (each for each in decisions.values() if each.seat == self.own_seat)
        return decisions.get(name) or next(own, None) or next(iter(decisions.values()), None)


class ChartsForm(AntesForm):
    page = "charts"
    example = {"players": 6, "stack": 10, "bb_ante": 1}
    field_order = ["players", "stack"]
    field_for = {"stacks": "stack"}

    players = WholeNumberField("Players", FEWEST_SEATS, MOST_SEATS)
    stack = BlindsField("Stacks, in bb")
    prizes = PrizesField("Prizes")
    seat = TextField("Position")
    colour = ChoiceField("Colour by", _COLOURS)

    @property
    def payout_presets(self) -> list[Preset]:
        return self.address.presets(CHART_PAYOUTS)

    @property
    def has_custom_prizes(self) -> bool:
        return not any(preset.is_current for preset in self.payout_presets)

    def build(self) -> None:
        players, stack = self.cleaned_data["players"] or 6, self.read_stack(DEEPEST)
        if not (self.cleaned_data["players"] and self.cleaned_data["stack"]):
            self.note(f"This is for {players} players with {stack:g} bb each.")
        ante, bb_ante = self.read_antes(stack)
        self.table = Table(
            (stack,) * players, 0.5, 1.0, ante, bb_ante, prizes_in_play(self, players)
        )
        self.tree, self.work = Tree(self.table), table_work(self.table)
        note_nothing_at_stake(self, self.table)
        named, seat = positions(players), (self.cleaned_data["seat"] or "").upper()
        if seat and seat not in named:
            self.note(
                f"There is no {self.quoted('seat')} with {players} players, so {named[0]} is shown."
            )
        self.own_seat = named.index(seat) if seat in named else 0
