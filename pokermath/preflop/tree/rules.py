"""Which actions a tree offers. With no sizes, limps or calls, it is shove or fold."""

from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from pokermath.table.actions import FOLD, Action, ActionKind
from pokermath.table.pots import ROUNDING
from pokermath.table.preflop_betting import PreflopBetting
from pokermath.table.table import MOST_IN

# A raise of more than this share of the effective stack is as good as all-in, so it isn't offered.
_MOST_COMMITTED = 0.35


@dataclass(frozen=True)
class Rules:
    opens: tuple[float, ...] = ()  # to raise to first in, in big blinds
    blind_opens: tuple[float, ...] = ()  # the same for the small blind, and over a limp
    reraises: tuple[float, ...] = ()  # multiples of the raise faced; one such re-raise in a hand
    limps: Literal["none", "sb", "all"] = "none"
    calls: Literal["none", "closing", "all"] = "none"  # who may call a raise and keep chips behind
    flops: Literal["realised", "showdown"] = "realised"  # or no more betting, once a pot is called
    line: tuple[str, ...] = ()  # steps that really happened, which the tree must have
    # The first so many decisions are folds of a usual range, and aren't solved.
    early_folds: int = 0

    def simplified(self) -> "Rules":
        """Drop the options that can make no difference, so that one game has one key."""
        rules = self if self.opens else replace(self, blind_opens=(), reraises=())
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

    @property
    def plain(self) -> "Rules":
        """Keep only the actions on offer, to compare them with a preset's."""
        return replace(self, line=(), early_folds=0, flops="realised")

    @property
    def preset(self) -> str:
        """Return the name in `TREES` of the preset that offers these actions, or an empty string."""
        return next((name for name, tree in TREES.items() if tree == self.plain), "")

    def actions(self, betting: PreflopBetting) -> tuple[Action, ...]:
        """Return the actions on offer to the actor, from the fold or check up to all-in."""
        call, all_in = betting.call, betting.all_in
        if not all_in:
            return FOLD, call
        is_free = call.kind == ActionKind.CHECK
        if self._may_call(betting) or (is_free and betting.actor == len(betting.put_in) - 1):
            passive = [call] if is_free else [FOLD, call]
        else:
            passive = [FOLD]
        raises = sorted(set(self.raises_by_size(betting).values()), key=lambda each: each.amount)
        return (*passive, *raises, all_in)

    def _may_call(self, betting: PreflopBetting) -> bool:
        big_blind = len(betting.put_in) - 1
        if betting.faces_all_in:
            return self.calls == "all"
        if betting.raises:
            return self.calls == "all" or (self.calls == "closing" and len(betting.waiting) == 1)
        may_limp = self.limps == "all" or (self.limps == "sb" and betting.actor == big_blind - 1)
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
        if betting.faces_all_in or betting.raises > 1 or not betting.all_in:
            return {}
        blind, unit = betting.table.big_blind, 1.0
        if betting.raises:
            field, sizes, unit = "reraises", self.reraises, betting.bet_faced / blind
        elif betting.entered or betting.actor == len(betting.put_in) - 2:
            field, sizes = "blind_opens", self.blind_opens
        else:
            field, sizes = "opens", self.opens
        least = betting.least_raise * (1 - ROUNDING)
        most = _MOST_COMMITTED * betting.effective_stack * (1 + ROUNDING)
        amounts = {size: round(size * unit, 2) * blind for size in sizes}
        return {
            (field, size): Action(ActionKind.RAISE, amount)
            for size, amount in amounts.items()
            if least <= amount <= most and amount < betting.all_in.amount
        }


SHOVE_OR_FOLD = Rules()
TREES = {
    "shove": SHOVE_OR_FOLD,
    "minraise": Rules(opens=(2,), blind_opens=(2,), calls="closing"),
    "full": Rules(opens=(2,), blind_opens=(3,), reraises=(3,), limps="sb", calls="closing"),
}
