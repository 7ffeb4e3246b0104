"""Dealing and grading before the flop, where a hand is one decision."""

from dataclasses import asdict
from random import Random

from apps.preflop.words import action_words, all_in_word, describe, mistake_of, spot_of
from apps.trainer.models import (
    OFTEN,
    Attempt,
    GradedChoice,
    MissedHand,
    Question,
    Round,
    depth_band,
)
from apps.trainer.work import game_at, solution_at
from pokermath.analysis.grading import grade, is_toss_up
from pokermath.cards.combos import CLASS_COMBOS, CLASS_COUNT, CLASS_NAMES, COMBO_NAMES
from pokermath.preflop.dealt_hands import close_chances, deal_chances


def new_hand(round: Round, table_id: int, name: str, chance: Random) -> Question:
    if round.hand and chance.random() < OFTEN:
        return _question(table_id, name, round.hand, chance)
    solution = solution_at(table_id)
    node = solution.game.tree.decision(name)
    chances = deal_chances(solution, node)
    if round.mode == "close":
        decision, blind = solution.decisions[node.path], solution.game.valuation.big_blind_worth
        # Either answer to the very closest hands may be right, and those would teach nothing.
        gradable = chances * ~is_toss_up(decision, blind)
        chances = close_chances(gradable / gradable.sum() if gradable.any() else chances, decision)
    hand = chance.choices(range(CLASS_COUNT), chances.tolist())[0]
    return _question(table_id, name, CLASS_NAMES[hand], chance)


def missed_hand(review: MissedHand, chance: Random) -> Question:
    return _question(review.table_id, review.decision, review.hand, chance)


def _question(table_id: int, decision: str, hand: str, chance: Random) -> Question:
    combo = chance.choice(CLASS_COMBOS[CLASS_NAMES.index(hand)].tolist())
    return Question(table_id, decision, hand, COMBO_NAMES[combo])


def play_on(attempt: Attempt, chance: Random) -> str:
    return ""


def action_count(question: Question) -> int:
    return len(game_at(question.table).tree.decision(question.decision).actions)


def graded(question: Question, chosen: int) -> Attempt:
    solution, hand = solution_at(question.table), CLASS_NAMES.index(question.hand)
    table, node = solution.game.table, solution.game.tree.decision(question.decision)
    decision = solution.decisions[node.path]
    game = solution.game
    found = grade(decision, hand, game.valuation.big_blind_worth, solution.is_locked(node))
    # An EV is stored as `GradedChoice` says, so that no later change to the table's unit alters it.
    scale = 100 / table.money if table.prizes else 1.0
    folding = 0.0 if table.prizes else 0.0 - node.betting.spent / table.big_blind
    choices = [
        GradedChoice(word, choice.frequencies[hand], folding + scale * choice.evs[hand], not cost)
        for word, choice, cost in zip(
            action_words(node), decision.choices, found.costs, strict=True
        )
    ]
    depth, cost = node.betting.stack_at_risk / table.big_blind, scale * found.costs[chosen]
    seats = "heads-up" if len(table.stacks) == 2 else f"{len(table.stacks)} players"
    return Attempt(
        table_id=question.table,
        decision=question.decision,
        situation=f"{describe(node)}, {depth:.3g} bb, {seats}{', ICM' * bool(table.prizes)}"[:200],
        position=table.positions[node.seat],
        action=all_in_word(node),
        spot=spot_of(node),
        depth=depth,
        depth_band=depth_band(depth),
        hand=question.hand,
        cards=question.cards,
        choices=[asdict(choice) for choice in choices],
        chosen=chosen,
        unit="pool" if table.prizes else "bb",
        cost=cost,
        mistake=mistake_of(node, chosen, found.best) if cost else "",
    )
