"""Reading histories, and reviewing every street of a nine-seat tournament of our own."""

import random
from collections.abc import Iterator
from functools import partial

from benchmarks.timing import Case
from pokermath.analysis.reviewed import HandToReview
from pokermath.analysis.reviewing import review_hand
from pokermath.histories.hand import Hand
from pokermath.histories.made_up import MadeUpHand, play
from pokermath.histories.played import PlayedHand
from pokermath.histories.reading import read_hands
from pokermath.histories.sample import by_feel, pokerstars_lines
from pokermath.progress import finish

_NAMES = [f"Player{seat}" for seat in range(1, 10)]


def nine_seats(hands: int) -> str:
    """Stacks are from 8 to 40 bb. The hero goes round the table."""
    chance, texts = random.Random(0), []
    for number in range(hands):
        stacks = [chance.randrange(1600, 8000) for _ in _NAMES]
        hand = play(MadeUpHand(_NAMES, stacks, 200, 25), by_feel, chance)
        texts += [*pokerstars_lines(hand, number + 1, list(range(1, 10)), _NAMES[number % 9]), "\n"]
    return "\n".join(texts)


def cases() -> Iterator[Case]:
    text = nine_seats(500)
    yield Case("Reading 500 nine-seat hands", lambda: list(read_hands(text)), seconds=0.25)
    yield Case("One pasted hand, first to act", partial(grade, nine_seats(1)), seconds=5, rounds=2)
    yield Case("100 hands", partial(grade, nine_seats(100)), seconds=96, rounds=1, warms_up=False)


def grade(text: str) -> None:
    for hand in read_hands(text):
        assert isinstance(hand, Hand)
        finish(review_hand(HandToReview(PlayedHand.of(hand))))
