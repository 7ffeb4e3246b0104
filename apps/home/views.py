from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.home import presenters
from apps.home.forms import HomeForm, HomeRequest


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """It stores nothing and sets no cookie. A mangled link just gets the usual page."""
    asked = HomeForm(request.GET).read() or HomeRequest("BTN", 10, None)
    context = {
        "chart": presenters.chart(asked.seat, asked.depth, asked.hand),
        "question": presenters.question(),
        "verdict": asked.answered and presenters.verdict(asked.answered),
        "sample": presenters.sample_verdict(),
        "pictures": presenters.tool_pictures(),
    }
    return render(request, "home/home.html", context)
