"""Dealing before the flop, where a hand is one decision."""

from random import Random

from apps.preflop.words import action_words, all_in_word, describe, spot_of
from apps.trainer.dealers.posed import PosedQuestion
from apps.trainer.models import OFTEN, Attempt, MissedHand, Question, Round, depth_band
from apps.trainer.work import solution_at
from pokermath.analysis.grading import is_toss_up
from pokermath.cards.combos import CLASS_COMBOS, CLASS_COUNT, CLASS_NAMES, COMBO_NAMES
from pokermath.preflop.dealt_hands import close_chances, deal_chances


def new_hand(round: Round, table_id: int, name: str, chance: Random) -> Question:
    if round.hand and chance.random() < OFTEN:
        return _question(table_id, name, round.hand, chance)
    solution = solution_at(table_id)
    node = solution.game.tree.decision(name)
    chances = deal_chances(solution, node)
    if round.mode == "close":
        decision = solution.decisions[node.path]
        # Either answer to the very closest hands may be right, and those would teach nothing.
        gradable = chances * ~is_toss_up(decision)
        chances = close_chances(gradable / gradable.sum() if gradable.any() else chances, decision)
    hand = chance.choices(range(CLASS_COUNT), chances.tolist())[0]
    return _question(table_id, name, CLASS_NAMES[hand], chance)


def missed_hand(missed: MissedHand, chance: Random) -> Question:
    return _question(missed.table_id, missed.decision, missed.hand, chance)


def _question(table_id: int, decision: str, hand: str, chance: Random) -> Question:
    combo = chance.choice(CLASS_COMBOS[CLASS_NAMES.index(hand)].tolist())
    return Question(table_id, decision, hand, COMBO_NAMES[combo])


def play_on(attempt: Attempt, chance: Random) -> str:
    return ""


def pose(question: Question) -> PosedQuestion:
    solution = solution_at(question.table)
    table, node = solution.game.table, solution.game.tree.decision(question.decision)
    depth = node.betting.stack_at_risk / table.big_blind
    seats = "heads-up" if len(table.stacks) == 2 else f"{len(table.stacks)} players"
    situation = f"{describe(node)}, {depth:.3g} bb, {seats}{', ICM' * bool(table.prizes)}"
    return PosedQuestion(
        question,
        solution.decisions[node.path],
        CLASS_NAMES.index(question.hand),
        action_words(node),
        spot={
            "situation": situation[:200],
            "position": table.positions[node.seat],
            "action": all_in_word(node),
            "spot": spot_of(node),
            "depth": depth,
            "depth_band": depth_band(depth),
            "unit": "pool" if table.prizes else "bb",
        },
        # A share of the prizes keeps its meaning whatever currency they are later shown in.
        scale=100 / table.money if table.prizes else 1.0,
        first_ev=0.0 if table.prizes else 0.0 - node.betting.spent / table.big_blind,
    )
