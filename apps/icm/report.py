"""An ICM spot laid out for a page. The calculator and the worked examples both show it."""

from dataclasses import dataclass
from functools import cached_property
from math import floor, log10
from typing import Any

from apps.core.figures import amount, fixed, percent, short, signed
from apps.core.grid import Cell, heat
from apps.core.links import link
from apps.core.plots import Axis, Plot, Series
from apps.core.tournaments import Seat
from apps.icm.forms import TABLE_SIZE, IcmForm
from apps.icm.onward import solver_links
from pokermath.amounts import amount_text
from pokermath.icm.call import Call, CallingHand, CallingHands, range_of

_MOST_ROUTES = 9
_MOST_PLOTTED = 200


@dataclass(frozen=True)
class Row:
    seat: Seat
    share: float
    value: float
    chip_value: float
    places: list[float]

    @property
    def difference(self) -> float:
        return self.value - self.chip_value


class Report:
    def __init__(self, form: IcmForm) -> None:
        self.form, self.tournament, self.call = form, form.tournament, form.call

    @cached_property
    def rows(self) -> list[Row]:
        table = self.tournament
        places = table.places or [[]] * len(table.stacks)
        return list(
            map(Row, self.form.seats, table.shares, table.values, table.chip_values, places)
        )

    @cached_property
    def decimals(self) -> int:
        """Enough for the working to add up: four figures of the pool, and three of a call's terms."""
        terms = (self.call.price.risk, self.call.price.reward) if self.call else ()
        least = min([self.tournament.pool / 10, *(term for term in terms if term > 0)])
        return min(max(2, 2 - floor(log10(least))), 9)

    @property
    def plot(self) -> Plot:
        rows = sorted(self.rows, key=lambda row: row.seat.chips)
        rows = [*rows[: -1 : 1 + len(rows) // _MOST_PLOTTED], rows[-1]]
        dots = "dotted" if len(rows) <= 2 * TABLE_SIZE else ""
        return Plot(
            "ICM value and chip-EV value against chips. The table has the figures.",
            Axis.over("Chips", 0, rows[-1].seat.chips, short),
            Axis.over("Value", 0, max(max(row.value, row.chip_value) for row in rows), short),
            [
                Series(
                    "Chip EV", [(row.seat.chips, row.chip_value) for row in rows], "plain dashed"
                ),
                Series("ICM", [(row.seat.chips, row.value) for row in rows], dots),
            ],
        )

    @property
    def working(self) -> dict[str, Any]:
        row = self.rows[self.form.worked_seat]
        routes = self.tournament.routes_to_second(self.form.worked_seat)
        return {
            "row": row,
            "routes": [(self.form.seats[route.winner], route) for route in routes[:_MOST_ROUTES]],
            "more_routes": len(routes[_MOST_ROUTES:]),
            "second": sum(route.chance for route in routes),
            "terms": list(zip(row.places, self.tournament.prizes, strict=False)),
        }

    @property
    def matrix(self) -> list[tuple[Seat, list[dict[str, Any] | None]]]:
        """For each caller, against each shover."""
        seats = self.form.seats
        if len(seats) > TABLE_SIZE:
            return []
        return [(caller, [self._pair(shover, caller) for shover in seats]) for caller in seats]

    def _pair(self, shover: Seat, caller: Seat) -> dict[str, Any] | None:
        if shover is caller or not (shover.chips and caller.chips):
            return None
        call = Call(self.tournament, shover.number - 1, caller.number - 1, self.form.pot_chips)
        fields = {**self.form.typed(), "shover": shover.number, "caller": caller.number}
        factor = call.bubble_factor
        return {
            "shover": shover,
            "link": link("icm", **fields),
            "figure": "–"
            if factor is None
            else fixed(factor, 2)
            if factor < 100
            else short(factor),
            "look": heat(1 / factor if factor else 1, 0.3, 1.7),
            "is_current": call == self.call,
        }

    @property
    def shover(self) -> Seat:
        assert self.call
        return self.form.seats[self.call.shover]

    @property
    def caller(self) -> Seat:
        assert self.call
        return self.form.seats[self.call.caller]

    @property
    def endings(self) -> list[tuple[Any, float]]:
        """Each with its change against folding."""
        assert self.call
        return [(each, each.value - self.call.endings[0].value) for each in self.call.endings]

    @cached_property
    def hands(self) -> CallingHands:
        assert self.call
        return CallingHands.against(self.form.shoves, self.call)

    @property
    def hand_groups(self) -> list[dict[str, Any]]:
        groups = (
            ("Call under ICM", "f20", self.hands.under_icm),
            ("Call only in chips", "hatched", self.hands.only_in_chips),
            ("Never call", "f0", self.hands.never),
        )
        return [
            {"name": name, "look": look, "count": len(hands), "range": range_of(hands)}
            for name, look, hands in groups
        ]

    @property
    def cells(self) -> list[Cell]:
        return [self._cell(hand) for hand in sorted(self.hands.hands, key=lambda hand: hand.index)]

    def _cell(self, hand: CallingHand) -> Cell:
        icm, chips = hand.under_icm, hand.in_chips
        verdict, look = "Fold", "f0"
        if icm.play == "call":
            verdict, look = "Call", "f20"
        elif chips.play == "call":
            verdict, look = "Call in chips, but not under ICM", "hatched"
        return Cell(
            f"{hand.hand} · {verdict}\n"
            f"{percent(icm.equity)} equity: win {percent(icm.win, 1)}, split {percent(icm.tie, 1)}\n"
            f"EV {signed(fixed(icm.ev))} in prizes, {signed(amount(chips.ev, 1))} in chips",
            look=look,
        )

    @property
    def telling_hand(self) -> str:
        """The best hand that ICM turns from a call into a fold, if there is one."""
        return (self.hands.only_in_chips or self.hands.hands)[0].hand

    @property
    def spot_link(self) -> str:
        assert self.call
        values = {
            name: amount_text(round(value, 11)) for name, value in vars(self.call.price).items()
        }
        return link("spot", hand=self.telling_hand, range=self.form.shoves.text, **values)

    @property
    def solving(self) -> dict[str, str] | None:
        return solver_links(self.form)

    @property
    def deal_link(self) -> str:
        typed = self.form.typed()
        return link("deal", stacks=typed["stacks"], prizes=typed["prizes"])
