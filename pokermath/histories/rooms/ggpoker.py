import re

from pokermath.histories.printed import CHIPS, TIME, Room, begin, read_level, read_time
from pokermath.histories.rooms.pokerstars import PATTERNS
from pokermath.histories.transcript import Transcript


def read(text: str) -> Transcript:
    header = text.partition("\n")[0][:400]
    # A name may hold a game's name too, so the game is what comes just before the level.
    title = header.rpartition(" - Level")[0].partition(", ")[2].strip()
    parts = re.fullmatch(r"(.*?) ((?:6\+ )?Hold'em No Limit)", title) or re.fullmatch(
        r"(.*) ((?:Hold'em|Omaha|PLO|Short ?Deck).*)", title
    )
    name, game = parts.groups() if parts else ("", title or header)
    transcript = begin("ggpoker", re.search(r"Tournament #(\d+)", header), name, game)
    transcript.played = read_time(TIME, header)
    read_level(transcript, rf"Level ?\d+ ?\({CHIPS}/{CHIPS}(?:\({CHIPS}\))?\)", header)
    return PATTERNS.fill(transcript, text)


# Other rooms' names end in "Poker" too, but their hands' numbers have no letters.
_OPENING = r"(?:Poker Hand #(?=[A-Z])|(?<![A-Za-z])(?<![A-Za-z] )Poker Hand #)([A-Z]{0,4}\d+)"
ROOM = Room("ggpoker", "GGPoker", _OPENING, read)
