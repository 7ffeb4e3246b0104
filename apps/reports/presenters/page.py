"""One decision of a flop report, laid out for its page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

from django.core.paginator import Page, Paginator

from apps.postflop.presenters.actions import options_at
from apps.postflop.requests import PLAYER_KEYS, Labels, request_fields
from apps.reports.presenters.plot import FlopPlot
from apps.reports.requests import ReportRequest, report_fields, shipped_fields
from apps.ui.strip import Option
from apps.web.figures import percent
from apps.web.links import Address, Preset, link, path_of
from pokermath.cards.deck import Cards, cards_text
from pokermath.postflop.reports.report import DecisionSummary, FlopReport, Row, mean_of
from pokermath.postflop.reports.shipped import shipped_reports
from pokermath.postflop.reports.solving import reported_decisions
from pokermath.postflop.reports.textures import TEXTURES
from pokermath.postflop.solution import MEASURED_ERROR, QuickError
from pokermath.postflop.tree.nodes import Node
from pokermath.table.actions import ActionKind

_ROWS_A_PAGE = 100


@dataclass(frozen=True)
class Line:
    """A line of a table, for one flop or for a kind of flop."""

    weight: str
    parts: list[tuple[str, float]]  # of its bar: each action's look and frequency
    figures: list[str]  # each action's frequency from all-in down, and then equity, EV and EQR
    name: str = ""
    count: int = 0  # of the flops of its kind
    cards: Cards = ()
    link: str = ""


@dataclass(frozen=True)
class Column:
    key: str
    sorts: Preset
    order: str  # `ascending` or `descending` if the table is sorted by it
    look: str = ""  # of its action


@dataclass(frozen=True)
class ReportPage:
    asked: ReportRequest
    report: FlopReport
    address: Address

    @property
    def labels(self) -> Labels:
        return self.asked.solve.labels

    @property
    def node(self) -> Node:
        return self._decisions[self.asked.shown.path]

    @property
    def player(self) -> int:
        """The player whose equity, EV and EQR are shown."""
        chosen = self.asked.shown.player
        return (self.node.player or 0) if chosen is None else chosen

    @property
    def name(self) -> str:
        return self.labels.names[self.player]

    @property
    def ev_heading(self) -> str:
        return "EV, bb" if self.labels.big_blind and not self.labels.prize_money else "EV"

    @property
    def title(self) -> str:
        return self._title_of(self.node)

    @cached_property
    def options(self) -> list[Option]:
        return options_at(self.node, self.labels)

    @cached_property
    def mean(self) -> DecisionSummary | None:
        return mean_of(self._rows)

    @property
    def shares(self) -> list[tuple[Option, float]]:
        shares = (action.frequency for action in (self.mean.actions if self.mean else ()))
        return list(zip(self.options, shares, strict=False))[::-1]

    @property
    def ranges(self) -> list[tuple[str, list[str]]]:
        """Give each player's name, with their mean equity, EV and EQR."""
        names = enumerate(self.labels.names)
        return [(name, self._figures(self.mean, player)) for player, name in names]

    @property
    def decision_switches(self) -> list[Preset]:
        """The actions differ from one decision to the next, so a sort by one of them stays behind."""
        sort = "" if "action" in self.asked.shown.sort else self.asked.shown.sort
        return [
            replace(
                self.address.preset(self._title_of(node), node=path, player="", sort=sort),
                is_current=node is self.node,
            )
            for path, node in self._decisions.items()
        ]

    @property
    def player_switches(self) -> list[Preset]:
        return [
            replace(self.address.preset(name, player=key), is_current=name == self.name)
            for key, name in zip(PLAYER_KEYS, self.labels.names, strict=True)
        ]

    @property
    def columns(self) -> list[Column]:
        actions = [
            self._column(f"action{number}", option.label, option.look)
            for number, option in enumerate(self.options, 1)
        ]
        bets = "Raises" if any(self.node.put_in) else "Bets"
        first = {"flop": "Flop", "weight": "Weight", "bets": bets}
        last = {"equity": "Equity", "ev": self.ev_heading, "eqr": "EQR"}
        return [
            *(self._column(*each) for each in first.items()),
            *actions[::-1],
            *(self._column(*each) for each in last.items()),
        ]

    @cached_property
    def sorted_rows(self) -> list[Row]:
        """A flop with no figure in the column comes last, whichever way it is sorted."""
        key, sign = self._sort.removeprefix("-"), -1 if self._sort.startswith("-") else 1
        if key == "flop":
            return self._rows[::-sign]
        values = (self._value(row, key) for row in self._rows)
        order = sorted((inf if each is None else sign * each, at) for at, each in enumerate(values))
        return [self._rows[at] for _, at in order]

    @cached_property
    def part(self) -> "Page[Row]":
        return Paginator(self.sorted_rows, _ROWS_A_PAGE).get_page(self.asked.shown.page)

    @property
    def part_switches(self) -> list[Preset]:
        return [
            replace(
                self.address.preset(str(number), part=str(number)),
                is_current=number == self.part.number,
            )
            for number in self.part.paginator.page_range
        ]

    @property
    def lines(self) -> list[Line]:
        shown = self.asked.shown
        player = "" if shown.player is None else PLAYER_KEYS[shown.player]
        fields = request_fields(self.asked.solve) | {"node": shown.path, "player": player}
        return [
            replace(
                self._line(row.weight, row.summary),
                cards=row.cards,
                link=link("postflop", **fields | {"b": cards_text(row.cards)}),
            )
            for row in self.part
        ]

    @property
    def totals(self) -> dict[str, list[Line]]:
        """Give a line for each kind of flop that the report has, by the way of sorting them."""
        totals = {}
        for texture in TEXTURES:
            kinds: dict[str, list[Row]] = {kind: [] for kind in texture.kinds}
            for row in self._rows:
                kinds[texture.name_of(row.cards)].append(row)
            totals[texture.title] = [self._total(*each) for each in kinds.items() if each[1]]
        return totals

    @property
    def plot(self) -> FlopPlot:
        return FlopPlot(self.sorted_rows, self.options)

    @property
    def opening_equity(self) -> float:
        """The first player's mean equity over the report's flops, before anyone acts."""
        mean = mean_of(self.report.rows())
        assert mean
        return mean.players[0].equity

    @property
    def quick_error(self) -> QuickError:
        return MEASURED_ERROR

    @property
    def csv_link(self) -> str:
        return Address(path_of("export-flop-report"), self.address.fields).link

    @property
    def drill_link(self) -> str:
        return link("trainer", **report_fields(self.asked), node=self.asked.shown.path)

    @cached_property
    def _decisions(self) -> dict[str, Node]:
        return reported_decisions(self.asked.solve.game)

    @cached_property
    def _rows(self) -> list[Row]:
        return self.report.rows(self.asked.shown.path)

    @property
    def _sort(self) -> str:
        """A sort by an action that this decision lacks is the usual one, from the highest flop."""
        _, _, number = self.asked.shown.sort.partition("action")
        return self.asked.shown.sort * (int(number or 0) <= len(self.options)) or "-flop"

    def _title_of(self, node: Node) -> str:
        name = self.labels.names[node.player or 0]
        if not node.action:
            return f"{name} first to act"
        if not node.action.is_aggressive:
            return f"{name} after a check"
        is_all_in = node.action.kind is ActionKind.ALL_IN
        return f"{name} facing {'a shove' if is_all_in else self.labels.size(node.action.amount)}"

    def _column(self, key: str, label: str, look: str = "") -> Column:
        order = {key: "ascending", f"-{key}": "descending"}.get(self._sort, "")
        sort = key if order == "descending" else f"-{key}"
        return Column(key, self.address.preset(label, sort=sort, part=""), order, look)

    def _value(self, row: Row, key: str) -> float | None:
        if not (summary := row.summary):
            return None
        if key == "weight":
            return row.weight
        if key == "bets":
            actions = zip(self.node.actions, summary.actions, strict=True)
            return sum(taken.frequency for action, taken in actions if action.is_aggressive)
        if key.startswith("action"):
            return summary.actions[int(key.removeprefix("action")) - 1].frequency
        figures = summary.players[self.player]
        return {"equity": figures.equity, "ev": figures.ev, "eqr": figures.eqr}[key]

    def _total(self, name: str, rows: Sequence[Row]) -> Line:
        line = self._line(sum(row.weight for row in rows), mean_of(rows))
        return replace(line, name=name, count=len(rows))

    def _line(self, weight: float, summary: DecisionSummary | None) -> Line:
        shares = [action.frequency for action in summary.actions] if summary else []
        frequencies = [percent(share, 0) for share in shares[::-1]] or ["–"] * len(self.options)
        return Line(
            percent(weight, 1 if self.report.planned <= _ROWS_A_PAGE else 2) if summary else "–",
            [(option.look, share) for option, share in zip(self.options, shares, strict=False)],
            frequencies + self._figures(summary, self.player),
        )

    def _figures(self, summary: DecisionSummary | None, player: int) -> list[str]:
        if not summary:
            return ["–"] * 3
        figures = summary.players[player]
        eqr = "–" if figures.eqr is None else percent(figures.eqr, 0)
        ev = self.labels.ev(figures.ev).removesuffix(self.labels.unit)  # to fit a phone
        return [percent(figures.equity, 1), ev, eqr]


def shipped_links(asked: ReportRequest | None) -> list[tuple[str, str, bool]]:
    """Give each shipped report's name and link, and whether it is the one that was asked for."""
    fields = asked and report_fields(asked) | {"node": "x"}
    return [
        (
            f"{spot.opener} {spot.depth} bb",
            link("flop-report", **shipped_fields(spot)),
            fields == shipped_fields(spot),
        )
        for spot in (each.spot for each in shipped_reports())
    ]
