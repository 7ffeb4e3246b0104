"""A real hand's moves, its costs and its tournament, as a player says them."""

from apps.postflop.requests import Labels
from apps.postflop.words import label_of
from apps.preflop.words import action_labels, spot_of
from apps.ui.story import tell
from apps.web.figures import amount, fixed, with_unit
from pokermath.analysis.real_streets import RealStreet
from pokermath.decisions import Decision
from pokermath.histories.facts import TournamentKind
from pokermath.histories.played import Moment, PlayedHand
from pokermath.histories.run import Run
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.table.actions import ActionKind


def cost_text(cost: float, unit: str) -> str:
    """Write a cost in the unit that its tournament is graded in."""
    return with_unit(fixed(cost, 4 if 0 < cost < 0.01 and unit != "bb" else 2), unit)


def what_is_lacking(run: Run) -> str:
    """Say what would let a tournament be graded in prize money, or nothing if it already can be."""
    facts = run.facts
    kind = facts.kind and facts.kind.value
    if facts.prizes:
        return "" if run.left.is_known else "It needs the number of players left at some point."
    if kind == TournamentKind.SATELLITE:
        return "It is a satellite, so it needs the number of seats that it awarded."
    if kind == TournamentKind.SPIN:
        return "It is a spin, so it needs the prizes that were drawn."
    if facts.entrants and facts.prize_pool and not kind:
        return "It needs its payouts, or else what kind of tournament it was."
    return (
        "It needs its payouts, or the room's summary."
        if not facts.entrants
        else "It needs its payouts."
    )


def move_label(moment: Moment) -> str:
    """Name a real move as a button would, such as `Raise 2.2`."""
    action, betting = moment.action, moment.before
    if action.kind in (ActionKind.BET, ActionKind.RAISE):
        return f"{action.kind.capitalize()} {amount(action.amount / betting.big_blind)}"
    is_raised = moment.street or any(each.is_aggressive for _, each in betting.history)
    if action.kind == ActionKind.CALL and not is_raised:
        return "Limp"
    return "Shove" if action.kind == ActionKind.ALL_IN else action.kind.capitalize()


def deed_of(moment: Moment) -> str:
    """Say what a move did, such as `raise to 2.2` or `shove 11 bb`."""
    deed = move_label(moment).lower().replace("raise", "raise to")
    chips = amount(moment.action.amount / moment.before.big_blind, 1)
    return f"shove {chips} bb" if deed == "shove" else deed


def story_before(played: PlayedHand, moment: Moment) -> str:
    """Tell the street's action before a move, such as `CO raises to 2.2, BTN shoves 11 bb`."""
    labels = played.table.positions
    deeds = [
        (labels[each.seat], deed_of(each))
        for each in played.moments[: moment.move]
        if each.street == moment.street and each.action.kind is not ActionKind.FOLD
    ]
    return tell(deeds, labels[moment.seat]) or ("First to act" if moment.street else "First in")


def action_labels_of(played: PlayedHand, moment: Moment, decision: Decision) -> list[str]:
    if not moment.street:
        return action_labels(PreflopNode.alone(moment.before, decision.actions))
    labels = Labels(big_blind=RealStreet(played, moment.street).big_blind)
    return [label_of(action, labels) for action in decision.actions]


def spot_at(moment: Moment) -> str:
    """Return the decision's key in `SPOTS` or in `POSTFLOP_SPOTS`."""
    if moment.street:
        return "a bet" if moment.before.bet_faced else "no bet"
    return spot_of(PreflopNode(moment.before, ()))
