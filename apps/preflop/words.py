"""Actions, decisions and tables as a player says them."""

from apps.web.figures import amount, percent, with_unit
from pokermath.analysis.grading import MIXED_FROM, GradedDecision
from pokermath.preflop.tree.nodes import PreflopNode, Tree
from pokermath.preflop.tree.rules import Rules
from pokermath.table.actions import Action, ActionKind
from pokermath.table.preflop_betting import PreflopBetting
from pokermath.table.table import Table
from pokermath.text import listed

RAISES_FROM = 15  # big blinds, from which players raise small and don't only shove
TREE_NAMES = {
    "shove": "Shove or fold",
    "minraise": "Min-raise or shove",
    "full": "Raises and calls",
}
STAGE_NAMES = {
    "early": "Early",
    "bubble": "Near the bubble",
    "money": "In the money",
    "two-tables": "Two tables left",
}
SPOTS = {
    "first": "First in",
    "limp": "Facing a limp",
    "raise": "Facing a raise",
    "shove": "Facing a shove",
    "reshove": "Facing a re-shove",
}


def action_words(node: PreflopNode) -> list[str]:
    """Return a word for each of a decision's actions, such as `fold`, `raise to 2 bb` and `shove`."""
    betting, words = node.betting, []
    for action in node.actions[:-1]:
        if action.kind == ActionKind.RAISE:
            words.append(_raise_word(action, betting.table, betting.raises))
        elif action.kind == ActionKind.CALL and not betting.raises:
            words.append("limp")
        else:
            words.append(action.kind.value)
    return [*words, all_in_word(node)]


def action_labels(node: PreflopNode) -> list[str]:
    """Return a button's label for each of a decision's actions, such as `Fold` and `Raise 2`."""
    return [word.replace(" to", "").removesuffix(" bb").capitalize() for word in action_words(node)]


def _raise_word(action: Action, table: Table, earlier_raises: int) -> str:
    name = f"{earlier_raises + 2}-bet" if earlier_raises else "raise"
    return f"{name} to {amount(action.amount / table.big_blind)} bb"


def all_in_word(node: PreflopNode) -> str:
    """Going all-in over an all-in is a call too, unless there is a plain call to tell it from.

    Drill links and stored attempts hold this word, so neither `shove` nor `call` may change.
    """
    is_only_way_in = len(node.actions) == 2
    is_call = node.actions[-1].kind == ActionKind.CALL or node.betting.faces_all_in
    return "call" if node.betting.opponents_in and is_call and is_only_way_in else "shove"


def deeds(betting: PreflopBetting) -> list[tuple[int, str]]:
    """Return the seat and the word of each action so far that wasn't a fold."""
    told, raises, is_shoved = [], 0, False
    for seat, action in betting.history:
        if action.kind == ActionKind.RAISE:
            told.append((seat, _raise_word(action, betting.table, raises)))
        elif action.kind == ActionKind.ALL_IN:
            told.append((seat, "call" if is_shoved else "shove"))
        elif action.kind != ActionKind.FOLD:
            told.append((seat, action.kind.value if raises else "limp"))
        raises += action.is_aggressive
        is_shoved |= action.kind == ActionKind.ALL_IN
    return told


def _faced(node: PreflopNode) -> str:
    """Say what the actor faces, like `CO's shove and BTN's call`."""
    positions, latest = node.betting.table.positions, dict(deeds(node.betting))
    return listed([f"{positions[seat]}'s {latest[seat]}" for seat in node.betting.opponents_in])


def describe(node: PreflopNode) -> str:
    """Give a decision a title, like `BB calls CO and BTN` or `BB against CO's limp`."""
    positions = node.betting.table.positions
    if _is_all_in_or_fold(node):
        against = listed([positions[seat] for seat in node.betting.opponents_in])
        return f"{positions[node.seat]} {all_in_word(node)}s {against}".strip()
    return f"{_actor(node)} {f'against {_faced(node)}' if _faced(node) else 'first in'}"


def _is_all_in_or_fold(node: PreflopNode) -> bool:
    is_new = node.seat not in node.betting.entered
    return len(node.actions) == 2 and is_new and spot_of(node) in ("first", "shove")


def _actor(node: PreflopNode) -> str:
    """Name the actor, like `BTN`, or on a second turn `BTN (limped)`."""
    own = dict(deeds(node.betting)).get(node.seat, "").partition(" ")[0]
    position = node.betting.table.positions[node.seat]
    did = own if own.endswith("bet") else f"{own.removesuffix('e')}ed"
    return f"{position} ({did})" if own else position


