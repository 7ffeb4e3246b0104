"""A turn in a real hand as the solver's game, and the link that opens it there."""

from dataclasses import astuple, dataclass, field, replace
from itertools import takewhile

from apps.core.at_stake import AtStake, Read
from apps.core.links import link
from apps.core.tournaments import Note, prizes_text
from apps.pushfold.links import preflop_fields
from pokermath.amounts import Amount, AmountList, amount_text
from pokermath.errors import InputError
from pokermath.histories.hand import Hand
from pokermath.histories.turns import Turn, table_of
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.lines import START
from pokermath.preflop.rules import TREES, Rules
from pokermath.table.positions import positions
from pokermath.table.table import Table

NO_AMOUNTS = AmountList((), ())
# Rooms print a bounty only in a progressive knockout, where half is the rule.
USUAL_PROGRESSIVE = 0.5
_SOLVED_IN_FULL = 4  # seats


@dataclass(frozen=True)
class Conditions:
    """What a history doesn't say."""

    tournament: Read = field(default_factory=lambda: {"prizes": NO_AMOUNTS})
    rules: Rules = TREES["full"]
    counts_folded_cards: bool = True
    future: int = 0

    @property
    def currency(self) -> str:
        return str(self.tournament["prizes"].unit)

    def table_at(self, hand: Hand, note: Note) -> Table:
        table, read = table_of(hand), dict(self.tournament)
        printed = printed_bounties(hand)
        if printed.values and not read.get("bounties", NO_AMOUNTS).values:
            if are_bounties_in(self.currency, hand):
                progressive = read.get("progressive") or Amount(USUAL_PROGRESSIVE)
                read |= {"bounties": printed, "progressive": progressive}
            else:
                note("The printed bounties aren't in the prizes' currency, so they weren't used.")
        stacks = AmountList(table.stacks, ("",) * len(table.stacks))
        at_stake = AtStake.read(read, stacks, table.big_blind, note)
        posts = table.small_blind, table.big_blind, table.ante, table.bb_ante
        heads = astuple(at_stake.heads) if at_stake.heads else ()
        return Table(table.stacks, *posts, at_stake.prizes, at_stake.field, *heads)

    def game_at(self, table: Table, turn: Turn) -> PreflopGame:
        folds = len(list(takewhile("f".__eq__, turn.line[:-1])))
        early_folds = folds if len(table.stacks) > _SOLVED_IN_FULL else 0
        rules = replace(self.rules, line=turn.line, early_folds=early_folds).simplified()
        return PreflopGame(table, rules, (), self.counts_folded_cards, self.future)


def are_bounties_in(currency: str, hand: Hand) -> bool:
    """Prizes that name no currency are taken to be in that of the printed bounties."""
    return currency in ("", hand.event.currency)


def printed_bounties(hand: Hand) -> AmountList:
    amounts = tuple(player.bounty or 0.0 for player in hand.players)
    return (
        AmountList(amounts, ("",) * len(amounts), hand.event.currency)
        if any(amounts)
        else NO_AMOUNTS
    )


def turn_link(hand: Hand, turn: Turn, game: PreflopGame, currency: str = "") -> str:
    """It holds positions and cards, and never a name."""
    seat, labels = hand.preflop[turn.move].seat, positions(len(hand.players))
    cards, fields = hand.players[seat].cards, preflop_fields(game, currency)
    if (
        not (game.table.prizes or game.table.bounties)
        and (printed := printed_bounties(hand)).values
    ):
        # They count once the player adds the prizes.
        fields |= {
            "bounties": prizes_text(printed.values, printed.unit),
            "progressive": amount_text(USUAL_PROGRESSIVE),
        }
    shown = (
        f"{label}:{player.cards}"
        for other, (label, player) in enumerate(zip(labels, hand.players, strict=True))
        if other != seat and player.cards and not player.has_folded
    )
    fields |= {"line": "-".join(turn.line), "node": "-".join(turn.line[:-1]) or START}
    result = {"net": f"{hand.net(seat):.12g}", "board": hand.board, "shown": ",".join(shown)}
    return link("preflop", **fields, hand=cards, cards=cards, **result)


def landing_link(hand: Hand, turns: list[Turn], conditions: Conditions = Conditions()) -> str:
    """To the last of a seat's turns that the solver can pose; or raise InputError, saying why not."""
    if not turns:
        raise InputError("That seat had no decision before the flop in this hand.")
    if not (posed := [turn for turn in turns if turn.line]):
        raise InputError(f"The solver can't pose this hand. {turns[0].reason}.")
    game = conditions.game_at(conditions.table_at(hand, lambda _: None), posed[-1])
    return turn_link(hand, posed[-1], game, conditions.currency)
