"""Where a real hand's pot went: to its winners, back to a bettor, and to the room."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from pokermath.cards.deck import mask_of, read_cards
from pokermath.cards.evaluator import rank_hands
from pokermath.errors import InputError
from pokermath.histories.posts import Posts
from pokermath.histories.transcript import CRUMB, Transcript, Verb
from pokermath.table.betting import Betting
from pokermath.table.pots import Stakes, settle

_MOST_UNPRINTED_RAKE = 0.3  # of the pot. Past that, a winner's line is more likely missing


@dataclass(frozen=True)
class Winnings:
    """The lists are by seat, and leave out chips that nobody matched."""

    invested: list[float]
    won: list[float]
    cashed_out: list[float | None]
    rake: float


def read_winnings(
    transcript: Transcript, posts: Posts, betting: Betting, cards: list[str], boards: list[str]
) -> Winnings:
    """Check what the room paid against what was bet, once the betting is over."""
    dead = [post.dead_blind + post.ante * posts.is_bb_ante for post in posts.by_seat]
    bets = [
        chips + post.ante * (not posts.is_bb_ante)
        for chips, post in zip(betting.put_in, posts.by_seat, strict=True)
    ]
    second, most = sorted(bets)[-2:]
    owner, unmatched = bets.index(most), most - second
    bets[owner] = second
    paid: dict[Verb, dict[int, float]] = {Verb.WIN: {}, Verb.CASH_OUT: {}, Verb.INSURANCE: {}}
    for line in transcript.lines:
        if (amounts := paid.get(line.verb)) is not None:
            seat = posts.names.index(line.name)
            amounts[seat] = amounts.get(seat, 0.0) + line.chips
    won = [paid[Verb.WIN].get(seat, 0.0) for seat in range(len(bets))]

    def due(put_in: Sequence[float], dead_money: float) -> list[float]:
        stakes = Stakes((0.0,) * len(bets), tuple(put_in), dead_money)
        return _due_at_showdown(stakes, {seat: cards[seat] for seat in betting.live}, boards)

    def main_pot_shares() -> list[float]:
        return due([0.0] * len(bets), dead_money=1)

    pot = sum(bets) + sum(dead) + transcript.added
    if paid[Verb.CASH_OUT]:
        # The room keeps the share of a player who cashed out, and may print no win for it.
        shares = due(bets, pot - sum(bets))
        raked = pot - (transcript.rake or 0.0)
        owed = [
            max(share * raked / pot - won[seat], 0.0) * (seat in paid[Verb.CASH_OUT])
            for seat, share in enumerate(shares)
        ]
        returned = unmatched * (transcript.wins_include_uncalled and owner in paid[Verb.WIN])
        _share_out(raked - sum(won) + returned, owed, won)
    rake = _take_rake(transcript, pot, won, owner, unmatched, main_pot_shares)
    if any(chips > transcript.slack and seat not in betting.live for seat, chips in enumerate(won)):
        raise InputError("A player who folded wins.")
    insured = {seat: won[seat] + chips for seat, chips in paid[Verb.INSURANCE].items()}
    taken = insured | paid[Verb.CASH_OUT]
    return Winnings(
        [round(bet + more, 2) for bet, more in zip(bets, dead, strict=True)],
        [round(chips, 2) + 0.0 for chips in won],  # adding 0.0 turns -0.0 into 0.0
        [round(taken[seat], 2) if seat in taken else None for seat in range(len(bets))],
        rake,
    )


def _take_rake(
    transcript: Transcript,
    pot: float,
    won: list[float],
    owner: int,
    unmatched: float,
    main_pot_shares: Callable[[], list[float]],
) -> float:
    """Return the rake, and correct `won` so that with the rake it adds up to the pot.

    A room's wins may include the chips that nobody matched, and may leave out the money that it
    added. The reading that counts is the first to leave the printed rake, or else a likely one.
    """
    slack, printed = transcript.slack, transcript.rake if transcript.event.is_cash else 0.0
    least, most = (0, _MOST_UNPRINTED_RAKE * pot) if printed is None else (printed, printed)
    for left_out in (0.0, transcript.added):
        for returned in (unmatched, 0.0) if transcript.wins_include_uncalled else (0.0, unmatched):
            rake = pot - left_out - sum(won) + returned
            if least - slack <= rake <= most + slack and won[owner] - returned >= -slack:
                won[owner] -= returned
                if left_out:
                    _share_out(left_out, main_pot_shares(), won)
                return abs(round(rake, 2)) if transcript.event.is_cash else 0.0
    raise InputError("Its winnings don't add up to its pot.")


def _due_at_showdown(stakes: Stakes, cards: dict[int, str], boards: list[str]) -> list[float]:
    """Return what each seat's cards win, as a mean over the boards. A mucked hand loses."""
    won = np.zeros(len(stakes.put_in))
    for board in boards:
        ranks = dict.fromkeys(cards, -1)
        if len(cards) > 1 and (shown := [seat for seat in cards if cards[seat]]):
            masks = np.array([mask_of(read_cards(cards[seat] + board)) for seat in shown])
            ranks |= zip(shown, rank_hands(masks).tolist(), strict=True)
        won += settle(stakes, ranks).won
    return [float(chips) / len(boards) for chips in won]


def _share_out(amount: float, weights: list[float], won: list[float]) -> None:
    """Add an amount to `won` in whole cents, in proportion to the weights."""
    for seat, weight in enumerate(weights):
        if weight > 0 and amount > CRUMB:
            share = round(amount * weight / sum(weights[seat:]), 2)
            won[seat], amount = won[seat] + share, amount - share
