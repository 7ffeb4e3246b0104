"""The sample tournament's reviews, which ship so that it opens at once."""

from functools import cache
from zipfile import ZipFile

from pokermath.analysis.reviewed import KIND, HandToReview
from pokermath.histories.hand import Hand
from pokermath.histories.played import PlayedHand
from pokermath.histories.reading import read_hands
from pokermath.histories.sample import sample_text
from pokermath.shipped import DATA_FOLDER
from pokermath.storing import canonical, key_of

TABLE_PATH = DATA_FOLDER / "sample_reviews.zip"


@cache
def sample_hands() -> list[tuple[Hand, HandToReview]]:
    hands = (each for each in read_hands(sample_text()) if isinstance(each, Hand))
    return [(hand, HandToReview(PlayedHand.of(hand))) for hand in hands]


def key_for(asked: HandToReview) -> str:
    return key_of(KIND, canonical(asked))


def shipped(key: str) -> bytes | None:
    """Return the packed review of the hand with this key, if it ships."""
    return _shipped_reviews().get(key)


@cache
def _shipped_reviews() -> dict[str, bytes]:
    with ZipFile(TABLE_PATH) as file:
        return {key: file.read(key) for key in file.namelist()}
