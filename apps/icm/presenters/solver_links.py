"""Links from an ICM spot to the push/fold solver and charts, each with how its spot differs."""

from dataclasses import dataclass

from apps.core.at_stake import at_stake_fields
from apps.core.figures import amount
from apps.core.links import Fields, link
from apps.core.tournaments import prizes_text
from apps.icm.requests import IcmRequest
from pokermath.amounts import amount_text, amounts_text, stacks_text
from pokermath.preflop.game import tells_suits_apart
from pokermath.value.seating import Seating, seat_players

_DEEPEST_CHART = 100


@dataclass(frozen=True)
class SolverLinks:
    asked: IcmRequest
    seating: Seating
    hand: str  # the caller's, for the solver's advice; empty with no call

    @property
    def solver(self) -> str:
        table = self.seating.table
        return link(
            "solver",
            stacks=self._stacks,
            sb=amount_text(table.small_blind),
            bb=amount_text(table.big_blind),
            prizes=prizes_text(table.prizes, self.asked.unit),
            **at_stake_fields(table.stacks, table.field, table.heads),
            **self._call_fields,
        )

    @property
    def solver_remark(self) -> str:
        asked, table = self.asked, self.seating.table
        blinds = f"{amount(table.small_blind)} and {amount(table.big_blind)}"
        if not asked.call:
            how = "the pot" if asked.pot else "a tenth of the average stack"
            said = (
                f"The solver seats the players in this order, the blinds last. Blinds of {blinds}, "
                f"made up from {how}, come out of their stacks."
            )
        elif self.seating.is_the_same_call:
            shover, caller = (asked.seats[player].name for player in self.seating.players[-2:])
            said = (
                f"The solver poses this same call. {shover} and {caller} get the pot back, and post "
                f"it as blinds of {blinds}. The shoving range is locked and folded cards are "
                "ignored, as here. Only the play before the blinds is new."
            )
        elif asked.pot:
            said = "The solver can't pose this call: beside the pot, the stack at risk is nothing."
        else:
            said = (
                "The solver can't pose this same call, because a hand needs blinds and the pot is "
                f"empty. It takes {blinds} from the shover and the caller, so its verdict can "
                "differ. Give a pot for the same call."
            )
        if self.seating.poses_the_call and tells_suits_apart(asked.shoves):
            said += " It doesn't tell suits apart, as this range does, so a close call can differ."
        if table.field:
            said += f" {len(table.stacks)} are seated, and the rest are at other tables."
        return said

    @property
    def charts(self) -> str:
        """Empty with a field or bounties, where equal stacks would be another tournament."""
        table = self.seating.table
        if table.field or table.bounties:
            return ""
        prizes = prizes_text(table.prizes, self.asked.unit)
        return link("charts", players=len(table.stacks), stack=self._depth, prizes=prizes)

    @property
    def charts_remark(self) -> str:
        return (
            f"The charts keep only the prizes. Everyone has {self._depth} bb and every range is "
            "solved, so their verdicts can differ."
        )

    @property
    def _depth(self) -> str:
        return f"{min(max(self.seating.average_depth, 1), _DEEPEST_CHART):.3g}"

    @property
    def _stacks(self) -> str:
        """Anyone who moves takes their label along, even if it is only `Seat 2`."""
        players, stacks = self.seating.players, self.seating.table.stacks
        seats = [self.asked.seats[player] for player in players]
        if all(seat.name == f"Seat {number}" for number, seat in enumerate(seats, 1)):
            return amounts_text(stacks)
        return stacks_text(stacks, [seat.name for seat in seats])

    @property
    def _call_fields(self) -> Fields:
        if not self.seating.poses_the_call:
            return {}
        caller = len(self.seating.players)
        return {
            f"lock{caller - 1}": self.asked.shoves.text,
            "folded_cards": "ignore",
            "decision": f"{caller}v{caller - 1}",
            "seat": "BB",
            "hand": self.hand,
        }


def solver_links(asked: IcmRequest, hand: str) -> SolverLinks | None:
    seating = seat_players(asked.tournament, asked.pot, asked.call)
    return SolverLinks(asked, seating, hand) if seating else None
