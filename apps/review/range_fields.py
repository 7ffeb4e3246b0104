"""The fields of the replayer's link that each hold a seat's range after one of its moves."""

import re
from zlib import crc32

from apps.review.requests import step_of_move
from apps.review.words import move_label
from pokermath.histories.played import STREETS, Moment, PlayedHand

RANGE_FIELD = re.compile("range-([1-9][0-9]{0,2})")


def range_field(moment: Moment) -> str:
    return f"range-{step_of_move(moment.move, moment.street)}"


def unedited_mark(name: str, text: str) -> str:
    """Mark a range as the review's own. It is in its field to be edited, and isn't given until it is."""
    return f"{crc32(f'{name}={text}'.encode()):08x}"


def range_label(played: PlayedHand, moment: Moment) -> str:
    """Name a move's range, like `BTN's range for the bet on the turn`."""
    move = move_label(moment).split()[0].lower()
    when = f"on the {STREETS[moment.street]}" if moment.street else "before the flop"
    return f"{whose(played, moment.seat)} range for the {move} {when}"


def whose(played: PlayedHand, seat: int) -> str:
    return "Your" if seat == played.hero else f"{played.table.positions[seat]}'s"
