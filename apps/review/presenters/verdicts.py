"""A verdict in one plain sentence, and the marks that go with it."""

from dataclasses import dataclass

from apps.postflop.presenters.actions import options_at as postflop_options
from apps.postflop.requests import Labels
from apps.preflop.presenters.study import options_at as preflop_options
from apps.preflop.words import describe_antes, marks_of, rake_text
from apps.review.words import deed_of
from apps.ui.money import Money
from apps.ui.strip import Mark, Option
from apps.web.figures import percent
from pokermath.analysis.grading import MIXED_FROM, GradedDecision, grade_each_action
from pokermath.analysis.real_streets import RealStreet
from pokermath.analysis.reviewed import Method, Priced
from pokermath.analysis.verdicts import Verdict
from pokermath.decisions import Decision
from pokermath.histories.played import Moment, PlayedHand
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.table.actions import ActionKind

SIGNS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
_DOING = {"raise": "raising", "shove": "shoving", "bet": "betting"}
_METHODS = {
    Method.SHORTCUT: "These figures are from a solve of a smaller tree, which only ever clears a play. "
    "The solver's full tree may move them a little.",
    Method.PREFLOP: "This was solved with the real stacks and sizes.",
    Method.QUICK: "This flop was solved with the real stacks and sizes, over simplified rivers.",
    Method.EXACT: "This street was solved exactly, from the ranges that got here.",
}


def options_of(played: PlayedHand, moment: Moment, decision: Decision) -> list[Option]:
    if not moment.street:
        return preflop_options(PreflopNode.alone(moment.before, decision.actions))
    return postflop_options(decision, Labels(big_blind=RealStreet(played, moment.street).big_blind))


def method_text(priced: Priced) -> str:
    if not (chart := priced.chart):
        return _METHODS[priced.method]
    terms = rake_text(chart) if chart.rake else describe_antes(chart.ante, chart.bb_ante)
    return (
        f"These figures are from the chart for {len(chart.stacks)} seats at {chart.stacks[0]:g} bb with "
        f"{terms}, which only ever clears a plain play. The solver has the real stacks."
    )


def _doing(word: str) -> str:
    """Turn `raise to 2 bb` into `raising to 2 bb`."""
    verb, space, rest = word.partition(" ")
    return _DOING.get(verb, f"{verb}ting" if verb.endswith("-bet") else f"{verb}ing") + space + rest


@dataclass(frozen=True)
class VerdictView:
    verdict: Verdict
    money: Money

    @property
    def look(self) -> str:
        return self.verdict.severity or ("right" if self.verdict.graded else "ungraded")

    @property
    def mark(self) -> Mark:
        if severity := self.verdict.severity:
            return Mark(f"{SIGNS[severity]} {self.money.figure(self.verdict.cost)}", severity)
        return Mark("✓" if self.verdict.graded else "no grade", self.look)

    @property
    def caveats(self) -> list[str]:
        return marks_of(self.verdict.graded) if self.verdict.graded else []

    @property
    def share_of_pot(self) -> float:
        return self.verdict.cost_in_blinds / self.verdict.pot

    @property
    def sentence(self) -> str:
        if not (graded := self.verdict.graded):
            odds = f"{self._odds[0].upper()}{self._odds[1:]}. " if self._odds else ""
            reason = self.verdict.reviewed.reason.rstrip(".")
            return f"You {deed_of(self.verdict.moment)}. {odds}{reason}, so this has no grade."
        words = [_doing(option.word) for option in self._options]
        said = self._wrong(graded, words) if graded.cost else self._right(graded, words)
        return f"{words[graded.played].capitalize()} {said}."

    @property
    def rows(self) -> list[tuple[Option, GradedDecision, str, bool]]:
        """Give each action from all-in down, with its grade, its EV and whether it was taken."""
        if not (graded := self.verdict.graded):
            return []
        grades = grade_each_action(graded.decision, self.verdict.hand)
        return [
            (option, each, self.money.change(each.ev), each.played == graded.played)
            for option, each in zip(self._options, grades, strict=True)
        ][::-1]

    @property
    def counted_from(self) -> str:
        return f"EV against {_doing(self._options[0].word)}"

    @property
    def _options(self) -> list[Option]:
        assert self.verdict.graded
        return options_of(self.verdict.played, self.verdict.moment, self.verdict.graded.decision)

    @property
    def _odds(self) -> str:
        """Say the price and the equity, such as `you need 31% and have 24% against this range`."""
        reviewed = self.verdict.reviewed
        if reviewed.equity is None:
            return ""
        needs = "" if reviewed.needs is None else f"need {percent(reviewed.needs, 0)} and "
        betting, moment = self.verdict.moment.before, self.verdict.moment
        rivals = len(betting.live) - 1 if moment.street else len(betting.opponents_in)
        ranges = "these ranges" if rivals > 1 else "this range"
        return f"you {needs}have {percent(reviewed.equity, 0)} against {ranges}"

    def _wrong(self, graded: GradedDecision, words: list[str]) -> str:
        reviewed, loses = self.verdict.reviewed, f"loses {self.money.phrase(graded.cost)}"
        played, best = (graded.decision.actions[at].kind for at in (graded.played, graded.best))
        is_on_price = {played, best} == {ActionKind.FOLD, ActionKind.CALL}
        if not is_on_price or reviewed.needs is None or reviewed.equity is None:
            odds = f": {self._odds}" if self._odds and reviewed.needs is None else ""
            return f"{loses} against {words[graded.best]}{odds}"
        if (reviewed.equity > reviewed.needs) == (best is ActionKind.CALL):
            return f"{loses}: {self._odds}"
        later = "wins more" if best is ActionKind.CALL else "keeps too little of that"
        return f"{loses}: {self._odds}, but this hand {later} in the betting to come"

    def _right(self, graded: GradedDecision, words: list[str]) -> str:
        evs = graded.decision.evs[:, self.verdict.hand]
        others = [at for at in range(len(evs)) if at != graded.played]
        if not others:
            return "is the only choice here"
        rival = max(others, key=evs.__getitem__)
        if (lead := evs[graded.played] - evs[rival]) >= graded.decision.tolerance:
            return f"is right: it earns {self.money.phrase(lead)} more than {words[rival]}"
        if graded.is_excused:
            edge = self.money.phrase(-lead)
            return f"is fine: {words[rival]} earns {edge} more, which is within the method's error"
        if graded.frequency >= MIXED_FROM:
            return f"is right: the solution does it {percent(graded.frequency, 0)} of the time"
        return f"is right: it earns about as much as {words[rival]}"
