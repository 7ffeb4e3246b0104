"""One module for each room's layout."""

from pokermath.histories.printed import Room
from pokermath.histories.rooms import (
    coinpoker,
    eight_eight_eight,
    ggpoker,
    ignition,
    ipoker,
    open_hand_history,
    partypoker,
    pokerstars,
    winamax,
    wpn,
)

_MODULES = (
    *(pokerstars, ggpoker, winamax, eight_eight_eight, partypoker, wpn, ignition, ipoker),
    *(coinpoker, open_hand_history),
)
ROOMS: dict[str, Room] = {module.ROOM.name: module.ROOM for module in _MODULES}
