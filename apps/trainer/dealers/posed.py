"""A question with all that grading it takes, on any street."""

from dataclasses import asdict, dataclass
from typing import Any

from apps.trainer.models import Attempt, GradedChoice, Question
from pokermath.analysis.grading import grade_each_action
from pokermath.decisions import Decision


@dataclass(frozen=True)
class PosedQuestion:
    question: Question
    decision: Decision
    hand: int  # its place in the decision's arrays
    words: list[str]  # for the decision's actions
    spot: dict[str, Any]  # the fields of an Attempt that describe the decision, and its unit
    scale: float  # turns the decision's EVs into that unit
    first_ev: float = 0.0  # of the first action, in that unit

    def attempt(self, chosen: int) -> Attempt:
        """Grade an answer. The attempt isn't saved, and has no round or player yet."""
        grades, question = grade_each_action(self.decision, self.hand), self.question
        choices = [
            GradedChoice(word, each.frequency, self.first_ev + self.scale * each.ev, not each.cost)
            for word, each in zip(self.words, grades, strict=True)
        ]
        return Attempt(
            table_id=question.table,
            decision=question.decision,
            hand=question.hand,
            cards=question.cards,
            choices=[asdict(choice) for choice in choices],
            chosen=chosen,
            cost=self.scale * grades[chosen].cost,
            mistake=grades[chosen].mistake,
            **self.spot,
        )
