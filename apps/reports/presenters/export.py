"""A report as CSV, with a row for each flop at the decision that is shown. It has no typed text."""

import csv
from io import StringIO

from apps.postflop.requests import PLAYER_KEYS
from apps.reports.presenters.page import ReportPage
from pokermath.cards.deck import cards_text
from pokermath.postflop.reports.textures import TEXTURES

_DIGITS = 6


def csv_text(page: ReportPage) -> str:
    figures = ["equity", "ev", "eqr"] + ["value"] * bool(page.asked.solve.game.payouts.prizes)
    actions = [
        f"{action.kind.value}_{action.amount:.0f}" if action.is_aggressive else action.kind.value
        for action in page.node.actions
    ]
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(
        [
            "board",
            *(texture.title.lower().replace(" ", "_") for texture in TEXTURES),
            "weight",
            *actions,
            *(f"{player}_{name}" for player in PLAYER_KEYS for name in figures),
            "big_blind",
        ]
    )
    for row in page.sorted_rows:
        numbers: list[float | None] = [None] * (len(actions) + 2 * len(figures))
        if summary := row.summary:
            numbers = [action.frequency for action in summary.actions]
            numbers += [getattr(player, name) for player in summary.players for name in figures]
        writer.writerow(
            [
                cards_text(row.cards),
                *(texture.name_of(row.cards) for texture in TEXTURES),
                f"{row.weight:.10f}",
                *("" if each is None else f"{each:z.{_DIGITS}f}" for each in numbers),
                f"{page.labels.big_blind:g}" if page.labels.big_blind else "",
            ]
        )
    return text.getvalue()
