"""What is known about a tournament, and where each fact came from."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Any, Generic, TypeVar

from pokermath.histories.rake import Rake

Value = TypeVar("Value")


class Source(StrEnum):
    """Where a fact came from, from the least trusted to the most."""

    ESTIMATED = "estimated"
    PRINTED = "printed"
    TYPED = "typed"


class TournamentKind(StrEnum):
    REGULAR = "regular"
    SATELLITE = "satellite"
    DOUBLE_OR_NOTHING = "double-or-nothing"
    SPIN = "spin"
    KNOCKOUT = "knockout"
    PROGRESSIVE = "progressive"
    MYSTERY = "mystery"


KNOCKOUTS = TournamentKind.KNOCKOUT, TournamentKind.PROGRESSIVE, TournamentKind.MYSTERY


@dataclass(frozen=True)
class Fact(Generic[Value]):
    value: Value
    source: Source
    unit: str = ""  # of an amount: its currency, or % for prizes that are shares of the pool


@dataclass(frozen=True)
class Facts:
    """A fact that nobody has stated is None. These are stored, so a new field needs a default."""

    kind: Fact[TournamentKind] | None = None
    entrants: Fact[int] | None = None
    buy_in: Fact[float] | None = None  # the part that goes to the prizes
    prize_pool: Fact[float] | None = None
    prizes: Fact[tuple[float, ...]] | None = None  # from first place down
    seats: Fact[int] | None = None  # how many a satellite awards,
    ticket: Fact[float] | None = None  # and what each is worth
    starting_stack: Fact[float] | None = None
    starting_bounty: Fact[float] | None = None
    bounty: Fact[float] | None = None  # on every head in every hand, in place of any other
    progressive: Fact[float] | None = None  # the share of a bounty that goes on the winner's head
    place: Fact[int] | None = None  # where the hero finished,
    won: Fact[float] | None = None  # and the prize for it, without bounties
    left: tuple[tuple[str, int], ...] = ()  # the players left, at the hands with these numbers
    re_entries: int = 0  # the hero's own
    pool_has_bounties: bool = False  # the printed prize pool includes the bounty money
    has_late_entry: bool = False  # so the players left may rise
    has_several_tables: bool = False  # even if nothing else shows it
    bounties_are_paid_part: bool = False  # each amount leaves out what goes on the winner's head
    is_for_chips: bool = False  # the player asked for grades in chips
    rake: Rake | None = None  # a cash session has this fact, and no other

    def __or__(self, later: "Facts") -> "Facts":
        """Keep the more trusted of each fact, and the later of two that are trusted alike."""
        return Facts(
            **{
                field.name: _more_trusted(getattr(self, field.name), getattr(later, field.name))
                for field in fields(self)
            }
        )

    def without(self, names: list[str]) -> "Facts":
        cleared: dict[str, Any] = dict.fromkeys(names)
        return replace(self, **cleared)


def _more_trusted(earlier: Any, later: Any) -> Any:
    if isinstance(earlier, Fact) and isinstance(later, Fact):
        return max(later, earlier, key=lambda fact: list(Source).index(fact.source))
    return later or earlier


def printed(value: Value, unit: str = "") -> Fact[Value] | None:
    """Return a fact that the room printed. A zero or an empty list says nothing."""
    return Fact(value, Source.PRINTED, unit) if value else None


def typed(value: Value, unit: str = "") -> Fact[Value] | None:
    return Fact(value, Source.TYPED, unit) if value else None


def estimated(value: Value, unit: str = "") -> Fact[Value] | None:
    return Fact(value, Source.ESTIMATED, unit) if value else None
