from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from apps.core.links import Address
from apps.core.replies import api_view, tool_page, tool_view
from apps.jobs.answers import api_answer, page_answer
from apps.postflop.forms import PostflopForm, StudySpotForm
from apps.postflop.presenters.report import PostflopReport
from apps.postflop.presenters.study_spots import lesson_page, study_report
from apps.postflop.work import postflop_work
from pokermath.postflop.study import STUDY_SPOTS

# Opening a link starts a solve only if it is this short. A longer one shows its cost first.
_UNASKED_SECONDS = 10


@tool_view
def postflop(request: HttpRequest) -> HttpResponse:
    form = PostflopForm.for_page(request)
    context: dict[str, object] = {}
    if asked := form.read():
        work = postflop_work(asked)
        answer = page_answer(request, work, form.link, ask_first=work.seconds > _UNASKED_SECONDS)
        context = {"asked": asked, "answer": answer}
        if answer.result:
            context["report"] = PostflopReport(asked.game, answer.result, asked.shown, form.address)
    return tool_page(request, "postflop/postflop.html", form, context)


@api_view
def postflop_api(request: HttpRequest) -> HttpResponse:
    return api_answer(request, PostflopForm.for_api(request), postflop_work)


@require_safe
def study_spots(request: HttpRequest) -> HttpResponse:
    return render(request, "postflop/study_spots.html", {"spots": STUDY_SPOTS.values()})


@require_safe
def study_spot(request: HttpRequest, slug: str) -> HttpResponse:
    if not (spot := STUDY_SPOTS.get(slug)):
        raise Http404
    form = StudySpotForm.for_api(request)
    context = {**lesson_page(spot), "form": form}
    if shown := form.read():
        context["report"] = study_report(spot, shown, Address(request.path, form.typed()))
    return render(request, "postflop/study_spot.html", context, status=400 if form.errors else 200)
