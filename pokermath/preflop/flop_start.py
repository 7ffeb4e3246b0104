"""The hand-over from the preflop solver to the postflop solver."""

from dataclasses import dataclass

from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.ranges import Range

# Later streets have one size each, since a second would multiply the time of a solve.
USUAL_SIZES = {"flop_bets": "33,75", "bets": "66", "raises": "50"}


@dataclass(frozen=True)
class FlopStart:
    """Two players as the flop is dealt, with the one who is out of position first.

    Amounts are in the chips of the preflop table.
    """

    seats: tuple[int, ...]  # at the preflop table
    ranges: tuple[Range, ...]  # each is scaled so that its likeliest hand has a weight of 1
    stacks: tuple[float, ...]  # what each player has behind
    pot: float  # with the antes, and whatever the folded seats put in
    folded: dict[int, float]  # what each other seat has left, by seat


def flop_start(solution: PreflopSolution, ending: PreflopNode) -> FlopStart | None:
    """Return None unless the betting ends here with two players in, both with chips behind."""
    betting, seats = ending.betting, ending.betting.playing_on
    if ending.actions or not len(betting.live) == len(seats) == 2:
        return None
    weights = (solution.range_at(ending, seat) for seat in seats)
    ranges = tuple(Range.of_classes(each / each.max()) for each in weights)
    folded = {
        seat: betting.behind(seat) for seat in range(len(betting.put_in)) if seat not in seats
    }
    return FlopStart(seats, ranges, tuple(map(betting.behind, seats)), betting.pot, folded)
