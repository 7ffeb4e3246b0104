"""Grading hands without keeping them."""

from django.http import HttpRequest, HttpResponse

from apps.jobs.answers import api_answer
from apps.review.forms.api import ReviewForm
from apps.review.work import review_work
from apps.web.replies import api_view


@api_view
def review(request: HttpRequest) -> HttpResponse:
    return api_answer(request, ReviewForm.for_api(request), review_work)
