"""Our side starts from text each time, and includes equity by hand and by next card."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from time import perf_counter

from benchmarks.peers import ompeval
from benchmarks.peers.programs import Ask, running
from benchmarks.timing import Case, Options, Timed
from pokermath import calculate_equity, read_range
from pokermath.equity.result import Z_95

HANDS = ["AsKs", "QdQh", "7c6c", "JhTh", "2d2s", "Ac5d"]
TWO_RANGES = ["QQ+,AK", "22+,A2s+,K9s+,QTs+,JTs,ATo+,KJo+"]
THREE_RANGES = ["TT+,AQs+,AKo", "22+,A2s+,KTs+,QJs,AJo+", "55+,A8s+,KJs+,T9s,98s,AQo+"]
SIX_RANGES = [*THREE_RANGES, *["22+,A2+,K9+,QT+,JT"] * 3]
_DEALS = 10_000_000
_ERROR = 0.0001  # a simulation's time is scaled to reach this standard error for the first player

# Each has its players, its board, and how many times the peer's speed it should have.
_EXACT = {
    "Three hands preflop": (HANDS[:3], "", 3),
    "Six hands preflop": (HANDS, "", 3),
    "Two ranges preflop": (TWO_RANGES, "", 2),
    "AsKs against two narrow ranges preflop": (["AsKs", "QQ+", "TT,AQs"], "", 2),
    "Random against random on Ah7d2c": (["random", "random"], "Ah7d2c", 2),
    "Three ranges on 9h8c2h": (THREE_RANGES, "9h8c2h", 2),
    "Four ranges on 9h8c2hKd": ([*THREE_RANGES, "22+,A2s+"], "9h8c2hKd", 10),
}
_SIMULATED = {
    "Three ranges preflop": (THREE_RANGES, "", 3.5),
    "Six random hands": (["random"] * 6, "", 3.5),
    "Six ranges": (SIX_RANGES, "", 3.5),
    "Five ranges on Ks7d7c": ([*THREE_RANGES, "random", "random"], "Ks7d7c", 3),
}


def cases(options: Options) -> Iterator[Case]:
    with running(ompeval.NAME, options.ompeval) as ask:
        for method, deals, matchups in (("exact", 0, _EXACT), ("simulated", _DEALS, _SIMULATED)):
            for name, (players, board, goal) in matchups.items():
                case = Case(f"{name}, {method}", partial(ours, players, board, deals), rounds=5)
                peer = ask and partial(theirs, ask, players, board, deals, options.threads)
                yield (
                    replace(case, peer_name=ompeval.NAME, peer=peer, times_peer=goal)
                    if peer
                    else case
                )


def ours(players: list[str], board: str, deals: int) -> Timed:
    read_range.cache_clear()  # so that every round reads its ranges
    start = perf_counter()
    result = calculate_equity(
        players, board, method="simulate" if deals else "exact", deals=deals or None
    )
    first = result.players[0]
    return _timed(perf_counter() - start, first.equity, first.margin / Z_95, deals)


def theirs(ask: Ask, players: list[str], board: str, deals: int, threads: int) -> Timed:
    reply = ompeval.calculate(ask, players, board, deals, threads)
    return _timed(reply.seconds, reply.equity, reply.error, deals)


def _timed(seconds: float, equity: float, error: float, deals: int) -> Timed:
    """Deals that share cards tell less than fresh ones, so counting deals would flatter either side."""
    if not deals:
        return Timed(seconds, f"{equity:.2%}")
    rate = f"{deals / seconds / 1e6:.0f} million deals/s"
    return Timed(seconds * (error / _ERROR) ** 2, f"{equity:.2%}, {rate}")
