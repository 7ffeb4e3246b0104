"""The worked examples, and the guide."""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from apps.core.links import query_string
from apps.icm.forms import IcmForm
from apps.icm.models import Example
from apps.icm.report import Report


@require_safe
def examples(request: HttpRequest) -> HttpResponse:
    shown = [example for example in Example.objects.published() if example.report]
    return render(request, "icm/examples.html", {"examples": shown})


@require_safe
def example(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Example, slug=slug)
    if not found.report or not (found.published or _is_editor(request)):
        raise Http404
    context = {"example": found, "report": found.report, "form": found.report.form}
    return render(request, "icm/example.html", context)


def _is_editor(request: HttpRequest) -> bool:
    return any(request.user.has_perm(f"icm.{may}_example") for may in ("view", "change"))


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    form = IcmForm(QueryDict(query_string(IcmForm.example)))
    form.full_clean()
    report = Report(form)
    return render(request, "icm/guide.html", {"report": report, "call": form.call, "form": form})
