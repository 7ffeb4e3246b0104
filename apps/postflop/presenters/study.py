"""A postflop decision for the study view. Its grid is by class, so each figure is a mean over combos."""

import numpy as np

from apps.postflop.presenters.actions import options_at
from apps.postflop.requests import Labels
from apps.ui.money import Money, decimals_to_show
from apps.ui.study import GridRequest, Study
from pokermath.cards.combos import COMBO_CLASS, COMBO_NAMES, sum_by_class, unblocked
from pokermath.cards.deck import cards_text, mask_of
from pokermath.kernels.arrays import Floats
from pokermath.postflop.browse.solved_node import EVERY_COMBO, SolvedNode, with_alone
from pokermath.postflop.browse.streets import Point
from pokermath.postflop.game import STREETS

_SUITS_MATTER = 0.5  # between two combos' shares of an action


def study_of(
    point: Point,
    labels: Labels,
    hand: int | None,
    combos: Floats = EVERY_COMBO,
    combo: int | None = None,
) -> Study:
    """Only `combos` are counted. With a `combo`, its class has that combo's own figures."""
    here, game = point.here, point.stage.game
    counted = combos if combo is None else with_alone(combos, combo)
    decision = here.decision_by_class(counted, labels.ev_unit)
    remarks = _remarks(here, counted)
    if combo is not None:
        assert decision.held is not None
        own = COMBO_CLASS[combo]
        decision.held[own] = here.reaches[decision.seat, combo]
        remarks[own] = f"These figures are for {COMBO_NAMES[combo]} alone."
    name = labels.names[decision.seat]
    decimals = max(decimals_to_show(decision.tolerance or 1), 2)
    in_chips = Money("bb" if labels.big_blind else "chips", decimals)
    caveats = {
        "locked": here.is_locked,
        "held as solved": here.is_held and not here.is_locked,
        "rough": decision.is_rough,
    }
    return Study(
        f"{name} on the {STREETS[game.first_street]}",
        f"{name} to act on {cards_text(game.board)}, pot {labels.size(here.pot)}",
        decision,
        options_at(here.node, labels, point.path),
        labels.prize_money or in_chips,
        GridRequest(hand),
        caveats=[caveat for caveat, applies in caveats.items() if applies],
        remarks=remarks,
        mix=here.mix(combos),
        unadvised=absences(here, decision.seat, name, combos, combo),
        combo="" if combo is None else COMBO_NAMES[combo],
    )


def absences(
    here: SolvedNode, player: int, name: str, combos: Floats, combo: int | None
) -> dict[int, str]:
    """Say, for each class that has no figures at this point, why it has none."""
    asked = EVERY_COMBO if combo is None else with_alone(EVERY_COMBO, combo)
    reasons = (
        (unblocked(mask_of(here.game.board)), "The board has a card that it needs."),
        (here.game.ranges[player].weights > 0, f"It isn't in {name}'s range."),
        (here.can_be_held[player], "Every opposing hand here has one of its cards."),
        (combos if combo is None else with_alone(combos, combo), "The filter leaves it out."),
    )
    found: dict[int, str] = {}
    for passes, reason in reasons:
        asked = asked * passes
        found = dict.fromkeys(np.flatnonzero(sum_by_class(asked) == 0).tolist(), reason) | found
    return found


def _remarks(here: SolvedNode, combos: Floats) -> list[str]:
    assert here.decision
    played, seat = here.decision.frequencies, here.decision.seat
    squares, means = (here.mean_by_class(seat, each, combos) for each in (played**2, played))
    differs = (squares - means**2).max(axis=0) > (_SUITS_MATTER / 2.5) ** 2
    return [
        "That is the mean of its combos, and suits matter here." * each for each in differs.tolist()
    ]
