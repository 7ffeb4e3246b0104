"""The calculations behind the equity tools. A long one is work for the job system."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.text import Truncator

from apps.equity.requests import EquityRequest, SpotRequest
from apps.jobs.kinds import Json, Kind, Work
from pokermath.cards.deck import cards_text
from pokermath.equity.calculator import read_matchup
from pokermath.equity.plan import plan_equity
from pokermath.equity.result import EquityResult
from pokermath.progress import Progress, finish
from pokermath.table.price import Spot

_LONGEST_RANGE = 16  # characters, in a job's title


def _run(inputs: Json) -> Iterator[Progress[EquityResult]]:
    matchup = read_matchup(inputs["players"], inputs["board"], inputs["dead"])
    return plan_equity(matchup, inputs["method"], inputs["deals"], inputs["seed"]).run()


def _reply(result: EquityResult) -> Json:
    return {
        "method": result.method,
        "showdowns": result.showdowns,
        "margin": result.margin,
        "players": [
            {
                "equity": player.equity,
                "win": player.win,
                "tie": player.tie,
                "combos": player.combos,
                "margin": player.margin,
                "by_hand": {hand: part.equity for hand, part in player.by_hand.items()},
                "by_next_card": {card: part.equity for card, part in player.by_next_card.items()},
            }
            for player in result.players
        ],
    }


def _title(inputs: Json) -> str:
    first, *others = (Truncator(text).chars(_LONGEST_RANGE) for text in inputs["players"])
    against = others[0] if len(others) == 1 else f"{len(others)} others"
    board = f" on {inputs['board']}" if inputs["board"] else ""
    deals = f", {inputs['deals']:,} deals" if inputs["deals"] else ""
    return f"Equity of {first} against {against}{board}{deals}"


EQUITY = Kind("equity", 2, EquityResult, _run, _reply, "equity/estimate.html", title=_title)


def equity_work(asked: EquityRequest) -> Work[EquityResult]:
    matchup, plan = asked.matchup, asked.plan
    inputs = {
        "players": [player.text for player in matchup.players],
        "board": cards_text(sorted(matchup.board)),
        "dead": cards_text(sorted(matchup.dead)),
        "method": "exact" if plan.is_exact else "simulate",
        "deals": None if plan.is_exact else asked.deals,
        "seed": 0 if plan.is_exact else asked.seed,
    }
    return Work(EQUITY, inputs, plan.seconds, plan.run)


@dataclass(frozen=True)
class SpotResult:
    spot: Spot
    showdown: EquityResult


def spot_result(asked: SpotRequest) -> SpotResult:
    """It needs no job: two players are always exact, and with no dead cards always quick."""
    showdown = finish(plan_equity(asked.matchup).run())
    caller = showdown.players[0]
    return SpotResult(Spot(asked.price, caller.win, caller.tie), showdown)
