"""What was pasted or uploaded: hands, and any summaries of their tournaments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pokermath.errors import InputError
from pokermath.histories.facts import Facts
from pokermath.histories.files import MOST_FILES, File, text_of, unpacked
from pokermath.histories.hand import Hand, Skipped
from pokermath.histories.reading import SUMMARY, Piece, hands_in, pieces_of, summaries_in
from pokermath.histories.rooms import ROOMS
from pokermath.text import listed

MOST_READ, MOST_STORED = 20_000, 200_000  # hands in one request: to the API, and to be kept


@dataclass(frozen=True)
class Upload:
    files: Sequence[File]
    is_pasted: bool
    count: int  # of hands, whether or not they can be read
    summaries: dict[tuple[str, str], Facts]  # by the room and the tournament's number
    unread: tuple[str, ...]  # the names of files that hold neither
    hero: str = ""  # a screen name, for hands that name no hero or show everyone's cards

    @classmethod
    def of(cls, files: Sequence[File], is_pasted: bool, hero: str, most: int) -> "Upload":
        """Or raise InputError. Counting is far quicker than reading, so a refusal is too."""
        count, unread = 0, []
        summaries: list[Piece] = []
        for name, file in unpacked(files):
            before, own = count, []
            for piece in pieces_of(text_of(name, file)):
                if piece.room == SUMMARY:
                    own.append(piece)
                elif (count := count + 1) > most:
                    raise InputError(f"That is over {most:,} hands. Send them in parts.")
                if len(summaries) + len(own) > MOST_FILES:
                    raise InputError(f"That is over {MOST_FILES:,} summaries. Send them in parts.")
            summaries += own
            if count == before and not summaries_in(own):
                unread.append(name)
        if not ((facts := summaries_in(summaries)) or count):
            rooms = listed([room.label for room in ROOMS.values()])
            raise InputError(
                f"No hand history was found in a layout that this site knows. It reads {rooms}, "
                "in English."
            )
        return cls(files, is_pasted, count, facts, tuple(unread), hero)

    def pieces(self) -> Iterator[Piece]:
        for name, file in unpacked(self.files):
            yield from pieces_of(text_of(name, file))

    def hands(self) -> Iterator[Hand | Skipped]:
        for hand in hands_in(self.pieces()):
            yield hand.played_by(self.hero) if isinstance(hand, Hand) else hand
