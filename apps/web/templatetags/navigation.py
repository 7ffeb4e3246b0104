from collections.abc import Iterable
from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from apps.web.forms import ToolForm
from apps.web.links import Address, Fields, Preset, link, path_of

register = template.Library()
register.simple_tag(link)

_CURRENT = ' aria-current="true"'
_STYLESHEETS = (
    "site shell controls pictures study home pushfold icm trainer postflop reports review "
    "replayer stats saved lessons"
)


@register.simple_tag
@cache
def stylesheets() -> SafeString:
    sheets = ((static(f"css/{name}.css"),) for name in _STYLESHEETS.split())
    return format_html_join("", '<link rel="stylesheet" href="{}">', sheets)


@register.simple_tag
def presets(choices: Iterable[Preset], label: str) -> SafeString:
    buttons = "".join(
        f"<button {each.as_button}{_CURRENT * each.is_current}>{escape(each.label)}</button>"
        for each in choices
    )
    return mark_safe(
        f'<div class="tabs presets" role="group" aria-label="{escape(label)}">{buttons}</div>'
    )


@register.simple_tag
def hidden_fields(address: Address, but: str) -> SafeString:
    """For a small form that changes one field of the link."""
    fields = ((name, text) for name, text in address.fields.items() if name != but and text)
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields)


@register.simple_tag(takes_context=True)
def nav_link(
    context: template.Context,
    page: str,
    label: str,
    also: str = "",
    unless: str = "",
    takes: str = "",
) -> SafeString:
    """Current on its page and those named in `also`, and under them, but for those in `unless`.

    `takes` names the inputs that it carries over from a sister page.
    """
    request, form = context.get("request"), context.get("form")
    here = getattr(context.get("visit", request), "path", "")
    is_current = here.startswith(_paths(f"{page} {also}")) and not here.startswith(_paths(unless))
    carried: Fields = {}
    if takes:
        typed = form.carried if isinstance(form, ToolForm) else getattr(request, "GET", {})
        carried = Address(here, typed).lists(*takes.split())
    return format_html(
        '<a href="{}"{}{}>{}</a>',
        Address(path_of(page), carried).link,
        mark_safe(' aria-current="page"' * is_current),
        " data-follows-hand" * ("hand" in takes.split()),
        label,
    )


def _paths(pages: str) -> tuple[str, ...]:
    return tuple(map(path_of, pages.split()))


@register.filter
def against(player: str, opponent: str) -> list[str]:
    """Two players, for a link to the equity calculator."""
    return [player, opponent]
