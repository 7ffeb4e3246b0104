"""The charts that ship solved, and the sheet that shows a tournament stage beside chips."""

from dataclasses import dataclass
from functools import cache, partial

from apps.jobs.store import lasting_result
from apps.preflop.links import chart_fields, game_fields, solver_link
from apps.preflop.presenters.solved_table import SolvedTable
from apps.preflop.words import rake_text
from apps.preflop.work import PREFLOP
from apps.pushfold.presenters.sheet import Sheet, SheetChart
from apps.web.links import Address, link
from pokermath.preflop.charts.presets import (
    CASH,
    LIBRARY_SEATS,
    RAISING_DEPTHS,
    RAKED_CASH,
    STAGE_TABLES,
    key_for,
)
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.preflop.tree.rules import TREES
from pokermath.table.table import Table

_CURRENCY = "$"


@dataclass(frozen=True)
class Entry:
    """A table of equal stacks, with the links that open, print and drill it."""

    name: str
    table: Table

    @property
    def links(self) -> dict[str, str]:
        fields = chart_fields(PreflopGame(self.table, TREES["full"]))
        return {page: link(page, **fields) for page in ("charts", "sheet", "trainer")}


@dataclass(frozen=True)
class Stage:
    slug: str

    @property
    def name(self) -> str:
        return self.slug.replace("-", " ").capitalize().replace("Final table", "A final table")

    @property
    def table(self) -> Table:
        return STAGE_TABLES[self.slug]

    @property
    def left(self) -> int:
        return len(self.table.stacks) + len(self.table.field)

    @property
    def seats(self) -> list[tuple[str, float]]:
        return list(zip(self.table.positions, self.table.stacks, strict=True))

    @property
    def solver_link(self) -> str:
        return self._chart_link("icm", None)

    @property
    def drill_link(self) -> str:
        return _drill_link(self.table, None)

    def sheet(self, address: Address, facing: tuple[str, ...], payoffs: str = "icm") -> Sheet:
        table = self.table if payoffs == "icm" else self.table.in_chips
        links = partial(self._chart_link, payoffs), partial(_drill_link, table)
        return Sheet(_solved(table), address, facing, *links)

    def beside_chips(self, sheet: Sheet) -> list[tuple[SheetChart, SheetChart]]:
        in_chips = self.sheet(sheet.address, (), "chips").charts_after(sheet.shown_steps)
        return list(zip(sheet.charts, in_chips, strict=True))

    def _chart_link(self, payoffs: str, node: PreflopNode | None) -> str:
        return solver_link(PreflopGame(self.table, TREES["full"]), node, _CURRENCY, payoffs=payoffs)


def _drill_link(table: Table, node: PreflopNode | None) -> str:
    fields = game_fields(PreflopGame(table, TREES["full"]), _CURRENCY)
    return link("trainer", **fields, decision=node.path if node else "")


@cache
def _solved(table: Table) -> SolvedTable:
    key = key_for(PreflopGame(table, TREES["full"]))
    return SolvedTable(lasting_result(PREFLOP, key, PREFLOP.version), _CURRENCY)


@cache
def library() -> dict[str, object]:
    by_seats = {
        seats: [
            Entry(f"{depth} bb", Table((depth,) * seats, bb_ante=1)) for depth in RAISING_DEPTHS
        ]
        for seats in LIBRARY_SEATS
    }
    cash = [Entry("No rake", CASH), Entry(rake_text(RAKED_CASH), RAKED_CASH)]
    return {"tournaments": by_seats, "cash": cash, "stages": list(map(Stage, STAGE_TABLES))}
