"""Accuracy and cost over time, and leaks ranked by what they cost."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from django.conf import settings
from django.db.models import Min

from apps.players.models import Player
from apps.preflop.words import SPOTS
from apps.trainer.allowance import megabytes_kept
from apps.trainer.dealers.postflop import POSTFLOP_SPOTS
from apps.trainer.models import LEAK_COLUMNS, Attempt, MissedHand, MissedHandQuerySet
from apps.trainer.presenters.drills import leak_title, unfinished_rounds
from apps.trainer.records import Record, records_by
from apps.trainer.requests import LEAK_FIELDS
from apps.ui.grid import Cell, heat
from apps.ui.plots import Axis, Plot, Series
from apps.web.figures import amount, fixed, percent
from apps.web.links import link
from pokermath.cards.combos import CLASS_NAMES

Rows = list[tuple[tuple[Any, ...], Record]]

_GROUPS = ("Street", "Depth", "Position", "Spot", "Mistake")  # the titles of LEAK_COLUMNS
_MISTAKES = {mistake: f"Too {mistake}" for mistake in ("tight", "loose", "passive", "aggressive")}
_MOST_LEAKS = 5
_MOST_POINTS = 60
# With fewer days than this, the plots follow the latest hands instead.
_FEWEST_DAYS, _RECENT_HANDS = 4, 1000


@dataclass(frozen=True)
class Leak:
    name: str
    record: Record
    link: str


def progress_context(player: Player) -> dict[str, Any]:
    attempts = Attempt.objects.filter(player=player)
    by_day, by_hand = records_by(attempts, "day"), records_by(attempts, "hand")
    by_leak = records_by(attempts, *LEAK_COLUMNS)
    newest = attempts.filter(timed_out=False).order_by("-pk").values_list("unit", "cost")
    latest = [Record(unit, 1, int(cost > 0), cost) for unit, cost in newest[:_RECENT_HANDS]][::-1]
    sections = []
    for unit in sorted({record.unit for _, record in by_day}):
        days, hands, leaks = (
            [row for row in rows if row[1].unit == unit] for rows in (by_day, by_hand, by_leak)
        )
        total = Record.total(unit, (record for _, record in days))
        sections.append(
            {
                "total": total,
                "plots": _plots(total, days, [hand for hand in latest if hand.unit == unit]),
                "leaks": _worst_leaks(unit, leaks),
                "groups": _groups(total, leaks),
                **_heat_map(unit, hands),
            }
        )
    missed = MissedHand.objects.filter(player=player)
    return {
        "sections": sections,
        **({"due": due} if (due := missed.due().queue()) else _coming_back(missed)),
        "unfinished": unfinished_rounds(player),
        "has_history": True,
        "megabytes": max(megabytes_kept(player=player.pk), 0.1),
        "most_megabytes": settings.HISTORY_MB,
    }


def _coming_back(missed: MissedHandQuerySet) -> dict[str, Any]:
    return {"waiting": missed.queue(), **missed.aggregate(next_due=Min("due"))}


def _drill(unit: str, **columns: str) -> str:
    fields = {LEAK_FIELDS.get(column, column): value for column, value in columns.items()}
    return link("trainer", source="leak", unit=unit, mode="close", **fields)


def _worst_leaks(unit: str, rows: Rows) -> list[Leak]:
    """Each is one kind of mistake in one kind of spot, out of all the hands played there."""
    seen: dict[tuple[Any, ...], int] = defaultdict(int)
    for key, record in rows:
        seen[key[:-1]] += record.hands
    worst = sorted((row for row in rows if row[1].cost), key=lambda row: -row[1].cost)
    leaks = []
    for key, record in worst[:_MOST_LEAKS]:
        leak = {column: value for column, value in zip(LEAK_COLUMNS, key, strict=True) if value}
        out_of_all = replace(record, hands=seen[key[:-1]], timed_out=0)
        leaks.append(Leak(leak_title(leak), out_of_all, _drill(unit, **leak)))
    return leaks


def _groups(total: Record, rows: Rows) -> dict[str, list[Leak]]:
    """Add the attempts up by each column that they have, such as by position."""
    groups = {}
    for place, (title, column) in enumerate(zip(_GROUPS, LEAK_COLUMNS, strict=True)):
        leaks = []
        for value in {key[place] for key, _ in rows} - {""}:
            record = Record.total(total.unit, (each for key, each in rows if key[place] == value))
            if column == "mistake":  # a mistake is out of every hand, and a time-out isn't one
                if not record.wrong:
                    continue
                record = replace(record, hands=total.hands, timed_out=0)
            name = (_MISTAKES | SPOTS | POSTFLOP_SPOTS).get(value) or value[0].upper() + value[1:]
            leaks.append(Leak(name, record, _drill(total.unit, **{column: value})))
        if leaks:
            groups[title] = sorted(leaks, key=lambda leak: (-leak.record.cost, leak.name))
    return groups


def _heat_map(unit: str, rows: Rows) -> dict[str, Any]:
    records = {hand: record for (hand,), record in rows}
    worst = max(records, key=lambda hand: records[hand].cost)

    def cell(hand: str) -> Cell:
        if not (record := records.get(hand)):
            return Cell(f"{hand} hasn't come up yet.", look="absent")
        said, looks = [], []
        if record.hands:
            cost = fixed(record.cost) + record.unit_text
            said.append(f"{record.wrong:,} wrong out of {record.hands:,}, costing {cost}")
        if record.wrong:
            looks.append(heat(-0.2 - 0.8 * record.cost / records[worst].cost, -1, 1))
        if record.timed_out:
            said.append(f"{record.timed_out:,} out of time")
            looks.append("gap")
        return Cell(f"{hand}: {'; '.join(said)}", str(record.wrong or ""), look=" ".join(looks))

    drill = _drill(unit, hand=worst) if records[worst].cost else ""
    return {"cells": [cell(hand) for hand in CLASS_NAMES], "worst_hand": worst, "hand_link": drill}


def _plots(total: Record, days: Rows, latest: list[Record]) -> list[Plot]:
    """Plot accuracy and cost by day, or for a short history by blocks of the latest hands."""
    if not total.hands:
        return []
    unit, days = total.unit, [(day, record) for day, record in days if record.hands]
    if len(days) >= _FEWEST_DAYS or not latest or (len(latest) < total.hands and len(days) > 1):
        size = -(-len(days) // _MOST_POINTS)
        parts = [days[at : at + size] for at in range(0, len(days), size)]
        points = [
            (part[-1][0][0].toordinal(), Record.total(unit, (each for _, each in part)))
            for part in parts
        ]
        first, last = points[0][0], points[-1][0]
        ticks = sorted({first, (first + last) // 2, last})
        across = Axis(
            "Day", first, last, [(day, f"{date.fromordinal(day):%d %b}") for day in ticks]
        )
    else:
        size, before = max(10, -(-len(latest) // 20)), total.hands - len(latest)
        # The last block takes the odd hands too, since a handful would plot as a spike.
        starts = range(0, max(len(latest) - size, 0) + 1, size)
        blocks = [(at, latest[at : None if at == starts[-1] else at + size]) for at in starts]
        points = [(before + at + len(block), Record.total(unit, block)) for at, block in blocks]
        across = Axis.over(
            f"{total.counted.capitalize()} answered", before, max(total.hands, 10), amount
        )
    accuracy = [(at, record.accuracy) for at, record in points]
    cost = [(at, record.rate) for at, record in points]
    lowest, highest = min(share for _, share in accuracy), max(rate for _, rate in cost)
    cost_title = f"{total.rate_title}, in {total.unit_text.strip()}"
    axes = (
        (Axis.over("Accuracy", min(lowest, 0.8), 1, lambda share: percent(share, 0)), accuracy),
        (Axis.over(cost_title, 0, highest, amount), cost),
    )
    return [
        Plot(f"{up.title}, over time", across, up, [Series("", line, "dotted")])
        for up, line in axes
    ]
