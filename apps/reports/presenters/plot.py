"""The plot of a report: a column for each flop, split by how often each action is taken."""

from collections.abc import Sequence
from dataclasses import dataclass

from apps.ui.cards import faces
from apps.ui.strip import Option
from apps.web.figures import percent
from pokermath.cards.deck import Cards
from pokermath.postflop.reports.report import Row

_MOST_NAMED = 50  # columns. More are too thin for their cards


@dataclass(frozen=True)
class FlopPlot:
    """reports/plot.html draws it. Each column is 1 wide and 100 high."""

    rows: Sequence[Row]
    options: Sequence[Option]

    @property
    def bands(self) -> list[tuple[Option, str]]:
        """Give each action's outline across all the columns, with the largest bet at the bottom."""
        width = 0.86 if self.columns else 1
        outlines = [""] * len(self.options)
        for left, row in enumerate(self.rows):
            top = 0.0
            for at, action in enumerate(row.summary.actions if row.summary else ()):
                if (height := 100 * action.frequency) >= 0.05:
                    start = left + (1 - width) / 2
                    outlines[at] += f"M{start:g} {top:.1f}h{width}v{height:.1f}h-{width}z"
                top += height
        return list(zip(self.options, outlines, strict=True))[::-1]

    @property
    def columns(self) -> list[tuple[str, Cards, str]]:
        """Give the middle of each column, its cards and its figures in words, if there is room."""
        if len(self.rows) > _MOST_NAMED:
            return []
        return [
            (f"{(at + 0.5) / len(self.rows):.2%}", row.cards, self._in_words(row))
            for at, row in enumerate(self.rows)
        ]

    def _in_words(self, row: Row) -> str:
        actions = zip(self.options, row.summary.actions if row.summary else (), strict=False)
        shares = ", ".join(f"{each.word} {percent(own.frequency, 0)}" for each, own in actions)
        return f"{faces(row.cards)}: {shares or 'never gets here'}"
