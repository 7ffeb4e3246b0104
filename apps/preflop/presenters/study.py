"""A decision before the flop, for the study view. The solver, the charts and the trainer all show it."""

from collections.abc import Callable
from functools import cache

import numpy as np

from apps.preflop.words import (
    action_labels,
    action_words,
    describe,
    leaves_out_raises,
    play_name,
    situation,
)
from apps.ui.money import Money
from apps.ui.seating import draw_seating
from apps.ui.strip import Option, StripCard
from apps.ui.study import GridRequest, Study
from apps.web.figures import amount
from apps.web.links import Preset
from pokermath.analysis.grading import played_differently
from pokermath.kernels.arrays import Floats
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.table.actions import ActionKind

Opening = Callable[[PreflopNode], Preset]  # a page's way to show a decision

_RAISE_SHADES = 3


def options_at(node: PreflopNode, opening: Opening | None = None) -> list[Option]:
    options, raises = [], 0
    words, labels = action_words(node), action_labels(node)
    for action, word, label, child in zip(node.actions, words, labels, node.children, strict=True):
        look = word if word in ("fold", "shove") else "call"
        if action.kind == ActionKind.RAISE:
            raises += 1
            look = f"raise{min(raises, _RAISE_SHADES)}"
        options.append(
            Option(word, label, look, opening(child) if opening and child.actions else None)
        )
    return options


def study_of(
    solution: PreflopSolution,
    node: PreflopNode,
    money: Money,
    asked: GridRequest,
    opening: Opening | None = None,
) -> Study:
    """With no `opening` there is nowhere to go, and so no strip or table."""
    game, table = solution.game, solution.game.table
    strip, seats = [], []
    if opening:
        opening = cache(opening)
        strip = [
            StripCard(
                table.positions[each.seat],
                amount(table.stacks[each.seat] / table.big_blind, 1),
                opening(each),
                options_at(each, opening),
                taken,
                is_shown=each is node,
            )
            for each, taken in game.tree.turns_through(node)
        ]
        by_position = {turn.position: turn.opens for turn in strip}
        seats = [by_position.get(position) for position in table.positions]
    return Study(
        describe(node),
        situation(node),
        solution.decisions[node.path],
        options_at(node, opening),
        money,
        asked,
        caveats=_caveats(solution, node),
        strip=strip,
        seating=draw_seating(node.betting, seats) if opening else "",
    )


def differences(
    solution: PreflopSolution, node: PreflopNode, whose: str, words: list[str], theirs: Floats
) -> dict[int, str]:
    """Return a remark for each class that `theirs[action, class]` plays differently."""
    ours = solution.decisions[node.path].frequencies
    if len(theirs) == len(ours):
        differs = played_differently(ours, theirs)
    else:  # only whether the hand is played at all
        differs = played_differently(*(np.array([each[0], 1 - each[0]]) for each in (ours, theirs)))
    return {
        hand: f"{whose}: {play_name(words, theirs[:, hand].tolist())}."
        for hand in np.flatnonzero(differs & (solution.range_at(node, node.seat) > 0)).tolist()
    }


def _caveats(solution: PreflopSolution, node: PreflopNode) -> list[str]:
    """Return the short warnings that stand beside the advice. The page's notes say more."""
    game, blinds = solution.game, node.betting.stack_at_risk / solution.game.table.big_blind
    caveats = {
        "no small raises": not game.rules.opens and leaves_out_raises(blinds),
        "locked": bool(game.locks),
        "assumed range": bool(solution.assumed),
        "rough": solution.decisions[node.path].is_rough,
    }
    return [caveat for caveat, applies in caveats.items() if applies]
