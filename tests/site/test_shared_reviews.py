"""A review that is shared by a link, and the comments on it."""

import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from apps.hands.models import StoredHand, Tournament
from apps.review.models import Comment, Share
from tests.engine.hands import RAISE_THEN_FOLD
from tests.site.reviewing import graded, upload


def signed_in(name):
    browser = Client()
    browser.force_login(User.objects.create(username=name))
    return browser


@pytest.fixture
def shared(client):
    """Return the link of the review, and that of one hand."""
    own, hand = graded(client), StoredHand.objects.first()
    StoredHand.objects.update(note="A private note")
    client.post(f"{own}act/", {"action": "share"})
    link = Share.objects.get().get_absolute_url()
    return link, f"{link}{hand.pk}/"


def test_a_reader_sees_no_name_note_or_control_and_every_link_stays_inside(shared):
    key = str(Tournament.objects.get().pk)
    for path in shared:
        text = Client().get(path).text
        assert not re.search(f"Elm|Hero|private note|with a note|{key}|Delete|Export", text)
    assert f'href="{shared[1]}?step=2"' in Client().get(shared[0]).text


def test_a_link_opens_no_other_tournaments_hand_and_none_once_it_is_taken_back(client, shared):
    own = Tournament.objects.get().get_absolute_url()
    upload(client, RAISE_THEN_FOLD)
    assert Client().get(f"{shared[0]}{StoredHand.objects.get(number='50').pk}/").status_code == 404
    Client().post(f"{own}act/", {"action": "unshare"})
    assert Share.objects.exists()
    client.post(f"{own}act/", {"action": "unshare"})
    client.post(f"{own}act/", {"action": "share"})
    assert [Client().get(path).status_code for path in shared] == [404, 404]
    assert (
        signed_in("late").post(f"{shared[1]}comment/", {"step": 2, "text": "Hi"}).status_code == 404
    )


def test_the_player_sees_every_comment_and_a_reader_only_their_own(client, shared):
    coach, other, hand = signed_in("coach"), signed_in("other"), shared[1]
    for _ in range(2):  # a double click
        coach.post(f"{hand}comment/", {"step": 2, "text": "Call <b>here"})
    comment = Comment.objects.get()
    own = comment.hand.get_absolute_url()
    said = "Call &lt;b&gt;here"
    assert (client.get(own).text.count(said), coach.get(hand).text.count(said)) == (2, 2)
    assert said in client.get(comment.hand.tournament.get_absolute_url()).text
    assert not any(said in each.get(path).text for each in (other, Client()) for path in shared)
    other.post(f"/review/comments/{comment.pk}/delete/")
    assert Comment.objects.exists()
    assert client.post(f"/review/comments/{comment.pk}/delete/").url == f"{own}?step=2"
    assert not Comment.objects.exists()


def test_a_refused_comment_is_kept_in_its_box(shared):
    page = Client().post(f"{shared[1]}comment/", {"step": 2, "text": "My thoughts"})
    assert (page.status_code, "My thoughts" in page.text, "signed out" in page.text) == (
        400,
        True,
        True,
    )
    assert (
        signed_in("coach").post(f"{shared[1]}comment/", {"step": "x", "text": "\0"}).status_code
        == 400
    )
