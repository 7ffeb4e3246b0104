"""Every position's charts at equal stacks."""

from typing import Any

from apps.core.links import Address, link
from apps.pushfold.links import game_fields
from apps.pushfold.presenters.solved_table import SolvedTable
from apps.pushfold.requests import ChartsRequest
from apps.pushfold.words import describe_antes
from pokermath.amounts import amount_text


def positions_context(
    asked: ChartsRequest, solved: SolvedTable, address: Address
) -> dict[str, Any]:
    table, fields = solved.table, game_fields(asked.game)
    first_in = {
        node.seat: solved.solution.decisions[name].choices[-1]
        for name, node in solved.game.tree.decisions.items()
        if not node.betting.opponents_in
    }
    shown = solved.main_decisions(asked.seat)
    drill = {
        "players": str(len(table.stacks)),
        "stack": amount_text(table.stacks[0]),
        **fields,
        "stacks": "",
        "position": table.positions[asked.seat],
    }
    return {
        "solved": solved,
        "antes": describe_antes(table.ante, table.bb_ante),
        "positions": [
            (address.preset(position, seat=position), first_in.get(seat))
            for seat, position in enumerate(table.positions)
        ],
        "charts": [solved.chart(node, asked.by_ev) for node in shown],
        "drill_link": link("trainer", **drill),
        "solver_link": link(
            "solver",
            **fields,
            decision=shown[0].name if shown else "",
            colour="ev" if asked.by_ev else "",
        ),
    }
