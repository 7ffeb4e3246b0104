"""A turn in a real hand as the solver's game, and the link that opens it there."""

from dataclasses import dataclass, field

from apps.preflop.links import preflop_fields
from apps.web.links import link
from apps.web.payout_fields import BOUNTY_FIELDS, Read, read_payouts
from apps.web.tournaments import Note, prizes_text
from pokermath.amounts import Amount, AmountList, amount_text
from pokermath.analysis.reviewed import HandToReview
from pokermath.errors import InputError
from pokermath.histories.facts import Facts
from pokermath.histories.hand import Hand
from pokermath.histories.played import PlayedHand, table_of
from pokermath.histories.run import Run
from pokermath.histories.turns import Turn, turns_of
from pokermath.preflop.tree.rules import TREES, Rules
from pokermath.table.table import Table


@dataclass(frozen=True)
class Conditions:
    """What the API's fields say of every hand in a request. They come before the hands' own facts."""

    typed: Read = field(default_factory=dict)
    rules: Rules = TREES["full"]
    counts_folded_cards: bool = True
    future: int = 0

    @property
    def _has_stakes(self) -> bool:
        amounts = [self.typed.get(name) for name in ("prizes", *BOUNTY_FIELDS)]
        return any(
            each.values if isinstance(each, AmountList) else isinstance(each, Amount)
            for each in amounts
        )

    def currency_in(self, run: Run) -> str:
        return str(self.typed["prizes"].unit) if self._has_stakes else run.currency

    def table_at(self, run: Run, hand: Hand, note: Note) -> Table:
        if not self._has_stakes:
            return run.table_at(hand)
        table, (amounts, currency) = table_of(hand), run.bounties_on_seats(hand)
        is_foreign = self.currency_in(run) not in ("", currency)
        if amounts and is_foreign and not self.typed["bounties"].values:
            note("The bounties aren't in the prizes' currency, so they weren't used.")
            amounts = ()
        payouts = read_payouts(
            self.typed,
            AmountList(table.stacks, ("",) * len(table.stacks)),
            table.big_blind,
            note,
            known_bounties=AmountList(amounts, ("",) * len(amounts), currency),
            known_progressive=run.progressive if amounts or run.facts.progressive else 0.0,
        )
        return payouts.for_table(table)

    def asked(self, hand: Hand, table: Table) -> HandToReview:
        played = PlayedHand.of(hand, table=table)
        return HandToReview(played, self.rules, self.counts_folded_cards, self.future)


def turn_fields(turn: Turn, cards: str) -> dict[str, str]:
    """Return the fields that open a turn's game at that turn, with a verdict on it."""
    return {"line": "-".join(turn.line), "node": turn.path, "hand": cards, "cards": cards}


def waiting_bounties(run: Run, hand: Hand, table: Table) -> dict[str, str]:
    """Return the fields of any bounties that will count only once the player adds the prizes."""
    amounts, currency = run.bounties_on_seats(hand)
    if not amounts or table.prizes or table.bounties:
        return {}
    share = amount_text(run.progressive) if run.progressive else ""
    return {"bounties": prizes_text(amounts, currency or "$"), "progressive": share}


def result_fields(hand: Hand, seat: int) -> dict[str, str]:
    """Say how the hand ended for a seat. The fields hold positions and cards, and never a name."""
    seated = zip(hand.positions, hand.players, strict=True)
    shown = (
        f"{label}:{player.cards}"
        for other, (label, player) in enumerate(seated)
        if other != seat and player.cards and not player.has_folded
    )
    return {"net": f"{hand.net(seat):.12g}", "board": hand.board, "shown": ",".join(shown)}


def turn_link(run: Run, hand: Hand, asked: HandToReview, turn: Turn, currency: str) -> str:
    played = asked.played
    fields = preflop_fields(asked.game_at(turn), currency) | waiting_bounties(
        run, hand, played.table
    )
    fields |= turn_fields(turn, hand.players[played.hero].cards)
    return link("preflop", **fields, **result_fields(hand, played.hero))


def alone(hand: Hand, seat: int) -> tuple[Run, HandToReview]:
    """Take a hand by itself. That can't show the starting stack, so its bounties wait for the prizes."""
    run = Run.of([hand], Facts())
    return run, HandToReview(PlayedHand.of(hand, seat, run.raked(table_of(hand))))


def landing_link(hand: Hand, seat: int) -> str:
    """Link to the last of a seat's turns that the solver can pose, or raise InputError."""
    run, asked = alone(hand, seat)
    if not (turns := turns_of(asked.played)):
        raise InputError("That seat had no decision before the flop in this hand.")
    if not (posed := [turn for turn in turns if turn.line]):
        raise InputError(f"The solver can't pose this hand. {turns[0].reason}.")
    return turn_link(run, hand, asked, posed[-1], "")