def situation(node: PreflopNode) -> str:
    """Say who acts and against what, like `BB, facing CO's shove and BTN's call`."""
    faced = f"facing {_faced(node)}" if node.betting.opponents_in else "first in"
    return f"{node.betting.table.positions[node.seat]}, {faced}"


def describe_action(tree: Tree, after: PreflopNode) -> str:
    """Describe the action that leads to this node, like `BTN's raise to 2 bb, first in`."""
    node, action = tree.line_to(after)[-1]
    if action and _is_all_in_or_fold(node):
        return describe(node)
    position, _, rest = situation(node).partition(",")
    return f"{position}'s {action_words(node)[action]},{rest}"


def spot_of(node: PreflopNode) -> str:
    """Return the decision's key in `SPOTS`, which drill links and stored attempts hold."""
    betting = node.betting
    if not betting.opponents_in:
        return "first"
    if not betting.faces_all_in:
        return "raise" if betting.raises else "limp"
    has_small_raise = any(action.kind == ActionKind.RAISE for _, action in betting.history)
    return "reshove" if has_small_raise else "shove"


def marks_of(graded: GradedDecision) -> list[str]:
    """Return the short warnings that go with a grade."""
    marks = {
        "assumed range": graded.decision.rests_on_assumption,
        "flop model": graded.is_in_doubt,
        "within the error": graded.is_excused,
        "rough": graded.decision.is_rough,
    }
    return [mark for mark, applies in marks.items() if applies]


def play_name(words: list[str], frequencies: list[float]) -> str:
    """Say what a hand mostly does, like `shove` or `call 60%, fold 40%`."""
    played = sorted(zip(frequencies, words, strict=True), reverse=True)
    usual = [f"{word} {percent(often, 0)}" for often, word in played if often >= MIXED_FROM]
    return played[0][1] if played[0][0] > 0.995 else ", ".join(usual)


def tree_text(rules: Rules) -> str:
    name = TREE_NAMES.get(rules.plain.simplified().preset, "your own sizes")
    return name.lower() + ", checked down" * (rules.flops == "showdown")


def blinds_text(table: Table) -> str:
    """Give the blinds and antes, like `400/800, BB ante`."""
    blinds = f"{amount(table.small_blind)}/{amount(table.big_blind)}"
    is_usual = table.bb_ante == table.big_blind
    antes = (("ante", table.ante), ("BB ante", 0 if is_usual else table.bb_ante))
    sized = [f"{name} {amount(size, 3)}" for name, size in antes if size]
    return ", ".join([blinds, *sized, *["BB ante"] * is_usual])


def payouts_text(table: Table, currency: str) -> str:
    """Say what is played for, like `3 of 4 paid, $1,000 left, progressive bounties`."""
    bounties = f", {'progressive ' * bool(table.progressive)}bounties" * bool(table.bounties)
    if not table.prizes:
        return rake_text(table) if table.rake else f"chips{bounties}"
    is_money = currency not in ("", "%", "bb", "chips")
    paid = f"{len(table.prizes):,} of {len(table.stacks) + len(table.field):,} paid"
    return paid + f", {with_unit(amount(table.pool), currency)} left" * is_money + bounties


def rake_text(table: Table) -> str:
    """Give the rake, like `5% rake, capped at 3 bb`."""
    cap = (
        ""
        if table.rake_cap is None
        else f", capped at {amount(table.rake_cap / table.big_blind)} bb"
    )
    return f"{amount(table.rake)}% rake{cap}"


def future_text(hands: int) -> str:
    return ("", "next hand played out", "next two hands played out")[hands]


def players_text(players: int) -> str:
    return "Heads-up" if players == 2 else f"{players} players"


def describe_table(table: Table) -> str:
    """Describe a table, like `4 players with 3.8 to 15 bb, under ICM`."""
    ends = (amount(end(table.stacks) / table.big_blind, 1) for end in (min, max))
    payoffs = "under ICM" if table.prizes else "in chips"
    return f"{len(table.stacks)} players with {' to '.join(dict.fromkeys(ends))} bb, {payoffs}"


def describe_antes(ante: float, bb_ante: float) -> str:
    """Describe antes that are given in big blinds, like `10% ante`."""
    each = f"{amount(100 * ante)}% ante" if ante else ""
    big_blind = "BB ante" if bb_ante == 1 else f"BB ante of {bb_ante:g}" if bb_ante else ""
    return " and ".join(filter(None, (each, big_blind))) or "no ante"


def leaves_out_raises(blinds: float) -> bool:
    """Whether a player this deep would often raise small, which shove-or-fold doesn't allow."""
    return blinds > RAISES_FROM
