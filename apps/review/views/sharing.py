"""A review that its player has shared by a link, and comments on its decisions."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from apps.hands.models import StoredHand
from apps.players.identity import find_player, make_player
from apps.players.sessions import has_changed_hands
from apps.review.forms.replayer import CommentForm, StoredHandForm
from apps.review.models import Comment, Share
from apps.review.presenters.stored_hand import StoredHandPage
from apps.review.views.guards import may_be_unshared
from apps.review.views.replayer import replayer_page
from apps.review.views.tournaments import tournament_page
from apps.web.visits import Visit

_MOST_COMMENTS = 500  # on one tournament


def _share(code: str) -> Share:
    return get_object_or_404(Share.objects.select_related("tournament"), code=code.lower())


@never_cache
@require_safe
@may_be_unshared
def tournament(request: HttpRequest, code: str) -> HttpResponse:
    share = _share(code)
    return tournament_page(request, share.tournament, share)


@csrf_exempt  # as with any tool, a POST here can do no more than a link
@require_http_methods(["GET", "HEAD", "POST"])
@may_be_unshared
def hand(request: HttpRequest, code: str, hand_id: int) -> HttpResponse:
    share = _share(code)
    stored = get_object_or_404(share.tournament.hands, pk=hand_id)
    return _hand_page(Visit.of(request), share, stored, CommentForm())


def _hand_page(
    visit: Visit, share: Share, stored: StoredHand, comment: CommentForm
) -> HttpResponse:
    """A reader sees only their own comments, since the link may have gone to several."""
    own = stored.comments.filter(author=find_player(visit.request) or 0)
    page = StoredHandPage(stored, share.get_absolute_url(), own)
    form = StoredHandForm(visit.fields, stored, share.tournament.run(), page.path)
    return replayer_page(visit, form, {"stored": page, "shared": share, "comment": comment})


@require_POST
@may_be_unshared
def comment(request: HttpRequest, code: str, hand_id: int) -> HttpResponse:
    share, form = _share(code), CommentForm(request.POST)
    stored = get_object_or_404(share.tournament.hands, pk=hand_id)
    path = request.path.removesuffix("comment/")
    if has_changed_hands(request) or not request.user.is_authenticated:
        form.add_error("text", "You are signed out. Copy your comment, sign in, and send it again.")
    elif Comment.objects.filter(hand__tournament=share.tournament).count() >= _MOST_COMMENTS:
        form.add_error("text", f"This review has {_MOST_COMMENTS} comments, which is the most.")
    if not form.is_valid():
        shown = f"step={form.cleaned_data.get('step', '')}"
        page = _hand_page(Visit(request, path, shown, QueryDict(shown)), share, stored, form)
        page.status_code = 400
        return page
    same = {"hand": stored, "author": make_player(request), **form.cleaned_data}
    if not Comment.objects.filter(**same).exists():  # or it is the second half of a double click
        Comment.objects.create(**same)
    return redirect(f"{path}?step={form.cleaned_data['step']}#comments")


@require_POST
def delete_comment(request: HttpRequest, comment_id: int) -> HttpResponse:
    """Its author can delete it, and so can the player whose hand it is on."""
    player = find_player(request) or 0
    same = Comment.objects.filter(pk=comment_id)
    if found := same.filter(hand__tournament__player=player).first():
        back = found.hand.get_absolute_url()
    elif found := same.filter(author=player).first():
        # The present link is no business of someone who held an earlier one.
        share = Share.objects.filter(
            tournament=found.hand.tournament_id, code=request.POST.get("code", "").replace("\0", "")
        ).first()
        back = f"{share.get_absolute_url()}{found.hand_id}/" if share else ""
    else:
        messages.error(request, "That comment is deleted already, or isn't yours.")
        return redirect("review")
    found.delete()
    return redirect(f"{back}?step={found.step}" if back else "review")
