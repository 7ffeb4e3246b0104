"""The sample tournament's costliest hand, which the home page and the empty replayer show."""

from functools import cache

from apps.review.hand_work import HAND
from apps.review.links import pasted_hand_link
from pokermath.analysis.samples import key_for, sample_hands, shipped
from pokermath.analysis.verdicts import Verdict, verdicts_on
from pokermath.histories.hand import Hand


@cache
def costliest_sample() -> tuple[Hand, list[Verdict]]:
    """Choose from the hands that were played after the flop, with no range that had to be assumed."""
    reviewed = []
    for hand, asked in sample_hands():
        if asked.played.later_choices:
            review = HAND.unpack(shipped(key_for(asked)))
            assert review
            if not any(move.assumed for move in review.moves.values()):
                reviewed.append((hand, verdicts_on(asked, review)))
    return max(reviewed, key=lambda each: max(verdict.cost for verdict in each[1]))


def sample_link() -> str:
    hand, _ = costliest_sample()
    return pasted_hand_link(hand, hand.hero or 0)
