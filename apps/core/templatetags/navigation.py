from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from apps.core.links import link

register = template.Library()
register.simple_tag(link)


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, page: str, label: str, exact: bool = False) -> SafeString:
    """Marked as current on its page and, unless `exact`, on those under it."""
    address, here = reverse(page), getattr(context.get("request"), "path", "")
    is_current = here == address or (here.startswith(address) and not exact)
    current = "page" if is_current else "false"
    return format_html('<a href="{}" aria-current="{}">{}</a>', address, current, label)


@register.filter
def against(player: str, opponent: str) -> list[str]:
    """Two players, for a link to the equity calculator."""
    return [player, opponent]
