"""Actions, decisions and tables as a player says them."""

from apps.core.figures import amount, percent, with_unit
from pokermath.grading import is_mixed
from pokermath.preflop.tree import PreflopNode, Tree
from pokermath.table.actions import ActionKind
from pokermath.table.table import Table
from pokermath.text import listed


def action_words(node: PreflopNode) -> list[str]:
    """For each of a decision's actions, such as `fold`, `raise to 2 bb` and `shove`."""
    betting, words = node.betting, []
    for action in node.actions[:-1]:
        if action.kind == ActionKind.RAISE:
            words.append(f"raise to {amount(action.amount / betting.table.big_blind)} bb")
        elif action.kind == ActionKind.CALL and not betting.raises:
            words.append("limp")
        else:
            words.append(action.kind.value)
    return [*words, all_in_word(node)]


def all_in_word(node: PreflopNode) -> str:
    """Going all-in over an all-in is a call too, unless there is a plain call to tell it from.

    Drill links and stored attempts hold this word, so neither `shove` nor `call` may change.
    """
    is_only_way_in = len(node.actions) == 2
    is_call = node.actions[-1].kind == ActionKind.CALL or node.betting.faces_all_in
    return "call" if node.betting.opponents_in and is_call and is_only_way_in else "shove"


def opponents_text(node: PreflopNode) -> str:
    """`CO and BTN`, or nothing first in."""
    return listed([node.betting.table.positions[seat] for seat in node.betting.opponents_in])


def describe(node: PreflopNode) -> str:
    """A decision, by its all-in: `BB calls CO and BTN`."""
    position = node.betting.table.positions[node.seat]
    return f"{position} {all_in_word(node)}s {opponents_text(node)}".strip()


def situation(tree: Tree, node: PreflopNode) -> str:
    """`BB, facing CO's shove and BTN's call`."""
    positions = tree.table.positions
    latest = {each.seat: action_words(each)[taken] for each, taken in tree.line_to(node)}
    faced = [f"{positions[seat]}'s {latest[seat]}" for seat in node.betting.opponents_in]
    return f"{positions[node.seat]}, {f'facing {listed(faced)}' if faced else 'first in'}"


def play_name(action: str, frequency: float) -> str:
    """An all-in against a fold: `Shove`, `Fold`, or `Mixed: shove 40.0%`."""
    if is_mixed(frequency):
        return f"Mixed: {action} {percent(frequency, 1)}"
    name, share = (action.capitalize(), frequency) if frequency > 0.5 else ("Fold", 1 - frequency)
    return name if share == 1 else f"{name} {percent(share, 1)}"


def blinds_text(table: Table) -> str:
    """`400/800, BB ante`."""
    blinds = f"{amount(table.small_blind)}/{amount(table.big_blind)}"
    is_usual = table.bb_ante == table.big_blind
    antes = (("ante", table.ante), ("BB ante", 0 if is_usual else table.bb_ante))
    sized = [f"{name} {amount(size, 3)}" for name, size in antes if size]
    return ", ".join([blinds, *sized, *["BB ante"] * is_usual])


def payouts_text(table: Table, currency: str) -> str:
    """`3 paid, $1,000 left`."""
    if not table.prizes:
        return "chips"
    is_money = currency not in ("", "%", "bb", "chips")
    paid = f"{len(table.prizes):,} of {len(table.stacks) + len(table.field):,} paid"
    return f"{paid}, {with_unit(amount(table.pool), currency)} left" if is_money else paid


def players_text(players: int) -> str:
    return "Heads-up" if players == 2 else f"{players} players"


def describe_table(table: Table) -> str:
    """`4 players with 3.8 to 15 bb, under ICM`."""
    ends = (amount(end(table.stacks) / table.big_blind, 1) for end in (min, max))
    payoffs = "under ICM" if table.prizes else "in chips"
    return f"{len(table.stacks)} players with {' to '.join(dict.fromkeys(ends))} bb, {payoffs}"


def describe_antes(ante: float, bb_ante: float) -> str:
    """They are in big blinds."""
    each = f"{amount(100 * ante)}% ante" if ante else ""
    big_blind = "BB ante" if bb_ante == 1 else f"BB ante of {bb_ante:g}" if bb_ante else ""
    return " and ".join(filter(None, (each, big_blind))) or "no ante"


def leaves_out_raises(blinds: float) -> bool:
    """Whether a player this deep would often raise small, which shove-or-fold doesn't allow."""
    return blinds > 15
