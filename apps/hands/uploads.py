"""What was pasted or uploaded: hands, and any summaries of their tournaments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pokermath.errors import InputError
from pokermath.histories.facts import Facts
from pokermath.histories.files import MOST_FILES, MOST_HANDS, File, text_of, unpacked
from pokermath.histories.hand import Hand, Skipped
from pokermath.histories.reading import read_hands, skim
from pokermath.histories.rooms import ROOMS
from pokermath.histories.summaries import after_summary
from pokermath.text import listed


@dataclass(frozen=True)
class Upload:
    files: Sequence[File]
    is_pasted: bool
    count: int  # of hands, whether or not they can be read
    summaries: dict[tuple[str, str], Facts]  # by the room and the tournament's number
    unread: tuple[str, ...]  # the names of files that hold neither
    hero: str = ""  # a screen name, for hands that name no hero or show everyone's cards

    @classmethod
    def of(cls, files: Sequence[File], is_pasted: bool, hero: str = "") -> "Upload":
        """Or raise InputError. Counting is far quicker than reading, so a refusal is too."""
        count, entries, unread = 0, 0, []
        summaries: dict[tuple[str, str], Facts] = {}
        for name, file in unpacked(files):
            is_read = False
            for found in skim(text_of(name, file)):
                is_read = is_read or bool(found)
                if isinstance(found, str):
                    count += 1
                else:
                    entries += 1
                    if found:
                        key = found.room, found.tournament
                        summaries[key] = after_summary(summaries.get(key, Facts()), found.facts)
                if count > MOST_HANDS:
                    raise InputError(f"That is over {MOST_HANDS:,} hands. Send them in parts.")
                if entries > MOST_FILES:
                    raise InputError(f"That is over {MOST_FILES:,} summaries. Send them in parts.")
            if not is_read:
                unread.append(name)
        if not (count or summaries):
            rooms = listed([room.label for room in ROOMS.values()])
            raise InputError(
                f"No hand history was found in a layout that this site knows. It reads {rooms}, "
                "in English."
            )
        return cls(files, is_pasted, count, summaries, tuple(unread), hero)

    def hands(self) -> Iterator[Hand | Skipped]:
        for name, file in unpacked(self.files):
            for hand in read_hands(text_of(name, file)):
                yield hand.played_by(self.hero) if isinstance(hand, Hand) else hand
