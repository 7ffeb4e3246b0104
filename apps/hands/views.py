"""Reading hands without keeping them."""

from django.http import HttpRequest, HttpResponse

from apps.hands.forms import HistoriesForm
from apps.hands.replies import histories_json
from apps.web.replies import api_reply, api_view


@api_view
def histories(request: HttpRequest) -> HttpResponse:
    return api_reply(HistoriesForm.for_api(request), histories_json)
