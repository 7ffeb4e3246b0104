"""A reviewed hand's decisions, as the API gives them."""

from apps.jobs.kinds import Json
from apps.review.links import solver_link
from apps.review.requests import AskedHand
from pokermath.analysis.reviewed import HandReview
from pokermath.analysis.verdicts import Verdict, verdicts_on
from pokermath.histories.played import STREETS
from pokermath.postflop.tree import nodes
from pokermath.preflop.tree import lines


def decisions_json(hand: AskedHand, review: HandReview) -> tuple[list[Json], list[Json]]:
    """Return the hero's decisions before the flop, and those after it."""
    before: list[Json] = []
    after: list[Json] = []
    for verdict in verdicts_on(hand.asked, review):
        moment, known = verdict.moment, {"number": hand.number, **_described(verdict)}
        if not moment.street:
            before.append(known | ({"link": hand.links[len(before)]} if verdict.graded else {}))
            continue
        known |= {"street": STREETS[moment.street], "players": moment.players}
        if verdict.graded:
            known["link"] = solver_link(hand.asked, review, moment, hand.currency)
        after.append(known)
    return before, after


def _described(verdict: Verdict) -> Json:
    played, reviewed, graded = verdict.played, verdict.reviewed, verdict.graded
    known = {
        "depth": played.depth_at(verdict.moment),
        "pot": verdict.pot,
        "equity": reviewed.equity,
        "needs": reviewed.needs,
    }
    if not (graded and reviewed.priced):
        return known | {"cost": None, "reason": reviewed.reason}
    steps = [
        nodes.step_of(action) if verdict.moment.street else lines.step_of(action, played.table)
        for action in graded.decision.actions
    ]
    return known | {
        "played": steps[graded.played],
        "best": steps[graded.best],
        "cost": graded.cost,
        "cost_span": reviewed.priced.cost_span,
        "unit": "money" if played.table.prizes else "bb",
        "severity": verdict.severity or None,
        "method": reviewed.priced.method.value,
        "assumed": graded.decision.rests_on_assumption,
        "modelled": graded.rests_on_flops,
    }
