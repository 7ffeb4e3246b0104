"""A turn in a real hand as the solver's game, and the link that opens it there."""

from dataclasses import dataclass, field, replace

from apps.preflop.links import preflop_fields
from apps.web.links import link
from apps.web.payout_fields import BOUNTY_FIELDS, Read, read_payouts
from apps.web.tournaments import Note, prizes_text
from pokermath.amounts import Amount, AmountList, amount_text
from pokermath.errors import InputError
from pokermath.histories.facts import Facts
from pokermath.histories.hand import Hand
from pokermath.histories.run import Run
from pokermath.histories.turns import Turn, table_of
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.tree.rules import TREES, Rules
from pokermath.table.positions import positions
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

    def game_at(self, table: Table, turn: Turn) -> PreflopGame:
        rules = replace(self.rules, line=turn.line).simplified().before_the_last_action(table)
        return PreflopGame(table, rules, (), self.counts_folded_cards, self.future)


def game_in(run: Run, hand: Hand, turn: Turn) -> PreflopGame:
    return Conditions().game_at(run.table_at(hand), turn)


def turn_link(run: Run, hand: Hand, turn: Turn, game: PreflopGame, currency: str) -> str:
    """Return the solver's link to a turn. It holds positions and cards, and never a name."""
    seat, labels = hand.preflop[turn.move].seat, positions(len(hand.players))
    cards, fields = hand.players[seat].cards, preflop_fields(game, currency)
    bounty_pool, their_currency = run.bounties_on_seats(hand)
    if bounty_pool and not (game.table.prizes or game.table.bounties):
        # They count once the player adds the prizes.
        fields |= {
            "bounties": prizes_text(bounty_pool, their_currency or "$"),
            "progressive": amount_text(run.progressive) if run.progressive else "",
        }
    shown = (
        f"{label}:{player.cards}"
        for other, (label, player) in enumerate(zip(labels, hand.players, strict=True))
        if other != seat and player.cards and not player.has_folded
    )
    fields |= {"line": "-".join(turn.line), "node": turn.path}
    result = {"net": f"{hand.net(seat):.12g}", "board": hand.board, "shown": ",".join(shown)}
    return link("preflop", **fields, hand=cards, cards=cards, **result)


def landing_link(hand: Hand, turns: list[Turn]) -> str:
    """Link to the last of a seat's turns that the solver can pose, or raise InputError."""
    if not turns:
        raise InputError("That seat had no decision before the flop in this hand.")
    if not (posed := [turn for turn in turns if turn.line]):
        raise InputError(f"The solver can't pose this hand. {turns[0].reason}.")
    # One hand can't show the starting stack, so its bounties wait for the prizes.
    run = Run.of([hand], Facts())
    game = Conditions().game_at(run.raked(table_of(hand)), posed[-1])
    return turn_link(run, hand, posed[-1], game, "")
