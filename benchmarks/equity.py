"""Our side starts from text each time, and includes equity by hand and by next card."""

from collections.abc import Iterator
from functools import partial

import poker_equity
from xiapl import card, simulation, utils
from xiapl.range import Range

from benchmarks.timing import Case
from pokermath import calculate_equity
from pokermath.equity.result import Z_95, EquityResult, PlayerEquity

HANDS = ["AsKs", "QdQh", "7c6c", "JhTh", "2d2s", "Ac5d"]
TWO_RANGES = ["QQ+,AK", "22+,A2s+,K9s+,QTs+,JTs,ATo+,KJo+"]
THREE_RANGES = ["TT+,AQs+,AKo", "22+,A2s+,KTs+,QJs,AJo+", "55+,A8s+,KJs+,T9s,98s,AQo+"]
SIX_RANGES = [*THREE_RANGES, *["22+,A2+,K9+,QT+,JT"] * 3]
NARROW = ["AsKs", "QQ,JJ", "TT,AQs"]
OUR_DEALS, PEER_DEALS = 10_000_000, 500_000

exact = partial(calculate_equity, method="exact")


def _mask(text: str) -> int:
    cards = [card.Card.from_string(text[at : at + 2]) for at in range(0, len(text), 2)]
    return int(utils.cards_to_mask(cards))


def cases() -> Iterator[Case]:
    options = simulation.SimulationOptions.exact()
    options.threads = 1
    for name, hands in (("Three", HANDS[:3]), ("Six", HANDS)):
        peer = partial(simulation.calculate_equity, [_mask(hand) for hand in hands], 0, options)
        yield Case(
            f"{name} hands preflop, exact", partial(exact, hands), "xiapl", peer, times_peer=10
        )
    yield Case(
        "Random against random on Ah7d2c, exact",
        partial(exact, ["random", "random"], "Ah7d2c"),
        "xiapl",
        partial(
            simulation.calculate_range_equity, Range.all(), Range.all(), _mask("Ah7d2c"), options
        ),
        times_peer=40,
    )
    yield Case("Two ranges preflop, exact", partial(exact, TWO_RANGES), seconds=0.01)
    yield Case(
        "Three ranges on 9h8c2h, exact", partial(exact, THREE_RANGES, "9h8c2h"), seconds=0.03
    )
    yield Case("Three ranges preflop, exact", partial(exact, THREE_RANGES), seconds=3, rounds=3)
    yield Case(
        "AsKs against two narrow ranges preflop, exact",
        partial(exact, NARROW),
    )
    for name, ours, theirs, budget in (
        ("Three ranges preflop", THREE_RANGES, THREE_RANGES, 14),
        ("Six random hands", ["random"] * 6, ["**"] * 6, 17),
        ("Six ranges", SIX_RANGES, SIX_RANGES, 22),
    ):
        simulate = partial(calculate_equity, ours, method="simulate", deals=OUR_DEALS)
        yield Case(
            f"{name}, simulated",
            simulate,
            "poker-equity",
            partial(poker_equity.chunk_from_text, "holdem", theirs, samples=PEER_DEALS, threads=1),
            times_peer=budget,
            units=(_as_independent_deals(simulate()), PEER_DEALS),
            unit_name="deals",
        )


def _as_independent_deals(result: EquityResult) -> int:
    """How many would give the same margins. It is fewer than were played, if they shared draws.

    All of a player's split pots are taken to be of one size, which can only lower this.
    """

    def needed(player: PlayerEquity) -> float:
        least_square = player.win + (player.equity - player.win) ** 2 / max(player.tie, 1e-12)
        return (least_square - player.equity**2) * (Z_95 / player.margin) ** 2

    return min(result.showdowns, round(min(map(needed, result.players))))
