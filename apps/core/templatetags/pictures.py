"""Cards, grids and bars."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from apps.core.grid import draw_grid, draw_split
from pokermath.cards import RANKS, SUITS
from pokermath.ranges import Range

register = template.Library()
register.simple_tag(draw_grid, name="grid")
register.simple_tag(draw_split, name="split_bar")

_SUITS = (("♣", "clubs"), ("♦", "diamonds"), ("♥", "hearts"), ("♠", "spades"))
# Spades first and aces first, as the pickers lay them out.
DECK_ROWS = [[4 * rank + suit for rank in range(12, -1, -1)] for suit in range(3, -1, -1)]


@register.filter
def suit(card: int) -> str:
    return SUITS[card % 4]


@register.filter
def card_label(card: int) -> str:
    rank = RANKS[card // 4]
    name = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}.get(rank, rank)
    return f"{name} of {_SUITS[card % 4][1]}"


@register.filter
def face(card: int) -> str:
    # The selector keeps phones from drawing the suit as an emoji.
    return f"{RANKS[card // 4]}{_SUITS[card % 4][0]}\ufe0e"


@register.simple_tag
def cards(held: Iterable[int]) -> SafeString:
    faces = format_html_join(
        "",
        '<span class="card suit-{}" role="img" aria-label="{}">{}<i>{}</i></span>',
        ((SUITS[card % 4], card_label(card), face(card)[0], face(card)[1:]) for card in held),
    )
    return format_html('<span class="cards">{}</span>', faces)


@register.simple_tag
def range_text(text: str, most: int = 200) -> SafeString:
    """Lines break between entries, never inside one."""
    entries = text.split(",")
    shown = format_html_join(mark_safe(",<wbr>"), "<span>{}</span>", zip(entries[:most]))
    return format_html('<code class="range">{}{}</code>', shown, ",…" if entries[most:] else "")


@register.simple_tag
def bar(solid: float, faint: float = 0.0, mark: float | None = None) -> SafeString:
    """A bar filled up to `solid` and faintly on to `faint`. Its figures stand beside it."""
    line = ""
    if mark is not None:
        line = format_html('<line x1="{0}" x2="{0}" y2="100%"/>', f"{min(max(mark, 0), 1):.2%}")
    return format_html(
        '<svg class="bar" aria-hidden="true"><rect class="faint" width="{}" height="100%"/>'
        '<rect width="{}" height="100%"/>{}</svg>',
        f"{faint:.2%}",
        f"{solid:.2%}",
        line,
    )


@register.simple_tag
def thumbnail(held: Range) -> SafeString:
    """A range's shape at a glance."""
    squares = "".join(
        f"M{index % 13} {index // 13 + 1}h1v-{weight:.2g}h-1z"
        for index, weight in enumerate(held.class_weights.tolist())
        if weight >= 0.01
    )
    svg = '<svg class="thumbnail" viewBox="0 0 13 13" aria-hidden="true"><path d="{}"/></svg>'
    return format_html(svg, squares)
