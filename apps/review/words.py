"""A real hand's moves, its costs and its tournament, as a player says them."""

from apps.ui.story import tell
from apps.web.figures import amount, count, fixed, with_unit
from pokermath.histories.facts import TournamentKind
from pokermath.histories.hand import Hand
from pokermath.histories.run import Run
from pokermath.table.actions import ActionKind
from pokermath.table.positions import positions


def cost_text(cost: float, unit: str) -> str:
    """Write a cost in the unit that its tournament is graded in."""
    return with_unit(fixed(cost, 4 if 0 < cost < 0.01 and unit != "bb" else 2), unit)


def events_text(tournaments: int, sessions: int) -> str:
    """Count both kinds, like `2 tournaments and 1 cash session`."""
    counts = {"tournament": tournaments, "cash session": sessions}
    return " and ".join(
        f"{count(number)} {noun}{'s' * (number != 1)}" for noun, number in counts.items() if number
    )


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


def move_label(hand: Hand, at: int) -> str:
    """Name a move before the flop as a button would, such as `Raise 2.2`."""
    action = hand.preflop[at].action
    if action.kind == ActionKind.RAISE:
        return f"Raise {amount(action.amount / hand.big_blind)}"
    is_raised = any(each.action.is_aggressive for each in hand.preflop[:at])
    if action.kind == ActionKind.CALL and not is_raised:
        return "Limp"
    return "Shove" if action.kind == ActionKind.ALL_IN else action.kind.capitalize()


def story_before(hand: Hand, at: int) -> str:
    """Tell the action before a move, such as `CO raises to 2.2, BTN shoves 11 bb`."""
    labels, deeds = positions(len(hand.players)), []
    for earlier, move in enumerate(hand.preflop[:at]):
        deed = move_label(hand, earlier).lower().replace("raise", "raise to")
        if deed == "shove":
            deed += f" {amount(move.action.amount / hand.big_blind, 1)} bb"
        if deed != "fold":
            deeds.append((labels[move.seat], deed))
    return tell(deeds, labels[hand.preflop[at].seat]) or "First in"
