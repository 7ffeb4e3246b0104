"""A real hand's moves and costs as a player says them. They need no tree, so any hand has them."""

from apps.core.figures import amount, fixed, with_unit
from apps.review.requests import Setup
from pokermath.histories.hand import Hand
from pokermath.table.actions import ActionKind
from pokermath.table.positions import positions


def cost_text(cost: float, setup: Setup) -> str:
    """In the unit that the tournament is graded in."""
    if not setup.is_in_money:
        return f"{fixed(cost)} bb"
    figure = fixed(cost, 4 if 0 < cost < 0.01 else 2)
    return with_unit(figure, "%" if setup.are_percentages else setup.currency)


def move_label(hand: Hand, at: int) -> str:
    """`Raise 2.2`."""
    move = hand.preflop[at]
    if move.kind == ActionKind.RAISE:
        is_all_in = (
            move.amount + hand.ante + hand.bb_ante * (move.seat == len(hand.players) - 1)
            >= hand.players[move.seat].stack - 0.01
        )
        return "Shove" if is_all_in else f"Raise {amount(move.amount / hand.big_blind)}"
    is_raised = any(each.kind == ActionKind.RAISE for each in hand.preflop[:at])
    return (
        "Limp" if move.kind == ActionKind.CALL and not is_raised else move.kind.value.capitalize()
    )


def story_before(hand: Hand, at: int) -> str:
    """`CO raises to 2.2, BTN shoves 11 bb`."""
    labels, told = positions(len(hand.players)), []
    for earlier, move in enumerate(hand.preflop[:at]):
        verb, _, size = move_label(hand, earlier).lower().partition(" ")
        rest = (
            f" to {size}"
            if size
            else f" {amount(move.amount / hand.big_blind, 1)} bb" * (verb == "shove")
        )
        if move.kind != ActionKind.FOLD:
            is_own = move.seat == hand.preflop[at].seat
            told.append(f"you {verb}{rest}" if is_own else f"{labels[move.seat]} {verb}s{rest}")
    story = ", ".join(told) or "First in"
    return story[0].upper() + story[1:]
