from collections.abc import Iterable

from pokermath.cards.deck import read_board, read_cards
from pokermath.equity.matchup import Matchup
from pokermath.equity.plan import Method, plan_equity
from pokermath.equity.result import EquityResult
from pokermath.progress import finish
from pokermath.ranges import Range, read_range


def read_matchup(players: Iterable[str | Range], board: str = "", dead: str = "") -> Matchup:
    ranges = tuple(read_range(p).range if isinstance(p, str) else p for p in players)
    return Matchup(ranges, read_board(board), read_cards(dead))


def calculate_equity(
    players: Iterable[str | Range],
    board: str = "",
    dead: str = "",
    *,
    method: Method = "auto",
    deals: int | None = None,
    seed: int = 0,
) -> EquityResult:
    """Each player's share of the pot at showdown.

    >>> result = calculate_equity(["JhTh", "AsKd"], board="9h8c2h")
    >>> result.method, round(result.players[0].equity, 4)
    ('exact', 0.697)
    """
    return finish(plan_equity(read_matchup(players, board, dead), method, deals, seed).run())
