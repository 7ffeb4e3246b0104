"""Which actions a tree offers. With no sizes, limps or calls, it is shove or fold."""

from dataclasses import dataclass, replace
from itertools import takewhile
from operator import attrgetter
from typing import Final, Literal

from pokermath.preflop.tree.lines import play_line
from pokermath.preflop.tree.usual_sizes import usual_raise
from pokermath.table.actions import FOLD, NEAR_A_CHOSEN_SIZE, NEAR_A_USUAL_SIZE, Action, ActionKind
from pokermath.table.pots import ROUNDING
from pokermath.table.preflop_betting import PreflopBetting
from pokermath.table.table import MOST_IN, Table

# A raise of more than this share of the effective stack is as good as all-in, so it isn't offered.
_MOST_COMMITTED = 0.35


# With less than this share of the stack to call, a player may call an all-in and keep chips behind.
_MOST_CALLED = 0.4
DEEPEST_STACK = 300  # big blinds. The sizes and the flop model aren't meant for more
USUAL: Final = "usual"
_AMOUNT = attrgetter("amount")

Sizes = tuple[float, ...] | Literal["usual"]


@dataclass(frozen=True)
class Rules:
    opens: Sizes = ()  # to raise to first in, in big blinds
    blind_opens: Sizes = ()  # the same for the small blind, and over a limp
    reraises: Sizes = ()  # 3-bets, as multiples of the raise faced
    fourbets: Sizes = ()  # multiples of the 3-bet. A 5-bet is all-in
    limps: Literal["none", "sb", "usual", "all"] = (
        "none"  # usually the SB, or anyone after a limper
    )
    # Who may call a raise and keep chips behind. Usually anyone may, but for what `_may_call` drops.
    calls: Literal["none", "closing", "usual", "all"] = "none"
    flops: Literal["realised", "showdown"] = "realised"  # or no more betting, once a pot is called
    line: tuple[str, ...] = ()  # steps that really happened, which the tree must have
    # The first so many decisions are folds of a usual range, and aren't solved.
    early_folds: int = 0
    # Off the line, leave out most ways into a three-way pot. That is only for screening.
    few_three_ways: bool = False
    prices_the_last: bool = False  # the line's last action is being graded, and isn't a usual one

    def simplified(self) -> "Rules":
        """Drop the options that can make no difference, so that one game has one key."""
        rules = self if self.opens else replace(self, blind_opens=(), reraises=())
        rules = rules if rules.reraises else replace(rules, fourbets=())
        folds = len(list(takewhile("f".__eq__, rules.line))) if rules.opens else 0
        rules = replace(rules, early_folds=min(rules.early_folds, folds))
        if set(rules.line) <= {"f"}:
            rules = replace(rules, line=("f",) * rules.early_folds)
        if (
            not (rules.opens or any(step.startswith("r") for step in rules.line))
            and rules.calls != "all"
        ):
            rules = replace(rules, calls="none")
        return SHOVE_OR_FOLD if replace(rules, flops="realised") == SHOVE_OR_FOLD else rules

    def before_the_last_action(self, table: Table) -> "Rules":
        """Prepare to grade the line's last action.

        If the tree has that action anyway, it is taken out of the line, so that the solution doesn't
        depend on which one it was. A tree that limits who may call makes no such promise.
        """
        if not self.line:
            return self
        played = play_line(table, self.line).history[-1].action
        if played not in self.actions(play_line(table, self.line[:-1]), is_real=True):
            return replace(self, prices_the_last=True)
        return replace(self, line=self.line[:-1]).simplified() if self.calls == USUAL else self

    @property
    def near(self) -> float:
        """Return the factor within which a real raise takes the place of one of the tree's."""
        sizes = {self.opens, self.blind_opens, self.reraises, self.fourbets}
        return NEAR_A_USUAL_SIZE if sizes == {USUAL} else NEAR_A_CHOSEN_SIZE

    @property
    def plain(self) -> "Rules":
        """Keep only the actions on offer, to compare them with a preset's."""
        return replace(self, line=(), early_folds=0, flops="realised", prices_the_last=False)

    @property
    def preset(self) -> str:
        """Return the name in `TREES` of the preset that offers these actions, or an empty string."""
        return next((name for name, tree in TREES.items() if tree == self.plain), "")

    def actions(self, betting: PreflopBetting, is_real: bool = False) -> tuple[Action, ...]:
        """Return the actions on offer to the actor, from the fold or check up to all-in.

        A few rare ways to play a three-way pot would double the tree, so only a decision that really
        came about has them.
        """
        call, all_in = betting.call, betting.all_in
        if not all_in:
            return FOLD, call
        if self.few_three_ways and not is_real and (cold := self._cold_actions(betting, all_in)):
            return cold
        is_free = call.kind == ActionKind.CHECK
        if self._may_call(betting, is_real) or (
            is_free and betting.actor == len(betting.put_in) - 1
        ):
            passive = [call] if is_free else [FOLD, call]
        else:
            passive = [FOLD]
        sized = self.raises_by_size(betting) if is_real or not _follows_a_flat(betting) else {}
        raises = sorted(set(sized.values()), key=_AMOUNT)
        return (*passive, *raises, all_in)

    def _cold_actions(self, betting: PreflopBetting, all_in: Action) -> tuple[Action, ...]:
        """Return the fewer actions that `few_three_ways` leaves a seat that hasn't entered, if any."""
        if betting.waiting[0] in betting.entered or not betting.raises:
            return ()
        if betting.raises > 1 or betting.faces_all_in:
            return FOLD, all_in
        if len(betting.entered) > 1 or len(betting.waiting) == 1:
            return ()
        return FOLD, *sorted({*self.raises_by_size(betting).values()}, key=_AMOUNT), all_in

    def _may_call(self, betting: PreflopBetting, is_real: bool) -> bool:
        big_blind, is_last = len(betting.put_in) - 1, len(betting.waiting) == 1
        if betting.faces_all_in:
            is_cheap = betting.bet_faced < _MOST_CALLED * betting.effective_stack
            return self.calls == "all" or (self.calls == USUAL and is_cheap)
        if betting.raises:
            is_cold_to_a_four_bet = betting.raises > 2 and len(betting.opponents_in) > 1
            if self.calls == USUAL:
                return is_real or not is_cold_to_a_four_bet
            return self.calls == "all" or (self.calls == "closing" and is_last)
        is_small_blind = betting.actor == big_blind - 1
        may_limp = {
            "none": False,
            "sb": is_small_blind,
            USUAL: (is_small_blind and betting.table.has_small_blind) or bool(betting.entered),
            "all": True,
        }[self.limps]
        # The big blind would check behind.
        on_the_flop = {
            *betting.entered,
            *betting.table.all_in_from_posting,
            betting.actor,
            big_blind,
        }
        return may_limp and len(on_the_flop) <= MOST_IN

    def raises_by_size(self, betting: PreflopBetting) -> dict[tuple[str, float], Action]:
        """Return the actor's raises short of all-in, by the field and the size that offer each."""
        has_sizes = self.opens or self.blind_opens or self.reraises or self.fourbets
        if not has_sizes or betting.faces_all_in or betting.raises > 2 or not betting.all_in:
            return {}
        blind, unit = betting.table.big_blind, 1.0
        if betting.raises:
            field = "reraises" if betting.raises == 1 else "fourbets"
            sizes, unit = getattr(self, field), betting.bet_faced / blind
        elif betting.entered or betting.actor == len(betting.put_in) - 2:
            field, sizes = "blind_opens", self.blind_opens
        else:
            field, sizes = "opens", self.opens
        if sizes == USUAL:
            sizes, unit = (max(usual_raise(betting), betting.least_raise / blind),), 1.0
        least = betting.least_raise * (1 - ROUNDING)
        most = _MOST_COMMITTED * betting.effective_stack * (1 + ROUNDING)
        amounts = {size: round(size * unit, 2) * blind for size in sizes}
        return {
            (field, size): Action(ActionKind.RAISE, amount)
            for size, amount in amounts.items()
            if least <= amount <= most and amount < betting.all_in.amount
        }


def _follows_a_flat(betting: PreflopBetting) -> bool:
    """Whether a 4-bet would come from a player who called, or after someone called the 3-bet."""
    if betting.raises != 2 or len(betting.entered) < MOST_IN:
        return False
    last = {seat: action.kind for seat, action in betting.history}
    called = [seat for seat in betting.entered if last[seat] is ActionKind.CALL]
    faced = max(betting.put_in)
    return any(seat == betting.waiting[0] or betting.put_in[seat] == faced for seat in called)


SHOVE_OR_FOLD = Rules()
TREES = {
    "shove": SHOVE_OR_FOLD,
    "minraise": Rules(opens=(2,), blind_opens=(2,), calls="closing"),
    "full": Rules(USUAL, USUAL, USUAL, USUAL, limps=USUAL, calls=USUAL),
}
