"""Markdown that users write. It has no raw HTML, no images, and no links that would run a script."""

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


def from_markdown(text: str) -> SafeString:
    return mark_safe(str(_MARKDOWN.render(text)))
