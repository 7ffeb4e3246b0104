from pokermath.ranges.range import Range
from pokermath.ranges.ranking import RankedHand, ranked_hands
from pokermath.ranges.reading import RangeReading, read_range

__all__ = ["Range", "RangeReading", "RankedHand", "ranked_hands", "read_range"]
