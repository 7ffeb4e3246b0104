"""Uploading hands, within the limits, and keeping them."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from apps.hands.models import StoredHand
from apps.players.models import Player
from apps.review.models import RealDecision
from tests.engine.hands import CHECKED_DOWN, read_one, stars_hand, zipped
from tests.site.reviewing import PASSWORD, THREE, grade_everything, graded, upload
from tests.site.test_links import says

pytestmark = pytest.mark.usefixtures("no_jobs", "dispatched")


def test_the_same_hand_counts_once_and_a_bad_one_loses_no_other(client):
    upload(client)
    archive = zipped(again=THREE, more=stars_hand(4)[:-90] + stars_hand(5), notes="shopping list")
    page = upload(client, archive.getvalue())
    for said in (
        "Added 1 hand.",
        "already had 3 hands",
        "Skipped 1 hand: It is cut off",
        "in “notes”",
    ):
        assert says(page, said)
    assert StoredHand.objects.count() == 4


def test_the_limits_refuse_before_anything_is_stored(client, settings, monkeypatch):
    settings.HANDS_PER_VISITOR = 2
    assert says(upload(client), "keeps 2 hands for a player")
    monkeypatch.setattr("apps.hands.forms.UploadForm.most_hands", 2)
    assert says(upload(client), "over 2 hands")
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("origin", "status"),
    [("http://testserver", 302), ("http://other.example", 403), ("null", 403), (None, 403)],
)
def test_hands_without_a_token_are_taken_only_from_this_sites_pages(origin, status):
    browser = Client(enforce_csrf_checks=True, headers={"Origin": origin} if origin else {})
    assert browser.post("/review/", {"text": THREE}).status_code == status
    assert StoredHand.objects.exists() == (status == 302)


def test_hands_are_private_and_move_into_an_account(client):
    path, stranger = graded(client), Client()
    upload(stranger, stars_hand(3) + stars_hand(4))
    for each in ("", "payouts/", "hands.csv"):
        assert stranger.get(path + each).status_code == 404
    stranger.post(f"{path}act/", {"action": "delete"})
    account = {"username": "elm", "password1": PASSWORD, "password2": PASSWORD}
    client.post("/accounts/sign-up/", account)
    stranger.post("/accounts/sign-in/", {"username": "elm", "password": PASSWORD})
    page = stranger.get(path)
    grade_everything()
    assert (page.context["report"].hand_count, RealDecision.objects.graded().count()) == (4, 4)
    client.post(f"{path}act/", {"action": "delete"})
    assert not StoredHand.objects.exists()


def test_an_import_that_is_cut_off_stores_nothing(client, monkeypatch):
    def killed(*_):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        patch.setattr("apps.hands.importing.add_summary", killed)
        upload(client, THREE + "PokerStars Tournament #7, x\n2 players\n")
    assert not StoredHand.objects.exists()
    assert says(upload(client), "Added 3 hands")


def test_a_newcomer_whose_reply_was_lost_still_finds_their_hands(client):
    client.get("/review/")
    upload(client)
    del client.cookies["visitor"]
    assert len(client.get("/review/").context["tournaments"]) == 1


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        (
            lambda: {"file": [SimpleUploadedFile("a", b"x") for _ in range(501)]},
            "at most 500 files",
        ),
        (lambda: {"text": "x" * (3 * 2**20 + 1)}, "over 3 MB of text. Send hand histories"),
        (lambda: {"file": SimpleUploadedFile("a", bytes(50 * 2**20 + 1))}, "That is 50.1 MB. Send"),
        (lambda: {"file": SimpleUploadedFile("a", bytes(55 * 2**20))}, "That is 55.1 MB. Send"),
    ],
)
def test_a_refusal_past_a_limit_names_that_limit(client, fields, said):
    reply = client.post("/api/v1/histories/", fields())
    assert said in str(reply.json()["errors"])


def test_a_stored_hand_has_every_street_and_can_be_read_again_from_its_own_text(client):
    graded(client, CHECKED_DOWN)
    stored, whole = StoredHand.objects.get(), read_one(CHECKED_DOWN)
    assert (stored.hand, stored.original_text) == (whole, CHECKED_DOWN.strip())
    assert [len(street) for street in stored.hand.streets] == [3, 2, 2, 2]
    StoredHand.objects.update(text=stored.text.replace("QhQs", ""))
    call_command("reread", stdout=(said := io.StringIO()))
    assert (StoredHand.objects.get().hand, said.getvalue()) == (whole, "Hands that changed: 1.\n")
    (hand,) = client.post("/api/v1/histories/", {"text": CHECKED_DOWN}).json()["hands"]
    assert hand["river"] == [[2, "check", 0], [3, "check", 0]]


def test_only_new_hands_need_room_so_a_full_store_can_still_be_completed(client, settings):
    settings.HANDS_PER_VISITOR = 3
    upload(client)
    StoredHand.objects.update(original=None)
    assert says(upload(client, THREE + stars_hand(4)), "You have 3, and these are 1 more")
    assert StoredHand.objects.filter(original=None).count() == 3
    assert says(upload(client), "Completed 3 hands")


def test_hands_uploaded_again_while_signed_out_complete_the_accounts_on_signing_in(client):
    fields = {"username": "river", "password1": PASSWORD, "password2": PASSWORD}
    client.post("/accounts/sign-up/", fields)
    graded(client)
    StoredHand.objects.update(original=None)
    before = list(RealDecision.objects.order_by("pk").values_list("pk", "cost"))
    upload(other := Client())
    other.post("/accounts/sign-in/", {"username": "river", "password": PASSWORD})
    grade_everything()
    assert "".join(each.original_text for each in StoredHand.objects.all()).count("Hand #") == 3
    assert list(RealDecision.objects.order_by("pk").values_list("pk", "cost")) == before


def test_a_hand_that_reads_differently_has_its_luck_worked_out_again(client):
    graded(client, CHECKED_DOWN)
    misread = StoredHand.objects.get().text.replace("QhQs", "")
    StoredHand.objects.update(text=misread, won=900, expected=100, luck=8)
    call_command("reread", stdout=io.StringIO())
    grade_everything()
    stored = StoredHand.objects.values_list("won", "expected", "luck").get()
    assert stored == pytest.approx((0, 2023.5, -20.235), abs=0.1)
