"""What the solver and the charts say of the line: a rare action on the way, and the flop after it."""

from dataclasses import dataclass

from apps.preflop.flop_fields import flop_fields
from apps.preflop.presenters.solved_table import SolvedTable
from apps.preflop.words import action_words, describe_action
from apps.web.links import link
from pokermath.preflop.flop_start import USUAL_SIZES, flop_start
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.solver.assumed_ranges import RARE
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.table.actions import FOLD

_NEVER = 1e-6


@dataclass(frozen=True)
class Unplayed:
    action: str
    share: float
    is_locked: bool


def first_unplayed(solution: PreflopSolution, shown: PreflopNode) -> Unplayed | None:
    """Find the first action on the way that hardly any hand takes. A narrow lock doesn't count."""
    game = solution.game
    for node, action in game.tree.line_to(shown):
        share, after = solution.decisions[node.path].choices[action].share, node.children[action]
        is_locked = after in game.locked
        if node.actions[action] != FOLD and (share == 0 if is_locked else share < RARE):
            return Unplayed(describe_action(game.tree, after), share, is_locked)
    return None


def flop_links(solved: SolvedTable, node: PreflopNode) -> list[tuple[str, str]]:
    """Return the word and the postflop link of each action that leads to a two-handed flop."""
    solution, table, currency = solved.solution, solved.table, solved.currency
    decision = solution.decisions[node.path]
    actions = zip(action_words(node), node.children, decision.choices, strict=True)
    return [
        (word, link("postflop", **flop_fields(start, table, currency), **USUAL_SIZES))
        for word, ending, choice in actions
        if decision.reached * choice.share > _NEVER and (start := flop_start(solution, ending))
    ]
