"""What the editors and status lines need to know about a field's contents."""

import json
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from typing import Any, cast

import numpy as np
from django import template
from django.forms import BoundField
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from apps.ui.editors import editors_link
from apps.ui.grid import fill_step
from apps.web.fields import CardsField, RangeField, StacksField, TextField
from apps.web.figures import amount, cash, with_unit
from apps.web.forms import ToolForm
from apps.web.links import Preset
from pokermath.amounts.columns import Column
from pokermath.amounts.single import unmistakable_text
from pokermath.cards.deck import Cards, cards_text, read_cards
from pokermath.errors import InputError
from pokermath.ranges import Range
from pokermath.table.positions import positions
from pokermath.table.table import FEWEST_SEATS, MOST_SEATS
from pokermath.text import is_blank

register = template.Library()
register.filter(cards_text)
register.simple_tag(editors_link)

_LONGEST_CARD_LIST = 1000
_MOST_ROWS = 30


@dataclass(frozen=True)
class Contents:
    cards: Cards = ()
    range: Range | None = None


@register.simple_tag
def status(field: BoundField, swap: bool = False) -> SafeString:
    """The line under a field: what was read from it, for the player and for the scripts."""
    held, rows, own = _contents(field), _rows_json(field), cast(TextField, field.field)
    attributes = {
        "id": f"{field.auto_id}-status",
        "class": "status",
        "hx-swap-oob": "true" if swap else None,
        "data-cards": cards_text(held.cards) or None,
        "data-rows": rows or None,
        "data-steps": "-".join(own.steps) or None,
        "data-fills": _fill_steps(held.range) if held.range else None,
        "data-share": f"{held.range.share:f}" if held.range else None,
    }
    is_silent = not (held.cards or held.range or field.errors or own.notes or own.caption)
    if is_silent and not isinstance(own, StacksField):  # as most are, which saves a template
        said = ""
    else:
        said = render_to_string("web/status.html", {"field": field, "held": held})
    written = "".join(
        f' {name}="{escape(text)}"' for name, text in attributes.items() if text is not None
    )
    return mark_safe(f"<div{written}>{said}</div>")


def _contents(field: BoundField) -> Contents:
    """Cards count even when they aren't yet a whole hand or board, so that a picker shows them."""
    text = field.value() or ""
    if isinstance(field.field, RangeField):
        if held := field.field.blank if is_blank(text) else field.field.range:
            return Contents(held.hand, held)
    elif not isinstance(field.field, CardsField):
        return Contents()
    with suppress(InputError):
        return Contents(read_cards(text[:_LONGEST_CARD_LIST]))
    return Contents()


def _fill_steps(held: Range) -> str:
    """The empty cells at the end are left out, which for an empty range is nearly all of them."""
    weights = np.trim_zeros(held.class_weights, "b").tolist()
    return ",".join(str(fill_step(weight)) for weight in weights) or "0"


def _rows_json(field: BoundField) -> str:
    """A short list's names and amounts, for its rows."""
    if not isinstance(field.field, StacksField):
        return ""
    held = field.field.blank if is_blank(field.value() or "") else field.field.amounts
    if not held or len(held.values) > _MOST_ROWS:
        return ""
    before, after = (held.unit, "") if held.unit in ("", "$", "£", "€") else ("", f" {held.unit}")
    texts = (f"{before}{unmistakable_text(value)}{after}" for value in held.values)
    names = ("" if name == f"Seat {seat}" else name for seat, name in enumerate(held.names, 1))
    return json.dumps(list(zip(names, texts, strict=True)))


@register.filter
def list_summary(field: BoundField) -> str:
    """How many amounts were read, and their total."""
    if not (isinstance(field.field, StacksField) and (held := field.field.amounts)):
        return ""
    count, figure = len(held.values), amount if held.unit in ("", "bb", "%", "chips") else cash
    total = with_unit(figure(sum(held.values)), held.unit)
    if field.name == "bounties" and count == 1:
        return f"{total} on each seat"
    return f"{count:,} {field.field.counts}{'s' * (count != 1)}, {total} in all"


@register.filter
def column_choices(field: BoundField) -> list[tuple[Column, Preset]]:
    """A pasted table's columns, each with the button that chooses it."""
    if not (isinstance(field.field, StacksField) and field.field.columns):
        return []
    address, name = cast(ToolForm[Any], field.form).address, f"{field.name}_column"
    return [(each, address.preset("", **{name: str(each.number)})) for each in field.field.columns]


@register.filter
def chosen(field: BoundField) -> Any:
    return getattr(field.form, "cleaned_data", {}).get(field.name, field.initial)


@register.simple_tag
def position_labels() -> str:
    """For rows of stacks, by their number. The largest is for a full table with no small blind."""
    return ",".join(" ".join(positions(seats)) for seats in range(FEWEST_SEATS, MOST_SEATS + 2))
