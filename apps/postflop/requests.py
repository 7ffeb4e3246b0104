"""What the postflop pages can be asked, and a game as the fields that ask for it."""

from collections.abc import Mapping
from dataclasses import dataclass

from pokermath.amounts import amount_text
from pokermath.cards.deck import cards_text, read_board
from pokermath.postflop.game import STREETS, PostflopGame, read_sizes, sizes_text
from pokermath.postflop.solver import Estimate
from pokermath.ranges import read_range

USUAL_ACCURACY = 0.005
PLAYER_KEYS = ("oop", "ip")
COLOURS = {"strategy": "Strategy", "equity": "Equity", "ev": "EV", "eqr": "EQR"}


@dataclass(frozen=True)
class NodeRequest:
    """What a page shows of a solution."""

    path: str  # the actions so far, like x-18
    player: int | None  # whose range; none for whoever is to act
    colour: str  # one of COLOURS


@dataclass(frozen=True)
class PostflopRequest:
    game: PostflopGame
    accuracy: float  # the exploitability to reach, in pots
    estimate: Estimate  # made to check the limits
    shown: NodeRequest
    is_dealt_on: bool  # its ranges are those that reached its last card in another solve


def game_fields(game: PostflopGame, first_street: int | None = None) -> dict[str, str]:
    """For a link, and canonical. Sizes for streets before `first_street` are left out."""
    first_street = game.first_street if first_street is None else first_street
    # The river's sizes serve any street that has none of its own.
    usual = game.bets[-1]
    own = {
        f"{STREETS[street]}_bets": sizes_text(game.bets[street])
        for street in range(first_street, len(STREETS))
        if game.bets[street] != usual
    }
    return {
        "oop": game.ranges[0].text,
        "ip": game.ranges[1].text,
        "b": cards_text(game.board),
        "pot": str(game.pot),
        "stack": str(game.stack),
        "bets": sizes_text(usual),
        **own,
        "raises": sizes_text(game.raises),
        "add_allin": amount_text(game.add_allin),
        "force_allin": amount_text(game.force_allin),
    }


def game_from_fields(fields: Mapping[str, str]) -> PostflopGame:
    """The reverse of `game_fields`."""
    flop, turn, river = (
        read_sizes(fields.get(f"{street}_bets") or fields["bets"])[0] for street in STREETS
    )
    return PostflopGame(
        ranges=(read_range(fields["oop"]).range, read_range(fields["ip"]).range),
        board=read_board(fields["b"]),
        pot=int(fields["pot"]),
        stack=int(fields["stack"]),
        bets=(flop, turn, river),
        raises=read_sizes(fields["raises"], raises=True)[0],
        add_allin=float(fields["add_allin"]),
        force_allin=float(fields["force_allin"]),
    )
