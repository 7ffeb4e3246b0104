"""What was pasted or uploaded: hands, and any summaries of their tournaments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from apps.review.requests import Setup
from pokermath.amounts.lists import MOST_PRIZES
from pokermath.errors import InputError
from pokermath.histories.files import MOST_FILES, MOST_HANDS, File, blocks_of, unpacked
from pokermath.histories.hand import Hand, Skipped
from pokermath.histories.reading import read_hands, skim
from pokermath.histories.rooms import ROOMS
from pokermath.histories.summaries import Summary
from pokermath.icm.lobby import typical_prizes
from pokermath.table.table import MOST_PLAYERS, MOST_SEATS
from pokermath.text import listed


@dataclass(frozen=True)
class Upload:
    files: Sequence[File]
    is_pasted: bool
    count: int  # of hands, whether or not they can be read
    summaries: dict[str, Summary]  # by tournament. Of several entries, the last is the surest
    unread: tuple[str, ...]  # the names of files that hold neither

    @classmethod
    def of(cls, files: Sequence[File], is_pasted: bool) -> "Upload":
        """Or raise InputError. Counting is far quicker than reading, so a refusal is too."""
        count, entries, unread = 0, 0, []
        summaries: dict[str, Summary] = {}
        for name, file in unpacked(files):
            is_read = False
            for found in skim(blocks_of(name, file)):
                is_read = is_read or bool(found)
                if isinstance(found, str):
                    count += 1
                else:
                    entries += 1
                    summaries |= {found.tournament: found} if found else {}
                if count > MOST_HANDS:
                    raise InputError(f"That is over {MOST_HANDS:,} hands. Send them in parts.")
                if entries > MOST_FILES:
                    raise InputError(f"That is over {MOST_FILES:,} summaries. Send them in parts.")
            if not is_read:
                unread.append(name)
        if not (count or summaries):
            rooms = listed([room.label for room in ROOMS.values()])
            raise InputError(
                f"No hand history was found. This site reads those of {rooms}, in English."
            )
        return cls(files, is_pasted, count, summaries, tuple(unread))

    def hands(self) -> Iterator[Hand | Skipped]:
        for name, file in unpacked(self.files):
            yield from read_hands(blocks_of(name, file))


def setup_from(summary: Summary, setup: Setup, last_hand: str) -> Setup:
    """With what the summary says. Where it lists no payouts and none were given, they are typical."""
    entrants = min(summary.entrants, MOST_PLAYERS)
    is_other_size = setup.entrants not in (0, entrants) or len(setup.prizes) > entrants
    are_another_days = bool(setup.source) and is_other_size
    setup = replace(setup, entrants=entrants, has_several_tables=False, source="the room's summary")
    if summary.prizes:
        setup = setup.paying(summary.prizes[:MOST_PRIZES], summary.currency)
    elif summary.buy_in and (setup.are_typical or are_another_days or not setup.prizes):
        prizes = typical_prizes(entrants, summary.buy_in)
        setup = replace(
            setup, prizes=prizes, currency=summary.currency, are_typical=True, buy_in=summary.buy_in
        )
    if entrants > MOST_SEATS and summary.place and last_hand not in dict(setup.left):
        setup = replace(
            setup, left=(*setup.left, (last_hand, min(max(summary.place, 2), entrants)))
        )
    return setup
