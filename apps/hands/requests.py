"""What the API has read from hand histories."""

from dataclasses import dataclass

from pokermath.histories.facts import Facts
from pokermath.histories.hand import Hand, Skipped


@dataclass(frozen=True)
class HistoriesRequest:
    hands: tuple[Hand, ...]
    skipped: tuple[Skipped, ...]
    tournaments: dict[tuple[str, str], Facts]  # by room and number
