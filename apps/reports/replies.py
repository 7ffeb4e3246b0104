"""A flop report, as the API gives it."""

from dataclasses import asdict

from apps.jobs.kinds import Json
from pokermath.cards.deck import cards_text
from pokermath.postflop.reports.report import DecisionSummary, FlopReport, mean_of


def report_reply(report: FlopReport, node: str = "") -> Json:
    rows = report.rows(node)
    return {
        "method": report.method,
        "exploitability": report.exploitability,
        "planned": report.planned,
        **_figures(mean_of(rows)),
        "flops": [
            {"board": cards_text(row.cards), "weight": row.weight, **_figures(row.summary)}
            for row in rows
        ],
    }


def _figures(summary: DecisionSummary | None) -> Json:
    if not summary:
        return {"reached": 0.0, "players": [], "actions": []}
    players, actions = map(asdict, summary.players), map(asdict, summary.actions)
    return {"reached": summary.reached, "players": list(players), "actions": list(actions)}
