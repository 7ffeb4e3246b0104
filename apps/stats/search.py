"""Which of a player's hands a page is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from uuid import UUID

from django.db import connection
from django.db.models import Count, F, Q, QuerySet
from django.db.models.lookups import Range

from apps.hands.counting import SAMPLE
from apps.hands.models import HandFacts, Tournament
from apps.review.models import DecisionFacts, DecisionFactsQuerySet
from apps.web.links import Fields

MOST_RAISES = 3  # pots with more are counted with 4-bet pots


@dataclass(frozen=True)
class Search:
    """A filter that is None, or else empty, lets every hand through. The names are `Searchable`'s."""

    since: date | None = None
    until: date | None = None
    is_cash: bool | None = None
    room: str | None = None
    stakes: str | None = None
    least_depth: float | None = None
    most_depth: float | None = None
    position: str | None = None
    raises: int | None = None
    reached: int | None = None  # this and `worst` are the least
    worst: int | None = None
    combos: Sequence[int] | None = None
    flops: Sequence[int] | None = None
    is_starred: bool | None = None
    tournament: UUID | None = None

    @property
    def where(self) -> Q:
        wanted = {
            "is_cash": self.is_cash,
            "room": self.room,
            "stakes": self.stakes,
            "depth__gte": self.least_depth,
            "depth__lte": self.most_depth,
            "position": self.position,
            "raises__gte" if self.raises == MOST_RAISES else "raises": self.raises,
            "reached__gte": self.reached,
            "worst__gte": self.worst,
            "combo__in": self.combos,
            "flop__in": self.flops,
            "is_starred": self.is_starred,
        }
        where = Q(**{name: value for name, value in wanted.items() if value is not None})
        if not (self.since or self.until):
            return where
        days = (self.since or date.min).toordinal(), (self.until or date.max).toordinal()
        # Given the bare column, SQLite would leave the index that has the rest of a count's fields.
        return where & Q(Range(F("day") + 0 if connection.vendor == "sqlite" else F("day"), days))


@dataclass(frozen=True)
class Found:
    """The rows of facts that a search lets through."""

    search: Search
    player: int
    fields: Fields  # the search as it was typed, for links

    @cached_property
    def games(self) -> list[tuple[str, str, bool]]:
        """List each room and stakes at which the player has hands, and whether they are counted."""
        own = Tournament.objects.filter(player=self.player)
        return list(own.values_list("room", "stakes", "is_counted").distinct())

    @property
    def is_only_the_sample(self) -> bool:
        return all(stakes == SAMPLE for _, stakes, _ in self.games)

    @property
    def is_counted(self) -> bool:
        return all(is_counted for *_, is_counted in self.games)

    @property
    def hands(self) -> QuerySet[HandFacts]:
        return HandFacts.objects.filter(self._where("hand__tournament"))

    @property
    def decisions(self) -> DecisionFactsQuerySet:
        return DecisionFacts.objects.filter(self._where("decision__tournament"))

    @property
    def kinds_of_decision(self) -> list[int]:
        """List the sets of statistics that the player's decisions are chances for."""
        kinds, own = [-1], DecisionFacts.objects.filter(player=self.player).order_by("statistics")
        # Stepping through the index takes a moment, where DISTINCT would read all of it.
        while later := own.filter(statistics__gt=kinds[-1]).values_list("statistics", flat=True)[
            :1
        ]:
            kinds += later
        return kinds[1:]

    @property
    def count(self) -> int:
        return self._counts["count"]

    @property
    def graded(self) -> int:
        return self._counts["graded"]

    @cached_property
    def _counts(self) -> dict[str, int]:
        return self.hands.aggregate(count=Count("*"), graded=Count("lost"))

    def _where(self, tournament_field: str) -> Q:
        """The sample counts only if it is asked for, or if it is all that there is."""
        search = self.search
        if search.tournament:
            own = Tournament.objects.filter(player=self.player, pk=search.tournament)
            return search.where & Q(**{f"{tournament_field}__in": own})
        has_sample = any(stakes == SAMPLE for _, stakes, _ in self.games)
        is_left_out = has_sample and not (search.stakes or self.is_only_the_sample)
        return Q(player=self.player) & search.where & (~Q(stakes=SAMPLE) if is_left_out else Q())
