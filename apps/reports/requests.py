"""What a flop report can be asked, and the fields of a link that asks for it."""

from dataclasses import dataclass, replace
from functools import cache

from apps.postflop.requests import USUAL_ACCURACY, Labels, PostflopRequest, request_fields
from pokermath.cards.deck import Cards
from pokermath.postflop.reports.flop_sets import USUAL_FLOPS, WeightedFlop, flop_set
from pokermath.postflop.reports.shipped import CalledOpen


@dataclass(frozen=True)
class ReportView:
    """What a page shows of a report."""

    path: str = ""  # of a decision on the flop
    player: int | None = None  # whose figures; none for whoever is to act
    sort: str = ""  # a column's key, with a minus before it for the largest first
    page: int = 1  # of the table


@dataclass(frozen=True)
class ReportRequest:
    solve: PostflopRequest  # of any one flop. Its board stands in for the report's
    count: int = USUAL_FLOPS
    shown: ReportView = ReportView()

    @property
    def flops(self) -> tuple[WeightedFlop, ...]:
        return flop_set(self.solve.game, self.count)

    def on(self, flop: Cards) -> PostflopRequest:
        return replace(self.solve, game=replace(self.solve.game, board=flop))


def report_fields(asked: ReportRequest) -> dict[str, str]:
    """Write a report's game as the fields of a link, to the report or to its drill."""
    return request_fields(asked.solve) | {"b": "", "flops": str(asked.count)}


def shipped_request(spot: CalledOpen) -> ReportRequest:
    labels = Labels(("BB", spot.opener), spot.big_blind)
    return ReportRequest(PostflopRequest(spot.game, USUAL_ACCURACY, labels=labels, is_quick=True))


@cache
def shipped_fields(spot: CalledOpen) -> dict[str, str]:
    """Write the link of a shipped report. It opens on the c-bet, since the big blind mostly checks."""
    return report_fields(shipped_request(spot)) | {"node": "x"}
