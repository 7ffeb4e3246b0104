"""The action strip: a card for each turn, with what could be done there and what was."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from django.utils.safestring import SafeString, mark_safe

from apps.web.links import Preset


@dataclass(frozen=True)
class Option:
    """One action of a decision."""

    word: str  # in a sentence: `raise to 2 bb`
    label: str  # on a button: `Raise 2`
    look: str  # the CSS class of its colour
    opens: Preset | None = None  # the decision that follows it


@dataclass(frozen=True)
class Mark:
    """The verdict on a real action."""

    text: str  # like `?? 9.1 bb`
    name: str  # like `blunder`, which is its CSS class too


@dataclass(frozen=True)
class StripCard:
    position: str
    stack: str
    opens: Preset
    options: Sequence[Option]
    taken: int | None = None  # for a turn before the one shown
    is_shown: bool = False
    waiting: str = "to act"  # said of the turn shown
    mark: Mark | None = None


def draw_strip(turns: Sequence[StripCard]) -> SafeString:
    label = "The action. The left and right arrows move along it"
    cards = "".join(_draw_turn(turn, number) for number, turn in enumerate(turns, 1))
    return mark_safe(f'<ol class="strip" aria-label="{label}">{cards}</ol>')


def _draw_turn(turn: StripCard, number: int) -> str:
    state = ' aria-current="step"' if turn.is_shown else ' class="ahead"' * (turn.taken is None)
    options = "".join(_draw_option(turn, place) for place in range(len(turn.options)))
    return (
        f'<li{state}><a class="seat-name" id="turn-{number}" {turn.opens.attributes}>'
        f"<b>{escape(turn.position)}</b> {escape(turn.stack)}</a>"
        f"{options}{f'<i>{turn.waiting}</i>' * bool(turn.is_shown and turn.waiting)}"
        f"{_draw_mark(turn.mark) if turn.mark else ''}</li>"
    )


def _draw_mark(mark: Mark) -> str:
    return (
        f'<em class="{mark.name}"><span class="unseen">{mark.name} </span>{escape(mark.text)}</em>'
    )


def _draw_option(turn: StripCard, place: int) -> str:
    option = turn.options[place]
    label, look = escape(option.label), f' class="taken {option.look}"' * (place == turn.taken)
    if not option.opens:
        return f"<span{look}>{label}</span>"
    name = f"{escape(turn.position)}: {label}"
    return f'<a {option.opens.attributes} aria-label="{name}"{look}>{label}</a>'
