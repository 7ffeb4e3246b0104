"""What was pasted or uploaded: hands, and any summaries of their tournaments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from apps.review.requests import Setup
from pokermath.amounts.lists import MOST_PRIZES
from pokermath.errors import InputError
from pokermath.histories.files import MOST_HANDS, File, blocks_of, unpacked
from pokermath.histories.hand import Hand, Skipped
from pokermath.histories.reading import count_hands, read_hands
from pokermath.histories.rooms import ROOMS
from pokermath.histories.summaries import Summary, read_summary
from pokermath.icm.lobby import typical_prizes
from pokermath.table.table import MOST_PLAYERS, MOST_SEATS
from pokermath.text import listed

_SUMMARY_BLOCKS = 8


@dataclass(frozen=True)
class Upload:
    files: Sequence[File]
    is_pasted: bool
    count: int  # of hands, whether or not they can be read
    summaries: tuple[Summary, ...]
    unread: tuple[str, ...]  # the names of files that hold neither

    @classmethod
    def of(cls, files: Sequence[File], is_pasted: bool) -> "Upload":
        """Or raise InputError. Counting is far quicker than reading, so a refusal is too."""
        count, summaries, unread = 0, [], []
        for name, file in unpacked(files):
            blocks = blocks_of(name, file)
            start = [block for _, block in zip(range(_SUMMARY_BLOCKS), blocks, strict=False)]
            found = count_hands(chain(start, blocks), MOST_HANDS + 1 - count)
            if (count := count + found) > MOST_HANDS:
                raise InputError(f"That is over {MOST_HANDS:,} hands. Send them in parts.")
            if not found and (summary := read_summary("".join(start))):
                summaries.append(summary)
            elif not found:
                unread.append(name)
        if not (count or summaries):
            rooms = listed([room.label for room in ROOMS.values()])
            raise InputError(
                f"No hand history was found. This site reads those of {rooms}, in English."
            )
        return cls(files, is_pasted, count, tuple(summaries), tuple(unread))

    def hands(self) -> Iterator[Hand | Skipped]:
        for name, file in unpacked(self.files):
            yield from read_hands(blocks_of(name, file))


def setup_from(summary: Summary, setup: Setup, last_hand: str) -> Setup:
    """With what the summary says. Where it lists no payouts and none were given, they are typical."""
    entrants = min(summary.entrants, MOST_PLAYERS)
    setup = replace(setup, entrants=entrants, source="the room's summary")
    if summary.prizes:
        setup = replace(
            setup, prizes=summary.prizes[:MOST_PRIZES], currency=summary.currency, are_typical=False
        )
    elif summary.buy_in and (setup.are_typical or not setup.prizes):
        prizes = typical_prizes(entrants, summary.buy_in)
        setup = replace(setup, prizes=prizes, currency=summary.currency, are_typical=True)
    if entrants > MOST_SEATS and summary.place and last_hand not in dict(setup.left):
        setup = replace(
            setup, left=(*setup.left, (last_hand, min(max(summary.place, 2), entrants)))
        )
    return setup
