"""An ICM spot laid out for a page or the API. The calculator and the worked examples both show it."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import floor, log10
from typing import Any

from apps.icm.presenters.solver_links import SolverLinks, solver_links
from apps.icm.requests import IcmRequest
from apps.ui.bounty_working import BountyRow, bounty_rows
from apps.ui.field_plot import FieldPicture
from apps.ui.grid import Cell, heat
from apps.ui.plots import Axis, Plot, Series
from apps.web.figures import amount, fixed, short, signed, with_unit
from apps.web.links import Address, Preset, link
from apps.web.tournaments import Seat, prizes_text, seat_presets
from pokermath.amounts import amount_text
from pokermath.amounts.single import unmistakable_text
from pokermath.icm.deals import MOST_IN_A_DEAL
from pokermath.ranges import Range
from pokermath.table.table import MOST_SEATS
from pokermath.value.call import Call, CallingHand, CallingHands, CallOutcome, range_of

_MOST_ROUTES = 9
_MOST_PLOTTED = 200
_MOST_ROWS = 2000
_SHOVING_RANGES = ("10%", "20%", "35%", "50%", "100%")


@dataclass(frozen=True)
class SeatRow:
    seat: Seat
    share: float
    value: float
    chip_value: float
    places: list[float]

    @property
    def difference(self) -> float:
        return self.value - self.chip_value

    def reply(self) -> dict[str, Any]:
        reply = {
            "name": self.seat.name,
            "chips": self.seat.chips,
            "value": self.value,
            "chip_value": self.chip_value,
        }
        return {**reply, "places": self.places} if self.places else reply


class IcmReport:
    def __init__(self, asked: IcmRequest, address: Address) -> None:
        self.asked, self.address = asked, address
        self.tournament, self.call = asked.tournament, asked.call

    @cached_property
    def rows(self) -> list[SeatRow]:
        table = self.tournament
        places = table.places or [[]] * len(table.stacks)
        return list(
            map(SeatRow, self.asked.seats, table.shares, table.values, table.chip_values, places)
        )

    @cached_property
    def decimals(self) -> int:
        """Enough for the working to add up: four figures of the pool, and three of a call's terms."""
        terms = (self.call.price.risk, self.call.price.reward) if self.call else ()
        least = min([self.tournament.pool / 10, *(term for term in terms if term > 0)])
        return min(max(2, 2 - floor(log10(least))), 9)

    @cached_property
    def calling_range(self) -> Range:
        return range_of(self.hands.under_icm)

    @property
    def bars(self) -> list[tuple[SeatRow, float]]:
        """Each with its value as a share of the largest."""
        most = max(self.tournament.values) or 1
        return [(row, row.value / most) for row in self.rows[:_MOST_ROWS]]

    @property
    def rows_left_out(self) -> int:
        return len(self.rows[_MOST_ROWS:])

    @property
    def field_picture(self) -> FieldPicture | None:
        table = self.tournament
        return FieldPicture(table.stacks, table.field, table.prizes) if table.field else None

    @property
    def bounties(self) -> list[BountyRow]:
        """Of the table; or among more stacks than that, of the two in the call."""
        table, seats = self.tournament, self.asked.seats
        if not table.bounty_pool:
            return []
        if len(seats) > MOST_SEATS:
            seats = (self.shover, self.caller) if self.call else ()
        return bounty_rows(
            replace(
                table.bounty_pool,
                bounties=tuple(table.bounty_pool.bounties[seat.number - 1] for seat in seats),
            ),
            [seat.name for seat in seats],
            tuple(seat.chips for seat in seats),
            table.chips / (table.pool + table.bounty_money),
        )

    @property
    def can_win_the_bounty(self) -> bool:
        return self.caller.chips >= self.shover.chips

    @property
    def plot(self) -> Plot:
        rows = sorted(self.rows, key=lambda row: row.seat.chips)
        rows = [*rows[: -1 : 1 + len(rows) // _MOST_PLOTTED], rows[-1]]
        dots = "dotted" if len(rows) <= 2 * MOST_SEATS else ""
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
        row = self.rows[self.asked.worked_seat]
        routes = self.tournament.routes_to_second(self.asked.worked_seat)
        return {
            "row": row,
            "routes": [(self.asked.seats[route.winner], route) for route in routes[:_MOST_ROUTES]],
            "more_routes": len(routes[_MOST_ROUTES:]),
            "second": sum(route.chance for route in routes),
            "from_prizes": self.tournament.prize_values[self.asked.worked_seat],
            "terms": list(zip(row.places, self.tournament.prizes, strict=False)),
        }

    @property
    def working_presets(self) -> list[Preset]:
        return seat_presets(self.address, "seat", len(self.asked.seats))

    @property
    def range_presets(self) -> list[Preset]:
        return self.address.presets({top: {"range": top} for top in _SHOVING_RANGES})

    @property
    def matrix(self) -> list[tuple[Seat, list[dict[str, Any] | None]]]:
        """For each caller, against each shover."""
        seats = self.asked.seats
        if len(seats) > MOST_SEATS:
            return []
        return [(caller, [self._pair(shover, caller) for shover in seats]) for caller in seats]

    def _pair(self, shover: Seat, caller: Seat) -> dict[str, Any] | None:
        if shover is caller or not (shover.chips and caller.chips):
            return None
        call = Call(self.tournament, shover.number - 1, caller.number - 1, self.asked.pot)
        factor = call.bubble_factor
        return {
            "shover": shover,
            "link": self.address.changed(shover=shover.number, caller=caller.number).link,
            "figure": _bubble_factor_text(factor),
            "look": heat(1 / factor if factor else 1, 0.3, 1.7),
            "is_current": call == self.call,
        }

    @property
    def shover(self) -> Seat:
        assert self.call
        return self.asked.seats[self.call.shover]

    @property
    def caller(self) -> Seat:
        assert self.call
        return self.asked.seats[self.call.caller]

    @property
    def outcomes(self) -> list[tuple[CallOutcome, float]]:
        """Each with its change against folding."""
        assert self.call
        folding = self.call.outcomes[0].value
        return [(outcome, outcome.value - folding) for outcome in self.call.outcomes]

    @cached_property
    def hands(self) -> CallingHands:
        assert self.call
        return CallingHands.against(self.asked.shoves, self.call)

    @property
    def hand_groups(self) -> list[dict[str, Any]]:
        calls = [hand for hand in self.hands.under_icm if not self._is_for_the_bounty(hand)]
        hunts = [hand for hand in self.hands.under_icm if self._is_for_the_bounty(hand)]
        groups = (
            ("Call" if self.tournament.bounty_pool else "Call under ICM", "f20", calls),
            *[("Call only for the bounties", "hunting", hunts)] * bool(self.tournament.bounty_pool),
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

    def _is_for_the_bounty(self, hand: CallingHand) -> bool:
        assert self.call
        if not self.tournament.bounty_pool:
            return False
        return replace(hand.under_icm, price=self.call.without_bounties.price).play != "call"

    def _cell(self, hand: CallingHand) -> Cell:
        icm, chips = hand.under_icm, hand.in_chips
        verdict, look = "Fold", "f0"
        if icm.play == "call" and self._is_for_the_bounty(hand):
            verdict, look = "Call, but only for the bounties", "hunting"
        elif icm.play == "call":
            verdict, look = "Call", "f20"
        elif chips.play == "call":
            verdict, look = "Call in chips, but not under ICM", "hatched"
        in_prizes = with_unit(signed(fixed(icm.ev)), self.asked.unit or "in prizes")
        return Cell(
            f"{hand.hand} · {verdict}\n"
            f"{icm.equity:.2%} equity: win {icm.win:.1%}, split {icm.tie:.1%}\n"
            f"Against folding: {in_prizes}, or {signed(amount(chips.ev, 1))} chips",
            look=look,
        )

    @property
    def telling_hand(self) -> str:
        """The best hand that ICM turns from a call into a fold, if there is one."""
        return (self.hands.only_in_chips or self.hands.hands)[0].hand

    @property
    def spot_link(self) -> str:
        assert self.call
        unit = self.asked.unit
        text = unmistakable_text if unit else amount_text
        values = {
            name: with_unit(text(round(value, 11)), unit)
            for name, value in vars(self.call.price).items()
        }
        return link("spot", hand=self.telling_hand, range=self.asked.shoves.text, **values)

    @property
    def solving(self) -> SolverLinks | None:
        return solver_links(self.asked, self.telling_hand if self.call else "")

    @property
    def deal_link(self) -> str:
        """Empty with a field, since a deal takes everyone who is left."""
        if self.tournament.field or self.tournament.players > MOST_IN_A_DEAL:
            return ""
        typical = {"prizes": prizes_text(self.tournament.prizes, self.asked.unit)}
        return link("deal", **{**typical, **self.address.lists("stacks", "prizes")})

    def reply(self) -> dict[str, Any]:
        reply: dict[str, Any] = {"seats": [row.reply() for row in self.rows]}
        if call := self.call:
            reply["call"] = {
                **vars(call.price),
                "needs": call.price.needs,
                "needs_in_chips": call.price_in_chips.needs,
                "bubble_factor": call.bubble_factor,
                "cost": call.cost,
                "hands": [hand.hand for hand in self.hands.under_icm],
                "hands_in_chips": [hand.hand for hand in self.hands.in_chips],
            }
        return reply


def _bubble_factor_text(factor: float | None) -> str:
    if factor is None:
        return "–"
    return fixed(factor, 2) if factor < 100 else short(factor)
