"""Filling in the facts that nobody stated. Only a kind whose payouts have a known shape gets any."""

from dataclasses import replace

from pokermath.histories.facts import Fact, Facts, Source, TournamentKind, estimated
from pokermath.icm.lobby import paid_places, typical_prizes
from pokermath.table.pots import tidy

USUAL_PROGRESSIVE = 0.5
_FIXED_BOUNTIES = TournamentKind.KNOCKOUT, TournamentKind.MYSTERY
_SHARED_FROM = 10  # buy-ins in a spin's pool, from which rooms pay second and third place too


def with_estimates(facts: Facts, room: str) -> Facts:
    facts = replace(
        facts,
        prize_pool=facts.prize_pool or _pool_from_the_entries(facts),
        progressive=facts.progressive or _usual_progressive(facts, room),
    )
    if not (money := prize_money(facts)) or not (pool := facts.prize_pool):
        return replace(facts, prizes=facts.prizes or _equal_shares(facts))
    if not (prizes := facts.prizes):
        return replace(facts, prizes=estimated(_usual_prizes(facts, money), pool.unit))
    if prizes.unit != "%":
        return facts
    amounts = tuple(tidy(money * share / 100) for share in prizes.value)
    source = Source.ESTIMATED if pool.source == Source.ESTIMATED else prizes.source
    return replace(facts, prizes=Fact(amounts, source, pool.unit))


def _pool_from_the_entries(facts: Facts) -> Fact[float] | None:
    """A spin's pool is drawn by lot. Prizes in money need no pool."""
    is_spin = facts.kind and facts.kind.value == TournamentKind.SPIN
    if (
        is_spin
        or not (facts.entrants and facts.buy_in)
        or (facts.prizes and facts.prizes.unit != "%")
    ):
        return None
    return estimated(tidy(facts.entrants.value * facts.buy_in.value), facts.buy_in.unit)


def _usual_progressive(facts: Facts, room: str) -> Fact[float] | None:
    """Half is the rule. PokerStars prints every progressive bounty, so any other there is fixed."""
    kind = facts.kind and facts.kind.value
    if not (facts.bounty or facts.starting_bounty or kind == TournamentKind.PROGRESSIVE):
        return None
    is_fixed = kind in _FIXED_BOUNTIES or (
        room == "pokerstars" and kind != TournamentKind.PROGRESSIVE
    )
    return Fact(0.0 if is_fixed else USUAL_PROGRESSIVE, Source.ESTIMATED)


def prize_money(facts: Facts) -> float:
    """Return what the places share, which is the pool without any bounties in it."""
    if not (pool := facts.prize_pool):
        return 0.0
    buy_in, bounty = facts.buy_in, facts.starting_bounty
    if facts.pool_has_bounties and pool.source == Source.PRINTED and buy_in and bounty:
        return tidy(pool.value * buy_in.value / (buy_in.value + bounty.value))
    return pool.value


def _equal_shares(facts: Facts) -> Fact[tuple[float, ...]] | None:
    """With no pool, a satellite's seats are still worth a ticket each, or an equal share."""
    seats = facts.seats.value if facts.seats else 0
    if facts.kind and facts.kind.value == TournamentKind.DOUBLE_OR_NOTHING and facts.entrants:
        seats = facts.entrants.value // 2
    if facts.ticket:
        return estimated((facts.ticket.value,) * seats, facts.ticket.unit)
    return estimated(tuple(tidy(100 / seats) for _ in range(seats)), "%")


def _usual_prizes(facts: Facts, money: float) -> tuple[float, ...]:
    entrants = facts.entrants.value if facts.entrants else 0
    match facts.kind and facts.kind.value:
        case TournamentKind.SATELLITE:
            return _tickets(facts, money)
        case _ if entrants < 2:
            return ()
        case TournamentKind.SPIN:
            is_small = facts.buy_in and money < _SHARED_FROM * facts.buy_in.value
            return (money,) if entrants <= 3 and is_small and _paid_places(facts, 1) == 1 else ()
        case _ if entrants == 2:
            return (money,)
        case TournamentKind.DOUBLE_OR_NOTHING:
            return (tidy(money / (entrants // 2)),) * (entrants // 2)
        case None:
            return ()
    return typical_prizes(entrants, money / entrants, _paid_places(facts, paid_places(entrants)))


def _tickets(facts: Facts, money: float) -> tuple[float, ...]:
    """Any money that doesn't make a whole ticket goes to the next place."""
    if not facts.ticket:
        return (tidy(money / facts.seats.value),) * facts.seats.value if facts.seats else ()
    ticket = facts.ticket.value
    seats = facts.seats.value if facts.seats else int(money / ticket + 1e-9)
    if not facts.entrants or not 0 < seats < facts.entrants.value:
        return ()
    rest = round(money - seats * ticket, 2)
    return (ticket,) * seats + (rest,) * (0 < rest < ticket)


def _paid_places(facts: Facts, usual: int) -> int:
    """The hero's own result shows on which side of the bubble their place was."""
    if not (facts.place and facts.won and facts.entrants):
        return usual
    place = min(facts.place.value, facts.entrants.value)
    return max(usual, place) if facts.won.value else max(min(usual, place - 1), 1)
