from dataclasses import dataclass, field
from functools import cached_property
from math import comb

import numpy as np

from pokermath.cards.combos import unblocked
from pokermath.cards.deck import BOARD_SIZE, CARD_NAMES, Cards, check_board_size, mask_of
from pokermath.equity.feasibility import clashing_seats
from pokermath.errors import InputError
from pokermath.kernels.arrays import Floats, frozen
from pokermath.ranges import Range
from pokermath.text import listed, quote

FEWEST_PLAYERS = 2
MOST_PLAYERS = 10


def check_player_count(count: int) -> None:
    if not FEWEST_PLAYERS <= count <= MOST_PLAYERS:
        raise InputError(
            f"A hand takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {count}.", "players"
        )


@dataclass(frozen=True)
class PlayerWords:
    """How a refusal speaks of a player, in the middle of a sentence."""

    name: str  # "player 2", "you"
    whose: str  # "player 2's", "your"
    has: str = "has"


@dataclass(frozen=True)
class Matchup:
    """Hands and ranges that go to showdown. Making one that can't be dealt raises InputError."""

    players: tuple[Range, ...]
    board: Cards = ()
    dead: Cards = ()
    words: tuple[PlayerWords, ...] = field(default=(), compare=False)  # else they go by number

    def __post_init__(self) -> None:
        check_player_count(len(self.players))
        check_board_size(self.board)
        self._check_known_cards()
        self._check_ranges()

    @cached_property
    def known_mask(self) -> int:
        """The cards that are the same in every deal: the board, dead cards and single hands."""
        hands = (card for player in self.players for card in player.hand)
        return mask_of((*self.board, *self.dead, *hands))

    @cached_property
    def weights(self) -> Floats:
        """[player, combo], without the combos that known cards rule out."""
        free = unblocked(self.known_mask)
        return frozen(np.array([p.weights if p.hand else p.weights * free for p in self.players]))

    @cached_property
    def combo_counts(self) -> list[int]:
        return [int(np.count_nonzero(row)) for row in self.weights != 0]

    @cached_property
    def ranges_left(self) -> list[Range]:
        """Each player's, without the combos that known cards rule out."""
        return [Range(weights) for weights in self.weights]

    @cached_property
    def range_seats(self) -> list[int]:
        """The players whose cards aren't known, narrowest range first."""
        seats = [seat for seat, player in enumerate(self.players) if not player.hand]
        return sorted(seats, key=self.combo_counts.__getitem__)

    @property
    def cards_to_come(self) -> int:
        return BOARD_SIZE - len(self.board)

    @property
    def stub_size(self) -> int:
        """The cards left to deal the board from, once every player has two."""
        return 52 - len(self.board) - len(self.dead) - 2 * len(self.players)

    @property
    def runouts(self) -> int:
        """The ways to finish the board, for any one pairing of the players' hands."""
        return comb(self.stub_size, self.cards_to_come)

    def _check_known_cards(self) -> None:
        places: list[tuple[Cards, str, str, int | None]] = [
            (player.hand, f"in {self._words_for(seat).whose} hand", "players", seat)
            for seat, player in enumerate(self.players, 1)
        ]
        places += [(self.board, "on the board", "board", None), (self.dead, "dead", "dead", None)]
        seen: dict[int, str] = {}
        for cards, place, argument, seat in places:
            for card in cards:
                if card not in range(52):
                    raise InputError(f"Cards are numbered from 0 to 51, not {card}.", argument)
                if card in seen:
                    message = f"{CARD_NAMES[card]} can't be both {seen[card]} and {place}."
                    raise InputError(message, argument, seat, code="card_used_twice")
                seen[card] = place
        if self.stub_size < self.cards_to_come:
            most = len(self.dead) + self.stub_size - self.cards_to_come
            raise InputError(
                f"{len(self.dead)} dead cards leave too few to deal. With {len(self.players)} "
                f"players, at most {most} can be dead.",
                "dead",
            )

    def _check_ranges(self) -> None:
        for seat, player in enumerate(self.players, 1):
            words = self._words_for(seat)
            if not player.distinct_combos:
                message = f"{words.whose} range has no hands in it."
                raise InputError(_as_sentence(message), "players", seat, code="empty_range")
            if not self.combo_counts[seat - 1]:
                message = (
                    f"{words.name} {words.has} no hands left: every combo of {quote(player.text)} "
                    "needs a card that is on the board, dead or in another hand."
                )
                raise InputError(_as_sentence(message), "players", seat, code="no_hands_left")
        if clash := [seat + 1 for seat in clashing_seats(self.weights, self.range_seats)]:
            raise InputError(
                f"No deal is possible: {self._names_of(clash)} can't "
                f"{'both' if len(clash) == 2 else 'all'} get a hand from their ranges without "
                "sharing a card.",
                "players",
                clash[-1],
                code="no_deal",
            )

    def _words_for(self, seat: int) -> PlayerWords:
        if self.words:
            return self.words[seat - 1]
        return PlayerWords(f"player {seat}", f"player {seat}'s")

    def _names_of(self, seats: list[int]) -> str:
        if self.words:
            return listed([self._words_for(seat).name for seat in seats])
        return f"players {listed([str(seat) for seat in seats])}"


def _as_sentence(text: str) -> str:
    return text[0].upper() + text[1:]
