"""A hand's board, or its several boards if it was run more than once."""

from collections import Counter
from dataclasses import dataclass, field

from pokermath.errors import InputError
from pokermath.histories.transcript import Line


@dataclass
class Boards:
    runs: list[str] = field(default_factory=lambda: [""])  # as text, two letters to a card
    _times_dealt: Counter[float] = field(default_factory=Counter)  # by street
    _dealt_again: str = ""  # the cards that only the later boards have

    @property
    def first(self) -> str:
        return self.runs[0]

    def deal(self, line: Line) -> bool:
        """Add a street's cards, and say whether they went to the first board.

        A street that is dealt again belongs to the next board, which shares the streets before it.
        """
        size, cards = int(line.chips), line.cards
        run = self._times_dealt[size] if size else 0
        self._times_dealt[size] += 1
        if not run:
            self.runs[0] = cards if len(cards) > 2 else self.first + cards
            return True
        new = 3 if size == 3 else 1
        if run == len(self.runs):
            self.runs.append(self.first[: 2 * (size - new)])
        self.runs[run] += cards[-2 * new :]
        self._dealt_again += cards[-2 * new :]
        return False

    def check(self, hole_cards: list[str], is_showdown: bool) -> None:
        """Refuse boards that lack a card, or that repeat one which was dealt already."""
        sizes = {len(run) / 2 for run in self.runs}
        if len(sizes) > 1 or not sizes <= ({5} if is_showdown else {0, 3, 4, 5}):
            raise InputError("Its board is incomplete.")
        known = self.first + self._dealt_again + "".join(hole_cards)
        if len({known[at : at + 2] for at in range(0, len(known), 2)}) * 2 < len(known):
            raise InputError("It deals a card twice.")
