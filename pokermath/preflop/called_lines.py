"""The usual ways for two seats to reach a flop, as endings of a preflop game."""

from pokermath.errors import InputError
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.preflop.tree.rules import TREES
from pokermath.table.actions import ActionKind
from pokermath.table.table import Table

# The two seats take these actions in turn, starting with the opener. Everyone else folds.
_ACTIONS = {
    "raised": (ActionKind.RAISE, ActionKind.CALL),
    "3bet": (ActionKind.RAISE, ActionKind.RAISE, ActionKind.CALL),
    "limped": (ActionKind.CALL, ActionKind.CHECK),
}


def called_line(
    table: Table, opener: int, opponent: int, pot_type: str
) -> tuple[PreflopGame, PreflopNode]:
    """Return the game with the full tree, and its ending in a `raised`, `3bet` or `limped` pot."""
    names = table.positions
    if opener >= opponent:
        raise InputError(f"Choose an opponent who acts after {names[opener]}.", "opponent")
    if pot_type == "limped" and names[opener] != "SB":
        raise InputError("Only the small blind limps here, so choose SB against BB.", "pot_type")
    game = PreflopGame(table, TREES["full"])
    node, to_come = game.tree.root, list(_ACTIONS[pot_type])
    while node.actions:
        if node.seat not in (opener, opponent) or not to_come:
            node = node.children[0]
            continue
        kind, offered = to_come.pop(0), [action.kind for action in node.actions]
        if kind not in offered:
            break
        node = node.children[offered.index(kind)]
    if to_come or node.actions or node.betting.playing_on[1:] == ():
        raise InputError(
            "With stacks this short, that line is all-in before the flop. Choose deeper stacks.",
            "depth",
        )
    return game, node
