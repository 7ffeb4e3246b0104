"""The fields that name a spot by its positions, such as the button against the big blind."""

from apps.jobs.answers import check_time_limit
from apps.postflop.requests import RealSpot
from apps.preflop.forms.antes import BlindsField
from apps.web.fields import ChoiceField, WholeNumberField
from apps.web.forms import Request, ToolForm
from pokermath.errors import InputError
from pokermath.preflop.called_lines import called_line
from pokermath.preflop.solver.iteration import seconds_to_solve
from pokermath.preflop.tree.rules import DEEPEST_STACK
from pokermath.table.positions import positions, seats_called
from pokermath.table.table import FEWEST_SEATS, MOST_SEATS, Table
from pokermath.text import listed

POSITION_FIELDS = ("opener", "opponent", "pot_type", "depth", "players", "antes")
_USUAL_DEPTH, _USUAL_PLAYERS = 25, 6
_SHALLOWEST = 5
_BB, _SB, *_FROM_THE_BUTTON = reversed(positions(9))
_ANTES = {"bb": (0.0, 1.0), "none": (0.0, 0.0), "10": (0.1, 0.0), "12.5": (0.125, 0.0)}


def _choices(*names: str) -> dict[str, str]:
    return {name.lower(): name for name in names}


class PositionsForm(ToolForm[Request]):
    opener = ChoiceField("First in", _choices(*_FROM_THE_BUTTON, _SB))
    opponent = ChoiceField("Against", _choices(_BB, _SB, *_FROM_THE_BUTTON[:-1]))
    pot_type = ChoiceField("Pot type", {"raised": "Raised", "3bet": "3-bet", "limped": "Limped"})
    depth = BlindsField("Stacks, bb")
    players = WholeNumberField("Players", FEWEST_SEATS, MOST_SEATS)
    antes = ChoiceField("Antes", {"bb": "BB ante", "none": "None", "10": "10%", "12.5": "12.5%"})

    def read_spot(self) -> RealSpot:
        data, depth = self.cleaned_data, self.number("depth", _USUAL_DEPTH)
        if not _SHALLOWEST <= depth <= DEEPEST_STACK:
            message = f"A stack here is from {_SHALLOWEST} to {DEEPEST_STACK} big blinds"
            raise InputError(f"{message}, not {self.quoted('depth')}.", "depth")
        stacks = (depth,) * (data["players"] or _USUAL_PLAYERS)
        table = Table(stacks, 0.5, 1.0, *_ANTES[data["antes"]])
        opener, opponent = self._seat("opener", table), self._seat("opponent", table)
        game, ending = called_line(table, opener, opponent, data["pot_type"])
        check_time_limit(seconds_to_solve(game), "Seat fewer players.", "players")
        return RealSpot(game, ending)

    def _seat(self, name: str, table: Table) -> int:
        if not (seats := seats_called(self.cleaned_data[name], table.positions)):
            raise InputError(
                f"With {len(table.stacks)} players, the positions are "
                f"{listed(list(table.positions))}.",
                name,
            )
        return seats[0]
