"""The verdict on what a player really did, over the solver's study view."""

from dataclasses import dataclass
from functools import cached_property

from apps.pushfold.presenters.solved_table import SolvedTable
from apps.pushfold.presenters.study import options_at
from apps.pushfold.requests import RealHand
from pokermath.cards.combos import class_of_cards
from pokermath.histories.turns import DEEPEST
from pokermath.preflop.tree import PreflopNode
from pokermath.preflop.verdicts import Verdict, verdict_on


def marks_of(verdict: Verdict) -> list[str]:
    marks = {
        "assumed range": verdict.rests_on_assumption,
        "flop model": verdict.rests_on_flops and not verdict.is_excused,
        "within the model's error": verdict.is_excused,
        "rough": verdict.is_rough,
    }
    return [mark for mark, applies in marks.items() if applies]


@dataclass(frozen=True)
class RealHandReport:
    real: RealHand
    solved: SolvedTable
    shown: PreflopNode

    @cached_property
    def verdict(self) -> Verdict | None:
        """If the decision shown is one of the player's own, whose action ends the line."""
        turns = self.solved.game.tree.follow(self.real.line)
        played = dict(turns).get(self.shown) if turns else None
        if played is None or not self.real.cards or self.shown.seat != turns[-1][0].seat:
            return None
        return verdict_on(self.solved.solution, self.shown, class_of_cards(self.real.cards), played)

    @property
    def is_deep(self) -> bool:
        """Too deep for a tournament's review to grade."""
        table, seat = self.solved.table, self.shown.seat
        faced = max(table.stacks[other] for other in self.shown.betting.live if other != seat)
        return min(table.stacks[seat], faced) / table.big_blind > DEEPEST

    @property
    def words(self) -> dict[str, object]:
        assert self.verdict
        options, cost = options_at(self.shown), self.solved.money.phrase(self.verdict.cost)
        warnings = [f"over {DEEPEST} bb deep, so only a guide"] if self.is_deep else []
        return {
            "played": options[self.verdict.played].word,
            "best": options[self.verdict.best].word,
            "cost": f"roughly {cost}" if self.is_deep else cost,
            "marks": warnings + marks_of(self.verdict),
        }

    @property
    def net_blinds(self) -> float:
        return abs(self.real.net or 0) / self.solved.table.big_blind
