"""Reading hands without keeping them."""

from django.http import HttpRequest, HttpResponse

from apps.hands.forms import HistoriesForm
from apps.hands.replies import histories_json
from apps.web.replies import api_view, json_reply, refusal


@api_view
def histories(request: HttpRequest) -> HttpResponse:
    form = HistoriesForm.for_api(request)
    if not (read := form.read()):
        return refusal(form.api_errors())
    return json_reply(histories_json(read), form.notes)
