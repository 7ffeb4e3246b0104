"""The list, the dialogs that save, and a saved thing's own address."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from apps.players.identity import find_player, make_player
from apps.players.quotas import hashed_address
from apps.saved.forms import NamedForm, SavedSpotForm, TitleForm
from apps.saved.models import LONGEST_TITLE, Saved
from apps.saved.opening import open_link
from apps.saved.saving import (
    IfInUse,
    NameInUseError,
    check_room,
    free_name,
    keep_late_answers,
    megabytes_saved,
    save,
)
from apps.web.links import link
from apps.web.views import error_reply
from apps.web.visits import is_live
from pokermath.errors import InputError

_A_PAGE = 40


def _own(request: HttpRequest) -> QuerySet[Saved]:
    return Saved.objects.filter(player=find_player(request) or 0).exclude(kind=Saved.Kind.STEP)


@never_cache
@require_safe
def saved_list(request: HttpRequest) -> HttpResponse:
    own, search = _own(request), request.GET.get("q", "").replace("\0", "")[:LONGEST_TITLE]
    found = own.defer("text").order_by("-created", "-pk")
    for word in search.split():
        found = found.filter(
            Q(title__icontains=word) | Q(note__icontains=word) | Q(kind=word.lower())
        )
    context: dict[str, Any] = {"search": search}
    if player_id := own.values_list("player", flat=True).first():
        context |= {
            "page": Paginator(found, _A_PAGE).get_page(request.GET.get("page")),
            "megabytes": max(megabytes_saved(player=player_id), 0.1),
            "most_megabytes": settings.SAVED_MB,
        }
    return render(request, "saved/list.html", context)


def dialog(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """Without scripts it is a page. htmx shows only replies that succeed."""
    is_refused = "form" in context and context["form"].errors and not is_live(request)
    layout = "saved/dialog.html" if is_live(request) else "saved/dialog_page.html"
    return render(
        request,
        template,
        {**context, "layout": layout},
        status=400 if is_refused else 200,
    )


@csrf_exempt  # it only shows a form, and so a tool's page needs no cookie
@require_POST
def ask_title(request: HttpRequest) -> HttpResponse:
    initial = {"link": request.POST.get("link", ""), "title": request.POST.get("title", "")}
    if copied := Saved.objects.filter(code=request.POST.get("copy", "").replace("\0", "")).first():
        initial = {"link": copied.text, "title": copied.title, "note": copied.note}
    initial["title"] = initial["title"][:LONGEST_TITLE]
    return dialog(request, "saved/spot.html", {"form": SavedSpotForm(initial=initial)})


@require_POST
def save_spot(request: HttpRequest) -> HttpResponse:
    form = SavedSpotForm(request.POST)
    if form.is_valid():
        try:
            page, asked = open_link(request, form.cleaned_data["link"])
            if page.status_code != 200:
                raise InputError("This set-up has a fault, so it can't be saved. Mend that first.")
            saved = save(_new(request, Saved.Kind.SPOT, form, form.cleaned_data["link"]), asked)
        except (InputError, Http404) as error:
            form.add_error(None, str(error) or "That page doesn't exist.")
        else:
            is_unsolved = not all(each.result for each in asked)
            address = request.build_absolute_uri(saved.get_absolute_url())
            context = {"saved": saved, "address": address, "is_unsolved": is_unsolved}
            return dialog(
                request, "saved/done.html", {**context, "typed_title": form.cleaned_data["title"]}
            )
    return dialog(request, "saved/spot.html", {"form": form})


def _new(request: HttpRequest, kind: str, form: TitleForm, text: str) -> Saved:
    title, note = form.cleaned_data["title"], form.cleaned_data["note"]
    player, address = make_player(request), hashed_address(request)
    return Saved(player=player, kind=kind, title=title, note=note, text=text, address=address)


@csrf_exempt  # as above
@require_POST
def choose_named(request: HttpRequest, kind: str) -> HttpResponse:
    return _named_dialog(request, kind, {})


@require_POST
def save_named(request: HttpRequest, kind: str) -> HttpResponse:
    form = NamedForm(request.POST, kind)
    if form.is_valid():
        new = _new(request, kind, form, form.text)
        if_in_use: IfInUse = "number" if "copy" in request.POST else "ask"
        if request.POST.get("replace") == new.title:  # the name that was asked about, and no other
            if_in_use = "replace"
        try:
            return _named_dialog(request, kind, {"saved": save(new, if_in_use=if_in_use)})
        except NameInUseError as error:
            return _named_dialog(request, kind, {"form": form, "in_use": error.other})
        except InputError as error:
            form.add_error(None, str(error))
    return _named_dialog(request, kind, {"form": form})


def _named_dialog(request: HttpRequest, kind: str, context: dict[str, Any]) -> HttpResponse:
    choices = _own(request).filter(kind=kind).order_by("title")
    return dialog(request, "saved/named.html", {"kind": kind, "choices": choices, **context})


@never_cache
@require_safe
def open_saved(request: HttpRequest, code: str) -> HttpResponse:
    if not (saved := Saved.objects.filter(code=code.lower()).first()):
        cause = "This link is mistyped, or whoever saved it has deleted it."
        return error_reply(
            request, 404, "Nothing is saved here", cause, ("Your own", link("saved"))
        )
    if saved.kind == Saved.Kind.SPOT:
        response, asked = open_link(request, saved.text, saved)
        keep_late_answers(saved, asked)
    else:
        response = render(request, "saved/named_page.html", {"saved": saved})
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


@never_cache
def edit(request: HttpRequest, code: str) -> HttpResponse:
    if not (saved := _own(request).filter(code=code).first()):
        if "delete" not in request.POST:  # or it is the second half of a double click
            messages.error(request, "That is deleted, or isn't yours. Are you signed in?")
        return redirect("saved")
    if "delete" in request.POST:
        saved.delete()
        messages.success(request, f"“{saved.title}” is deleted, and its link no longer opens.")
        return redirect("saved")
    form = TitleForm(request.POST or None, initial={"title": saved.title, "note": saved.note})
    if form.is_valid():
        saved.title, saved.note = form.cleaned_data["title"], form.cleaned_data["note"]
        try:
            if saved.kind != Saved.Kind.SPOT and free_name(saved) != saved.title:
                raise InputError("You have another of that name.", "title")
            with transaction.atomic():
                saved.save(update_fields=["title", "note"])
                if len(saved.note) > len(form.initial["note"]):
                    check_room(saved)
            return redirect("saved")
        except InputError as error:
            form.add_error(error.field or "note", str(error))
    return dialog(request, "saved/edit.html", {"form": form, "saved": saved})
