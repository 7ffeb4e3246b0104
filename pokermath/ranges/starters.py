"""Ranges to start from. They are typical of 100 bb cash games, not the output of a solver."""

from dataclasses import dataclass
from functools import cached_property

from pokermath.ranges.range import Range
from pokermath.ranges.reading import read_range


@dataclass(frozen=True)
class StarterRange:
    name: str
    text: str

    @cached_property
    def range(self) -> Range:
        return read_range(self.text).range


BUTTON_OPEN = StarterRange(
    "Button open",
    "22+,A2s+,K5s+,Q6s+,J7s+,T7s+,97s+,86s+,75s+,64s+,54s,A2o+,K9o+,Q9o+,J9o+,T8o+,98o",
)
BIG_BLIND_CALL = StarterRange(
    "Big blind call of the button",
    "TT-22,AJs-A2s,KJs-K2s,QJs-Q2s,J4s+,T6s+,96s+,85s+,75s+,64s+,54s,AJo-A2o,K9o+,Q9o+,J9o+,T8o+,98o",
)
STARTER_RANGES = (
    StarterRange("Under the gun open, nine seats", "77+,A9s+,A5s,KTs+,QTs+,JTs,AQo+"),
    StarterRange("Lojack open", "55+,A3s+,K9s+,Q9s+,J9s+,T9s,ATo+,KJo+"),
    StarterRange("Hijack open", "44+,A2s+,K7s+,Q9s+,J9s+,T8s+,98s,87s,ATo+,KTo+,QJo"),
    StarterRange("Cutoff open", "22+,A2s+,K6s+,Q8s+,J8s+,T8s+,97s+,87s,76s,65s,A8o+,KTo+,QTo+,JTo"),
    BUTTON_OPEN,
    StarterRange(
        "Small blind open",
        "22+,A2s+,K2s+,Q4s+,J6s+,T6s+,96s+,85s+,75s+,64s+,54s,A2o+,K8o+,Q9o+,J9o+,T8o+,98o",
    ),
    BIG_BLIND_CALL,
    StarterRange("Tight three-bet", "JJ+,AQs+,A5s,A4s,AKo"),
)
