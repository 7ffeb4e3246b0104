"""What the replayer adds for a stored hand: its place in its tournament, and the hands beside it."""

from dataclasses import dataclass
from functools import cached_property

from apps.hands.models import StoredHand


@dataclass(frozen=True)
class StoredHandPage:
    hand: StoredHand

    @cached_property
    def _order(self) -> list[int]:
        return list(self.hand.tournament.hands.values_list("pk", flat=True))

    @property
    def place(self) -> int:
        return self._order.index(self.hand.pk) + 1

    @property
    def neighbours(self) -> list[str]:
        """Link to the hand before and the hand after that had more to it than a routine fold."""
        real = set(self.hand.tournament.decisions.real().values_list("hand", flat=True))
        sides = self._order[: self.place - 1][::-1], self._order[self.place :]
        found = (next((pk for pk in side if pk in real), None) for side in sides)
        tournament = self.hand.tournament
        return [
            StoredHand(pk=pk, tournament=tournament).get_absolute_url() if pk else ""
            for pk in found
        ]
