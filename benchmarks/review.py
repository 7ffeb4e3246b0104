"""Reading histories, and reviewing every street of a nine-seat tournament of our own."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import islice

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


def nine_seats(hands: int, seed: int | str = 0) -> str:
    """Stacks are from 8 to 40 bb. The hero goes round the table."""
    chance, texts = random.Random(seed), []
    for number in range(hands):
        stacks = [chance.randrange(1600, 8000) for _ in _NAMES]
        hand = play(MadeUpHand(_NAMES, stacks, 200, 25), by_feel, chance)
        texts += [*pokerstars_lines(hand, number + 1, list(range(1, 10)), _NAMES[number % 9]), "\n"]
    return "\n".join(texts)


def cases() -> Iterator[Case]:
    text = nine_seats(500)
    yield Case("Reading 500 nine-seat hands", lambda: list(read_hands(text)), seconds=0.25)
    to_the_river = (
        hand.text for hand in read_hands(text) if isinstance(hand, Hand) and _is_long(hand)
    )
    for number, hand in enumerate(islice(to_the_river, 5), 1):
        yield Case(f"Pasted hand {number}, to the river", partial(grade, hand), seconds=5, rounds=1)
    yield Case("100 hands", partial(grade, nine_seats(100)), seconds=96, rounds=1, warms_up=False)


def _is_long(hand: Hand) -> bool:
    """Whether the hero has a heads-up decision on every street after the flop."""
    return {each.street for each in PlayedHand.of(hand).later_choices if each.players == 2} == {
        1,
        2,
        3,
    }


def grade(text: str) -> None:
    for hand in read_hands(text):
        assert isinstance(hand, Hand)
        finish(review_hand(HandToReview(PlayedHand.of(hand))))
