"""Reading and grading hands without keeping them."""

from django.http import HttpRequest, HttpResponse

from apps.core.replies import api_view, json_reply, refusal
from apps.jobs.answers import api_answer
from apps.review.forms import HistoriesForm, ReviewForm
from apps.review.presenters.replies import histories_json
from apps.review.work import review_work


@api_view
def histories(request: HttpRequest) -> HttpResponse:
    form = HistoriesForm.for_api(request)
    if not (read := form.read()):
        return refusal(form.api_errors())
    return json_reply(histories_json(read), form.notes)


@api_view
def review(request: HttpRequest) -> HttpResponse:
    return api_answer(request, ReviewForm.for_api(request), review_work)
