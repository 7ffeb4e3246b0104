"""The replayer, for a hand that is all in its link and for a stored one."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from apps.hands.counting import set_star
from apps.hands.models import StoredHand
from apps.jobs.answers import page_answer
from apps.players.identity import find_player
from apps.players.sessions import ask_to_sign_in, has_changed_hands
from apps.review.forms.replayer import HandForm, NoteForm, StepForm, StoredHandForm
from apps.review.hand_work import hand_work
from apps.review.presenters.replayer import Replayer
from apps.review.presenters.stored_hand import StoredHandPage
from apps.review.range_fields import RANGE_FIELD
from apps.review.views.guards import may_be_deleted
from apps.web.links import query_string
from apps.web.replies import tool_page, tool_view
from apps.web.visits import Visit


@tool_view
def hand(visit: Visit) -> HttpResponse:
    return replayer_page(visit, HandForm.for_page(visit), {})


@csrf_exempt  # as with any tool, a POST here can do no more than a link
@require_http_methods(["GET", "HEAD", "POST"])
@may_be_deleted
def stored_hand(request: HttpRequest, tournament_id: UUID, hand_id: int) -> HttpResponse:
    return _stored_page(Visit.of(request), _own_hand(request, tournament_id, hand_id))


def _stored_page(visit: Visit, stored: StoredHand, note: NoteForm | None = None) -> HttpResponse:
    page = StoredHandPage(stored, stored.tournament.get_absolute_url(), stored.comments.all())
    form = StoredHandForm(visit.fields, stored, stored.tournament.run(), page.path)
    note = note or NoteForm(initial={"note": stored.note})
    return replayer_page(visit, form, {"stored": page, "note": note})


def replayer_page(visit: Visit, form: StepForm, context: dict[str, Any]) -> HttpResponse:
    if asked := form.read():
        answer = page_answer(visit, hand_work(asked.asked), form.link, eager=True)
        review = None if answer.job else answer.result
        context |= {"answer": answer, "replayer": Replayer(asked, review, form.address)}
    return tool_page(visit, "review/hand.html", form, context)


@require_POST
@may_be_deleted
def mark(request: HttpRequest, tournament_id: UUID, hand_id: int) -> HttpResponse:
    """Star a hand, or save its note. Each button says what it wants, so a double click is harmless.

    Starring also saves a note that has been edited. Both go back to the step that was shown.
    """
    if has_changed_hands(request):
        return ask_to_sign_in(request, "nothing was saved", request.path.removesuffix("mark/"))
    stored, note = _own_hand(request, tournament_id, hand_id), NoteForm(request.POST)
    same = StoredHand.objects.filter(pk=stored.pk)
    names = "step", "unedited", *filter(RANGE_FIELD.fullmatch, request.POST)
    shown = query_string({name: request.POST.get(name, "") for name in names})
    if not note.is_valid():
        page = _stored_page(Visit(request, request.path, shown, QueryDict(shown)), stored, note)
        page.status_code = 400
        return page
    if "star" in request.POST:
        set_star(stored, request.POST["star"] == "yes")
    if "note" in request.POST and ("star" not in request.POST or note.has_changed()):
        same.update(note=note.cleaned_data["note"])
        messages.success(request, "The note is saved.")
    return redirect(f"{stored.get_absolute_url()}?{shown}".rstrip("?"))


def _own_hand(request: HttpRequest, tournament_id: UUID, hand_id: int) -> StoredHand:
    own = StoredHand.objects.filter(tournament__player=find_player(request) or 0)
    return get_object_or_404(own.select_related("tournament"), tournament=tournament_id, pk=hand_id)
