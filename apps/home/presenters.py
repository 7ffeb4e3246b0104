"""The home page's live things. Every figure on it comes from the tool that it stands for."""

import random
from functools import cache
from typing import Any

from apps.home.forms import HAND_DEPTHS, SEATS, Answered
from apps.icm.requests import OPENING_SPOT
from apps.preflop.links import chart_fields, chart_link
from apps.preflop.presenters.study import study_of
from apps.preflop.work import PREFLOP
from apps.review.presenters.verdicts import VerdictView
from apps.review.samples import costliest_sample, sample_link
from apps.ui.money import Money
from apps.ui.study import GridRequest
from apps.web.links import link
from pokermath.amounts import read_prizes, read_stacks
from pokermath.analysis.grading import grade
from pokermath.cards.combos import CLASS_COMBOS, CLASS_COUNT, CLASS_NAMES, COMBO_CARDS
from pokermath.cards.deck import cards_text, read_board, read_cards
from pokermath.equity.matchup import Matchup
from pokermath.equity.plan import plan_equity
from pokermath.icm.standings import Standings
from pokermath.postflop.browse.study_spots import STUDY_SPOTS
from pokermath.preflop.charts import presets
from pokermath.preflop.charts.heads_up import HeadsUp
from pokermath.preflop.dealt_hands import close_chances, deal_chances
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.solution import PreflopSolution
from pokermath.preflop.solver.iteration import solve_by_fast_path
from pokermath.progress import finish
from pokermath.ranges import read_range
from pokermath.table.table import Table

_CHART_SEATS = 6
_EQUITY_HANDS, _EQUITY_BOARD = ("JhTh", "AsKd"), "9h8c2h"

chance = random.Random()


@cache
def _chart_solution(depth: int) -> PreflopSolution:
    game = PreflopGame(Table((depth,) * _CHART_SEATS, bb_ante=1))
    solution = PREFLOP.unpack(presets.shipped(presets.key_for(game)))
    assert solution, "every depth on offer ships solved"
    return solution


def chart(position: str, depth: int, hand: str) -> dict[str, Any]:
    solution = _chart_solution(depth)
    node = solution.game.tree.node_after(("f",) * solution.game.table.positions.index(position))
    return {
        "study": study_of(
            solution, node, Money(), GridRequest(CLASS_NAMES.index(hand) if hand else None)
        ),
        "hand": hand,
        "depth": depth,
        "seats": [(each, link("home", seat=each, stack=depth), each == position) for each in SEATS],
        "depths": [
            (each, link("home", seat=position, stack=each), each == depth)
            for each in presets.DEPTHS
        ],
        "link": link("charts", **chart_fields(solution.game), seat=position),
    }


def _heads_up(depth: int) -> PreflopSolution:
    return solve_by_fast_path(PreflopGame(HeadsUp(depth).table))


def question() -> dict[str, Any]:
    """A close one, since nobody needs asking about aces."""
    depth = chance.choice(HAND_DEPTHS)
    solution = _heads_up(depth)
    node = solution.game.tree.root
    chances = close_chances(deal_chances(solution, node), solution.decisions[node.path])
    (hand,) = chance.choices(range(CLASS_COUNT), chances.tolist())
    cards = tuple(COMBO_CARDS[chance.choice(CLASS_COMBOS[hand].tolist())].tolist())
    return {"cards": cards, "text": cards_text(cards), "depth": depth}


def verdict(answered: Answered) -> dict[str, Any]:
    solution = _heads_up(answered.depth)
    node, hand = solution.game.tree.root, answered.hand
    return {
        "is_wrong": grade(solution.decisions[node.path], hand, int(answered.shoved)).cost > 0,
        "study": study_of(solution, node, Money(), GridRequest(hand)),
        "depth": answered.depth,
        "link": chart_link(solution.game, node.path, CLASS_NAMES[hand]),
    }


@cache
def tool_pictures() -> dict[str, Any]:
    players = tuple(read_range(hand).range for hand in _EQUITY_HANDS)
    board = read_board(_EQUITY_BOARD)
    stacks, prizes = read_stacks(OPENING_SPOT["stacks"]), read_prizes(OPENING_SPOT["prizes"])
    values = Standings(stacks.values, prizes.values).values
    return {
        "hand": players[0].hand,
        "equity": finish(plan_equity(Matchup(players, board)).run()).players[0].equity,
        "equity_link": link("equity", p=_EQUITY_HANDS, b=_EQUITY_BOARD),
        "values": [value / max(values) for value in values],
        "board": read_board(next(iter(STUDY_SPOTS.values())).board),
    }


@cache
def sample_verdict() -> dict[str, Any]:
    """Describe the costliest decision of the sample's hand, as its replayer does."""
    verdict = max(costliest_sample()[1], key=lambda each: each.cost)
    return {
        "cards": read_cards(verdict.played.cards),
        "board": verdict.played.board_on(verdict.moment.street),
        "sentence": VerdictView(verdict, Money()).sentence,
        "link": sample_link(),
    }
