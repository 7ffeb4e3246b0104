from collections.abc import Mapping, Sequence
from urllib.parse import quote, urlencode

from django.urls import reverse

Fields = Mapping[str, str | int | Sequence[str]]


def query_string(fields: Fields) -> str:
    """Readable, and without empty fields. A space is %20, so that it can't be taken for a plus."""
    given = {name: value for name, value in fields.items() if value != ""}
    return urlencode(given, doseq=True, safe=",:@/", quote_via=quote)


def link(page: str, **fields: str | int | Sequence[str]) -> str:
    """The address of a named page, with its inputs filled in."""
    return f"{reverse(page)}?{query_string(fields)}".rstrip("?")
