"""A real move and its verdict in plain sentences, and the marks that go with them."""

from dataclasses import dataclass

from apps.postflop.presenters.actions import options_at as postflop_options
from apps.postflop.requests import Labels
from apps.preflop.presenters.study import options_at as preflop_options
from apps.preflop.words import describe_antes, marks_of, rake_text
from apps.review.words import deed_of
from apps.ui.money import Money
from apps.ui.story import tell
from apps.ui.strip import Mark, Option
from apps.web.figures import amount, percent
from pokermath.analysis.grading import MIXED_FROM, GradedDecision, grade_each_action
from pokermath.analysis.odds import rivals_at, rivals_met
from pokermath.analysis.real_streets import RealStreet
from pokermath.analysis.reviewed import Method, Priced, ReviewedMove
from pokermath.analysis.verdicts import Verdict
from pokermath.decisions import Decision
from pokermath.histories.played import STREETS, Moment, PlayedHand
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.table.actions import ActionKind
from pokermath.text import listed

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


def method_text(priced: Priced, money: Money) -> str:
    if priced.cost_span:
        return f"{_METHODS[priced.method]} {_span_text(*priced.cost_span, money)}"
    if not (chart := priced.chart):
        return _METHODS[priced.method]
    terms = rake_text(chart) if chart.rake else describe_antes(chart.ante, chart.bb_ante)
    return (
        f"These figures are from the chart for {len(chart.stacks)} seats at {chart.stacks[0]:g} bb with "
        f"{terms}, which only ever clears a plain play. The solver has the real stacks."
    )


def _span_text(least: float, most: float, money: Money) -> str:
    if not least:
        return (
            "With slightly different ranges your play is right, so it isn't counted as a mistake. "
            "The solver and the grid take these ranges as exact, and show the loss."
        )
    start = f"{money.figure(least)} to " * (money.figure(least) != money.figure(most))
    return f"With slightly different ranges, your play costs {start}{money.phrase(most)}."


def move_text(played: PlayedHand, moment: Moment) -> str:
    """Say what a move did, like `BTN bets 6 bb into 15.5 bb`."""
    labels, hero, after = played.table.positions, played.hero, moment.after
    told = tell([(labels[moment.seat], deed_of(moment))], labels[hero])
    if told[-1].isdigit():
        told += " bb"
    if not moment.action.is_aggressive:
        return told
    if moment.street and not moment.before.bet_faced:
        told += f" into {amount(moment.before.pot / after.big_blind, 1)} bb"
    is_facing = hero in after.waiting and moment.seat != hero
    if is_facing and after.put_in[moment.seat] >= after.most_in[hero]:
        told += ", which puts you all-in"
    return told


def share_text(moment: Moment, reviewed: ReviewedMove) -> str:
    """Say how often the solution makes a move, unless it was given no say in that."""
    priced = reviewed.priced
    if not priced or moment.action.kind is ActionKind.FOLD or len(priced.decision.actions) < 2:
        return ""
    if reviewed.assumed and not moment.street:  # the solve was then made to play that range
        return ""
    share = priced.shares[priced.played]
    if share < 0.005:
        return "The solution almost never does that."
    return f"The solution does that with {percent(share, 0)} of this range."


def _doing(word: str) -> str:
    """Turn `raise to 2 bb` into `raising to 2 bb`."""
    verb, space, rest = word.partition(" ")
    return _DOING.get(verb, f"{verb}ting" if verb.endswith("-bet") else f"{verb}ing") + space + rest


def _as_a_sentence(words: str) -> str:
    return words and f"{words[0].upper()}{words[1:]}."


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
    def share_of_pot(self) -> str:
        share = self.verdict.cost_in_blinds / self.verdict.pot
        return percent(share, 0) if share >= 0.01 else "under 1%"

    @property
    def sentence(self) -> str:
        if not (graded := self.verdict.graded):
            told = move_text(self.verdict.played, self.verdict.moment)
            return f"{told}. {_as_a_sentence(self._odds)}".rstrip()
        words = [_doing(option.word) for option in self._options]
        said = self._wrong(graded, words) if graded.cost else self._right(graded, words)
        return _as_a_sentence(f"{words[graded.played]} {said}")

    @property
    def excuse(self) -> str:
        """Say why the decision has no grade, if it has none."""
        reason = self.verdict.reviewed.reason.rstrip(".")
        return "" if self.verdict.graded else f"{reason}, so this has no grade."

    @property
    def odds(self) -> str:
        """Give the price and the equity, unless the sentence has them already."""
        return "" if self._odds.lower() in self.sentence.lower() else _as_a_sentence(self._odds)

    @property
    def rows(self) -> list[tuple[Option, GradedDecision, str, bool]]:
        """Give each action from all-in down, with its grade, its EV and whether it was taken."""
        if not (graded := self.verdict.graded):
            return []
        grades = grade_each_action(graded.decision, self.verdict.hand)
        grades[graded.played] = graded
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
        is_close = reviewed.needs is not None and abs(reviewed.needs - reviewed.equity) < 0.01
        decimals = int(is_close)
        needs = "" if reviewed.needs is None else f"need {percent(reviewed.needs, decimals)} and "
        moment = self.verdict.moment
        met = rivals_met(moment)
        ranges = "these ranges" if len(met) > 1 else "this range"
        if met != rivals_at(moment):
            ranges = f"{listed([self.verdict.played.table.positions[seat] for seat in met])} alone"
        return f"you {needs}have {percent(reviewed.equity, decimals)} against {ranges}"

    def _wrong(self, graded: GradedDecision, words: list[str]) -> str:
        why = self._price_as_the_reason(graded) or f"{words[graded.best]} is best"
        return f"loses {self.money.phrase(graded.cost)}: {why}"

    def _price_as_the_reason(self, graded: GradedDecision) -> str:
        """Explain a wrong call or fold by its pot odds, or else by what outweighs them."""
        reviewed, moment = self.verdict.reviewed, self.verdict.moment
        played, best = (graded.decision.actions[at].kind for at in (graded.played, graded.best))
        is_on_price = {played, best} == {ActionKind.FOLD, ActionKind.CALL}
        if not is_on_price or reviewed.needs is None or reviewed.equity is None:
            return ""
        should_call = best is ActionKind.CALL
        if (reviewed.equity > reviewed.needs) == should_call:
            return self._odds
        called = moment.before.after(moment.before.call)
        bets_on = {*called.playing_on} if moment.street < len(STREETS) - 1 else set()
        if moment.seat in bets_on and bets_on.intersection(rivals_at(moment)):
            why = "implied odds make up for that" if should_call else "can't realise enough of it"
            return f"{self._odds}, but {why}"
        if called.actor is not None and not should_call:
            return f"{self._odds}, but the action isn't closed"
        return ""

    def _right(self, graded: GradedDecision, words: list[str]) -> str:
        evs = graded.decision.evs[:, self.verdict.hand]
        others = [at for at in range(len(evs)) if at != graded.played]
        if not others:
            return "is the only choice here"
        rival = max(others, key=evs.__getitem__)
        if (lead := evs[graded.played] - evs[rival]) >= graded.decision.tolerance:
            return f"is right: it beats {words[rival]} by {self.money.phrase(lead)}"
        if graded.is_excused:
            edge = self.money.phrase(-lead)
            return f"is fine: {words[rival]} is ahead by {edge}, which is within the method's error"
        if graded.frequency >= MIXED_FROM:
            return f"is right: the solution does it {percent(graded.frequency, 0)} of the time"
        return f"is right: it earns about as much as {words[rival]}"
