"""What the replayer adds for a stored hand: its place, the hands beside it, and comments on it."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from apps.hands.models import StoredHand
from apps.review.models import Comment


@dataclass(frozen=True)
class StoredHandPage:
    hand: StoredHand
    root: str  # the path of its tournament's page, which may be a shared one
    readable: QuerySet[Comment]

    @property
    def path(self) -> str:
        return f"{self.root}{self.hand.pk}/"

    @cached_property
    def comments(self) -> list[Comment]:
        return list(self.readable.select_related("author__user"))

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
        return [f"{self.root}{pk}/" if pk else "" for pk in found]
