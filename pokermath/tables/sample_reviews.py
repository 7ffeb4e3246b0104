"""Builds sample_reviews.zip, in under a minute."""

from zipfile import ZipFile, ZipInfo

from pokermath.analysis.reviewing import review_hand
from pokermath.analysis.samples import TABLE_PATH, key_for, sample_hands
from pokermath.progress import finish
from pokermath.storing import pack


def rebuild() -> None:
    packed = {key_for(asked): pack(finish(review_hand(asked))) for _, asked in sample_hands()}
    with ZipFile(TABLE_PATH, "w") as file:
        for key, review in packed.items():
            file.writestr(ZipInfo(key), review)
