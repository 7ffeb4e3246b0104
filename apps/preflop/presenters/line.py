"""What the solver and the charts say of the line: a rare action on the way, and the flop after it."""

from dataclasses import dataclass

from apps.preflop.words import action_words, describe_action
from apps.web.links import link
from pokermath.postflop.browse.study_spots import CHIPS_PER_BLIND
from pokermath.preflop.flop_start import FlopStart, flop_start
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.solver.assumed_ranges import RARE
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.ranges import Range
from pokermath.table.actions import FOLD
from pokermath.table.table import Table

_MADE_UP_FLOP = "Kh8d3c"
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


def flop_links(solution: PreflopSolution, node: PreflopNode) -> list[tuple[str, str]]:
    """Return the word and the postflop link of each action that leads to a two-handed flop."""
    decision = solution.decisions[node.path]
    actions = zip(action_words(node), node.children, decision.choices, strict=True)
    return [
        (word, _flop_link(start, solution.game.table))
        for word, ending, choice in actions
        if decision.reached * choice.share > _NEVER and (start := flop_start(solution, ending))
    ]


def _flop_link(start: FlopStart, table: Table) -> str:
    oop, ip = (Range(held.weights.round(2)).text for held in start.ranges)
    pot, stack = (
        max(round(chips / table.big_blind * CHIPS_PER_BLIND), 1)
        for chips in (start.pot, min(start.stacks))
    )
    names = ",".join(table.positions[seat] for seat in start.seats)
    sizes = {"bets": "50", "raises": "allin", "names": names, "bb": str(CHIPS_PER_BLIND)}
    return link("postflop", oop=oop, ip=ip, b=_MADE_UP_FLOP, pot=pot, stack=stack, **sizes)
