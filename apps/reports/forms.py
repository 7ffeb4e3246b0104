"""A flop report's fields: those of a postflop game, with a number of flops in place of the board."""

import re
from dataclasses import replace

from django.forms import BoundField
from django.http import QueryDict
from django.utils.functional import classproperty

from apps.postflop.forms.games import PostflopGameForm
from apps.postflop.forms.nodes import PathForm
from apps.postflop.requests import PLAYER_KEYS
from apps.reports.requests import ReportRequest, ReportView, shipped_fields
from apps.reports.work import check_report_time, report_cost
from apps.web.fields import ChoiceField, TextField, WholeNumberField
from apps.web.forms import Request
from apps.web.links import Fields, Preset
from pokermath.errors import InputError
from pokermath.postflop.reports.flop_sets import MOST_FLOPS, USUAL_FLOPS, any_flop
from pokermath.postflop.reports.shipped import shipped_reports
from pokermath.postflop.reports.solving import reported_decisions
from pokermath.postflop.solver.iteration import has_a_huge_bet
from pokermath.postflop.tree.paths import steps_of
from pokermath.text import quote

_EXACT_UNASKED = 60  # seconds. A report that would take longer is quick, unless told otherwise
_SORT = re.compile("-?(?:flop|weight|equity|ev|eqr|bets|action[1-9][0-9]?)")


class SortField(TextField):
    blank = ""

    def read(self, text: str) -> str:
        if not _SORT.fullmatch(sort := text.strip().lower()):
            raise InputError(f"{quote(text)} isn't a column to sort by, like equity or -ev.")
        return sort


class FlopsForm(PathForm[Request], PostflopGameForm[Request]):
    """A game on a set of flops, which a drill takes too."""

    flops = WholeNumberField("Flops", 1, MOST_FLOPS)

    def __init__(self, query: QueryDict, raw_query: str = "") -> None:
        super().__init__(query, raw_query)
        del self.fields["b"]

    def read_report(self) -> ReportRequest:
        data = self.cleaned_data
        data["b"] = any_flop((data["oop"], data["ip"]))  # to read the rest of the game against
        asked = ReportRequest(self.read_request(), data["flops"] or USUAL_FLOPS)
        for lock in asked.solve.game.locks:
            if lock.cards:
                raise InputError("A report takes locks on the flop only.", lock.field)
        if (found := len(asked.flops)) < asked.count:
            self.note(f"These ranges leave only {found:,} different flops.")
        is_free = data["method"] == "auto" and not data["accuracy"] and not asked.solve.is_quick
        is_slow = is_free and report_cost(asked).seconds > _EXACT_UNASKED
        if is_slow and not has_a_huge_bet(asked.solve.game):
            asked = replace(asked, solve=replace(asked.solve, is_quick=True))
        return replace(asked, shown=ReportView(self._read_path(asked)))

    def _read_path(self, asked: ReportRequest) -> str:
        path, known = self.cleaned_data["node"], reported_decisions(asked.solve.game)
        if path in known:
            return str(path)
        if self.is_for_api:
            message = f"A report has the flop's decisions before any raise, and not {quote(path)}."
            raise InputError(message, "node")
        self.note("This report doesn't have the link's decision, so it stops short of it.")
        return "".join(step for step in steps_of(path)[:1] if step in known)


class ReportForm(FlopsForm[ReportRequest]):
    page = "flop-report"
    called = "A flop report"

    player = ChoiceField(
        "Range", {"acting": "To act", "oop": "Out of position", "ip": "In position"}
    )
    sort = SortField("Sort by")
    part = WholeNumberField("Page of the table", 1, MOST_FLOPS)

    @classproperty
    def example(self) -> Fields:
        return shipped_fields(shipped_reports()[0].spot)

    @property
    def carried_fields(self) -> list[BoundField]:
        return [self[name] for name in ("node", "player", "sort", "part", "earlier", "locks_from")]

    @property
    def lock_fields(self) -> list[BoundField]:
        return [self[name] for name in self._lock_names]

    @property
    def count_presets(self) -> list[Preset]:
        counts = (USUAL_FLOPS, 50, 100, 200, MOST_FLOPS)
        return [self.address.preset(f"{count:,}", flops=str(count), part="") for count in counts]

    def build(self) -> ReportRequest:
        asked, data = self.read_report(), self.cleaned_data
        check_report_time(asked)
        player = PLAYER_KEYS.index(data["player"]) if data["player"] in PLAYER_KEYS else None
        shown = ReportView(asked.shown.path, player, data["sort"], data["part"] or 1)
        return replace(asked, shown=shown)
