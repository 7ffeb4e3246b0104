"""A postflop game: who holds what, the chips, the sizes that may be bet, and any locks."""

from dataclasses import dataclass, replace
from functools import cached_property

from pokermath.cards.deck import CARD_NAMES, Cards
from pokermath.equity.blockers import unblocked_weight
from pokermath.equity.matchup import Matchup
from pokermath.errors import InputError
from pokermath.kernels.arrays import Floats
from pokermath.postflop.tree.sizes import Sizes
from pokermath.ranges import Range
from pokermath.table.betting import Betting
from pokermath.value import Valuation
from pokermath.value.payouts import Payouts
from pokermath.value.rake import RakedChips

STREETS = ("flop", "turn", "river")
MOST_CHIPS = 10**9
CHIPS_ALONE = Payouts()
# Card removal subtracts in 32-bit floats. With less than this share of pairings left, noise would win.
LEAST_DEALT = 1e-4

Bets = tuple[Sizes, Sizes, Sizes]  # on the flop, turn and river


@dataclass(frozen=True)
class PostflopLock:
    """The last action of a path is taken with exactly this range. The rest of each hand is solved."""

    path: str
    range: Range

    @property
    def field(self) -> str:
        return f"lock-{self.path}"

    @property
    def cards(self) -> Cards:
        """Return the cards that are dealt on the way to the lock."""
        return tuple(CARD_NAMES.index(step) for step in self.path.split("-") if step in CARD_NAMES)

    @property
    def decision(self) -> str:
        """The path to the point at which the action is chosen."""
        return self.path.rpartition("-")[0]


@dataclass(frozen=True)
class PostflopGame:
    """Player 0 is out of position. The all-in rules are in percent of the pot, and 0 is off."""

    ranges: tuple[Range, Range]
    board: Cards
    pot: int
    stack: int
    bets: Bets
    raises: Sizes
    add_allin: float = 150.0
    force_allin: float = 20.0
    ip_bets: Bets | None = None  # if they differ from the first player's
    ip_raises: Sizes | None = None
    donks: Sizes | None = None  # the first player's bets after calling on the street before
    follows_a_call: bool = False  # by the first player, so that their first bet here is a donk
    rake: float = 0.0  # percent of the final pot, less any uncalled bet
    rake_cap: float | None = None
    locks: tuple[PostflopLock, ...] = ()
    # Whether a locked player's decisions on the way to a lock stay as solved without it.
    holds_earlier_play: bool = True
    # Whether a lock on a later street waits for that street, which is then solved by itself.
    later_locks_wait: bool = False
    payouts: Payouts = CHIPS_ALONE
    # What each player has beyond `stack`, and then the stack of every other seat at the table.
    other_chips: tuple[float, ...] = (0.0, 0.0)
    later_raises: Sizes | None = None  # both players' raises after the first street, if they differ
    line: tuple[str, ...] = ()  # steps that really happened on the first street, which the tree has
    # The first so many of those are certain. They have no alternative, and the ranges follow them.
    given: int = 0

    def __post_init__(self) -> None:
        if len(self.board) < 3:
            raise InputError("Give a flop, a turn or a river, like Ah7d2c.", "board")
        for name, chips in (("pot", self.pot), ("stack", self.stack)):
            if not 1 <= chips <= MOST_CHIPS:
                raise InputError(f"The {name} is from 1 to {MOST_CHIPS:,} chips.", name)
        if self.rake and self.payouts != CHIPS_ALONE:
            raise InputError(
                "A tournament pot isn't raked. Take out the rake or the prizes.", "rake"
            )
        if self.payouts.bounty_pool:
            self.payouts.bounty_pool.check(len(self.stacks))
        first, second = self.weights
        if first @ unblocked_weight(second) < LEAST_DEALT * first.sum() * second.sum():
            raise InputError(
                "These ranges block each other but for weights that are too small to solve with. "
                "Raise those weights, or take out the hands that clash.",
                "ip",
            )

    @cached_property
    def weights(self) -> Floats:
        """[player, combo], without the combos that the board or a known hand rules out."""
        return Matchup(self.ranges, self.board).weights

    @property
    def first_street(self) -> int:
        return len(self.board) - 3

    def bets_of(self, player: int) -> Bets:
        return self.ip_bets if player and self.ip_bets is not None else self.bets

    def raises_of(self, player: int, street: int = 0) -> Sizes:
        if street > self.first_street and self.later_raises is not None:
            return self.later_raises
        return self.ip_raises if player and self.ip_raises is not None else self.raises

    @property
    def opening(self) -> Betting:
        """Return the betting before anyone acts. The smallest bet is one chip."""
        return Betting.after_the_flop((self.stack, self.stack), self.pot, big_blind=1)

    @property
    def stacks(self) -> tuple[float, ...]:
        """Return the chips behind for the two players, and then for the other seats."""
        first, second, *others = self.other_chips
        return self.stack + first, self.stack + second, *others

    @cached_property
    def valuation(self) -> Valuation:
        if self.payouts == CHIPS_ALONE:
            return RakedChips(self.stacks, percent=self.rake, cap=self.rake_cap)
        return self.payouts.valuation(with_the_pot(self.stacks, self.pot), 1)

    @cached_property
    def as_solved(self) -> "PostflopGame":
        """Return this game without the locks that wait for their own streets."""
        if not self.later_locks_wait:
            return self
        locks = tuple(lock for lock in self.locks if not lock.cards)
        return replace(self, locks=locks, later_locks_wait=False)


def with_the_pot(stacks: tuple[float, ...], pot: int) -> tuple[float, ...]:
    """Give each of the two players half of the pot, so that the stacks hold all the table's chips."""
    first, second, *others = stacks
    return first + pot / 2, second + pot / 2, *others
