"""Games and tables for the preflop tests."""

from hypothesis import assume
from hypothesis import strategies as st

from pokermath import InputError, Table, read_range
from pokermath.preflop.game import PreflopGame, locks_of
from pokermath.preflop.solver.iteration import solve_preflop
from pokermath.preflop.tree.rules import TREES, Rules
from pokermath.progress import finish

USUAL_TREE = TREES["full"]
RAISES = Rules(opens=(2,), blind_opens=(3,), reraises=(3,), limps="sb", calls="closing")
EVERYTHING = Rules(opens=(2, 2.5), blind_opens=(3,), reraises=(2.5,), limps="all", calls="all")


def solve(table, locks=None, **options):
    ranges = {name: read_range(text).range for name, text in (locks or {}).items()}
    return finish(solve_preflop(PreflopGame(table, locks=locks_of(ranges), **options)))


@st.composite
def tables(draw, most_seats=6, most_chips=14):
    """Small whole stacks, so that short blinds, short antes and equal stacks are common."""
    stacks = draw(st.lists(st.integers(1, most_chips), min_size=2, max_size=most_seats))
    small, ante, bb_ante = (draw(st.integers(0, most)) for most in (4, 2, 4))
    prizes = draw(st.sampled_from([(), (5, 3, 2), (1, 1)]))
    try:
        return Table(tuple(stacks), small, 4, ante, bb_ante, prizes)
    except InputError:
        assume(False)
