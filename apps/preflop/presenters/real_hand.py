"""The verdict on what a player really did, over the solver's study view."""

from dataclasses import dataclass
from functools import cached_property

from apps.preflop.presenters.solved_table import SolvedTable
from apps.preflop.presenters.study import Opening
from apps.preflop.requests import RealHand
from apps.preflop.words import action_words, marks_of, situation
from apps.web.links import Preset
from pokermath.analysis.grading import GradedDecision, grade
from pokermath.cards.combos import class_of_cards
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.preflop.tree.rules import DEEPEST_STACK


@dataclass(frozen=True)
class OwnTurn:
    """One of the player's decisions, with its verdict in words."""

    graded: GradedDecision
    where: str
    played: str
    best: str
    cost: str
    marks: list[str]
    opens: Preset
    is_shown: bool
    is_unconfirmed: bool  # it looks like a mistake, but the early folds weren't solved


@dataclass(frozen=True)
class RealHandReport:
    real: RealHand
    solved: SolvedTable
    shown: PreflopNode
    opening: Opening

    @cached_property
    def turns(self) -> list[OwnTurn]:
        """The player is whoever acts last in the line."""
        line = self.solved.game.tree.follow(self.real.line) if self.real.cards else []
        return [
            self._own_turn(node, played) for node, played in line if node.seat == line[-1][0].seat
        ]

    @property
    def has_mistake(self) -> bool:
        return any(turn.graded.cost and not turn.is_unconfirmed for turn in self.turns)

    @property
    def is_right(self) -> bool:
        return bool(self.turns) and not any(turn.graded.cost for turn in self.turns)

    def _own_turn(self, node: PreflopNode, played: int) -> OwnTurn:
        decision = self.solved.solution.decisions[node.path]
        graded = grade(decision, class_of_cards(self.real.cards), played)
        words, cost = action_words(node), self.solved.money.phrase(graded.cost)
        is_deep = node.betting.effective_stack / self.solved.table.big_blind > DEEPEST_STACK
        return OwnTurn(
            graded,
            situation(node).partition(", ")[2],
            words[played],
            words[graded.best],
            f"roughly {cost}" if is_deep else cost,
            [f"over {DEEPEST_STACK} bb deep, so only a guide"] * is_deep + marks_of(graded),
            self.opening(node),
            is_shown=node.path == self.shown.path,
            is_unconfirmed=bool(graded.cost and self.solved.game.rules.early_folds),
        )

    @property
    def net_blinds(self) -> float:
        return abs(self.real.net or 0) / self.solved.table.big_blind
