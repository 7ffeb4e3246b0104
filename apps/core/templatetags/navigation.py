from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from apps.core.links import link

register = template.Library()
register.simple_tag(link)


@register.simple_tag(takes_context=True)
def nav_link(
    context: template.Context,
    page: str,
    label: str,
    also: str = "",
    exact: bool = False,
    takes: str = "",
) -> SafeString:
    """Current on its page, on those named in `also` and, unless `exact`, on pages under them.

    `takes` names the inputs that it carries over from a sister page.
    """
    here = getattr(context.get("request"), "path", "")
    addresses = tuple(reverse(name) for name in (page, *also.split()))
    current = "page" if here in addresses or (here.startswith(addresses) and not exact) else "false"
    html = '<a href="{}" aria-current="{}" data-takes="{}">{}</a>'
    return format_html(html, addresses[0], current, takes, label)


@register.filter
def against(player: str, opponent: str) -> list[str]:
    """Two players, for a link to the equity calculator."""
    return [player, opponent]
