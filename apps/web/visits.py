"""What a tool's page is asked to show, whether by its own address or by a saved spot's."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl

from django.http import HttpRequest, QueryDict

from apps.web.links import PRESET

# A page that was opened by a saved link sends this, so that it keeps to the answer that was saved.
AS_SAVED = "as_saved"


@dataclass(frozen=True)
class Visit:
    """A tool reads its inputs from here, and uses the request only to learn who is asking."""

    request: HttpRequest
    path: str  # of the tool
    query: str  # as the link has it, still encoded
    fields: QueryDict
    is_live: bool = False  # htmx wants only the answer
    may_start_jobs: bool = True
    wants_saved_answer: bool = False  # even if an earlier model gave it
    saved: Any = None  # the saved spot whose title and note the page shows
    asked: list[Any] = field(default_factory=list)  # `page_answer` notes each calculation here

    @classmethod
    def of(cls, request: HttpRequest) -> "Visit":
        fields = fields_of(request)
        for changes in fields.pop(PRESET, ())[-1:]:
            for name, text in parse_qsl(changes, keep_blank_values=True):
                fields[name] = text
        return cls(
            request,
            request.path,
            request.META.get("QUERY_STRING", ""),
            fields,
            is_live=is_live(request),
            wants_saved_answer=AS_SAVED in fields,
        )

    @property
    def target(self) -> str:
        """Return the ID of the element that htmx will replace, if any."""
        return self.request.headers.get("HX-Target", "")


def is_live(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def fields_of(request: HttpRequest) -> QueryDict:
    """Return the query's fields and the body's. A field that is in both is the body's."""
    query = request.GET.copy()
    for name, values in request.POST.lists():
        query.setlist(name, values)
    return query
