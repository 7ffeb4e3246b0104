import io
from dataclasses import replace
from urllib.parse import urlencode

import pytest
from django.core.cache import cache
from django.test import Client

from apps.jobs.kinds import KINDS
from apps.jobs.models import Job, KeptResult
from apps.jobs.runner import run_job
from apps.operations.backups.restoring import restore_backup
from apps.operations.backups.writing import write_backup
from apps.operations.pruning import prune
from apps.postflop.work import POSTFLOP
from apps.saved.models import Saved
from tests.site.test_postflop import TURN
from tests.site.training import LIVE

SOLVE = f"/postflop/?{urlencode(TURN)}&node=x"
ICM = "/icm/?stacks=50,30,20&prizes=70,30"


def save(client, link=ICM, title="A spot", note="", status=200):
    page = client.post("/saved/spot/", {"link": link, "title": title, "note": note})
    assert page.status_code == status
    return page.context["saved"] if status == 200 else page


@pytest.fixture
def only_jobs(monkeypatch, dispatched):
    monkeypatch.setattr("apps.jobs.answers.QUICK_SECONDS", 0)
    monkeypatch.setattr("apps.jobs.answers._TRIVIAL_SECONDS", 0)
    return dispatched


@pytest.fixture
def solved(client, only_jobs, settings):
    """A saved solve, of which nothing else is left."""
    client.get(SOLVE)
    run_job(only_jobs.pop())
    saved = save(client, SOLVE)
    settings.JOB_KEPT_HOURS = 0
    prune()
    cache.clear()
    assert not Job.objects.exists()
    return saved


@pytest.mark.parametrize(
    "link",
    [
        ICM,
        "/icm/deal/",
        "/equity/?p=AA&p=KK",
        "/spot/",
        "/pushfold/?stack=12",
        "/pushfold/nash/",
        "/pushfold/charts/?players=6&stack=10",
        "/preflop/",
        "/postflop/spots/polarised-river/?node=100",
        "/postflop/report/",
        "/trainer/?stack=8",
    ],
)
def test_anybody_opens_any_tools_saved_spot_and_no_crawler_indexes_it(client, link):
    assert 'form="save"' in client.get(link).text
    page = Client().get(save(client, link, note="Look at <b>this</b>").get_absolute_url())
    assert page.context["form"].link == client.get(link).context["form"].link
    assert "Look at &lt;b&gt;this&lt;/b&gt;" in page.text
    assert page.headers["X-Robots-Tag"] == "noindex, nofollow"
    assert "visitor" not in page.cookies


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ("https://example.com/icm/", "one of this site"),
        ("icm/", "one of this site"),
        ("/trainer/history/delete/", "one of this site"),
        ("/icm/?stacks=many", "has a fault"),
        ("/postflop/spots/nowhere/", "exist"),
        ("", "no spot to save"),
    ],
)
def test_only_a_working_tool_link_is_saved(client, link, said):
    page = save(client, link, note="Kept as typed", status=400)
    assert said in page.text
    assert "Kept as typed" in page.text


def test_a_double_click_saves_once(client):
    assert save(client) == save(client)


def test_saving_a_spot_again_never_loses_a_note(client):
    first = save(client, note="First thoughts")
    second = save(client, note="Second thoughts")
    assert (save(client, note="Second thoughts"), save(client)) == (second, first)
    assert dict(Saved.objects.values_list("title", "note")) == {
        "A spot": "First thoughts",
        "A spot (2)": "Second thoughts",
    }


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("spot", {"link": ICM}), ("range", {"text": "AA"}), ("payouts", {"text": "70;30"})],
)
def test_a_second_copy_leaves_the_note_on_the_first(client, kind, fields):
    copy = {"title": "Theirs", "note": "Their note", "copy": "", **fields}
    client.post(f"/saved/{kind}/", copy)
    client.post(f"/saved/edit/{Saved.objects.get().code}/", {"title": "Theirs", "note": "My note"})
    for _ in range(2):
        assert "Theirs (2)" in client.post(f"/saved/{kind}/", copy).text
    assert sorted(Saved.objects.values_list("note", flat=True)) == ["My note", "Their note"]


def test_a_name_in_use_is_replaced_only_when_the_player_says_so(client):
    client.post("/saved/range/", {"title": "Open", "text": "AA", "note": "From the button"})
    for fields in ({}, {"replace": "Another name"}):
        page = client.post("/saved/range/", {"title": "Open", "text": "KK", **fields})
        assert "You already have “Open”" in page.text
        assert Saved.objects.get().text == "AA"
    client.post("/saved/range/", {"title": "Open", "text": "KK", "replace": "Open"})
    assert list(Saved.objects.values_list("text", "note")) == [("KK", "From the button")]


def test_a_saved_solve_opens_at_once_until_it_is_deleted(client, solved, only_jobs):
    assert Client().get(solved.get_absolute_url()).context["report"].point.path == "x"
    assert not only_jobs
    client.post(f"/saved/edit/{solved.code}/", {"delete": ""})
    prune()
    assert client.get(solved.get_absolute_url()).status_code == 404
    assert not KeptResult.objects.exists()


def test_a_spot_saved_before_its_solve_keeps_that_later(client, only_jobs):
    saved = save(client, SOLVE)
    assert not only_jobs
    client.get(saved.get_absolute_url())
    run_job(only_jobs.pop())
    client.get(saved.get_absolute_url())
    assert KeptResult.objects.get().key == saved.solves.get().key


def test_after_an_upgrade_it_opens_at_once_and_says_so(client, solved, only_jobs, monkeypatch):
    monkeypatch.setitem(KINDS, "postflop", POSTFLOP)
    monkeypatch.setattr(
        "apps.postflop.work.POSTFLOP", replace(POSTFLOP, version=POSTFLOP.version + 1)
    )
    fields = {**TURN, "node": "x-100", "as_saved": "yes"}
    for page in (
        client.get(solved.get_absolute_url()),
        client.post("/postflop/", fields, headers=LIVE),
    ):
        assert "may answer differently" in page.text
        assert page.context["report"].ranges
    assert not only_jobs
    client.post("/postflop/", {**fields, "calculate": ""}, headers=LIVE)
    run_job(only_jobs.pop())
    assert "may answer differently" not in client.post("/postflop/", fields, headers=LIVE).text
    assert "saved under an earlier model" in client.get(solved.get_absolute_url()).text


def test_a_copy_outlasts_what_it_was_copied_from(client, solved, only_jobs):
    other = Client()
    offered = other.post("/saved/new/", {"copy": solved.code}).context["form"].initial
    copy = save(other, **offered)
    solved.delete()
    prune()
    assert other.get(copy.get_absolute_url()).context["report"].ranges
    assert not only_jobs


def test_the_list_is_searched_and_only_its_owner_changes_it(client):
    bubble, _ = save(client, title="Bubble", note="The chip leader"), save(client, title="Deal")
    assert list(client.get("/saved/?q=LEADER+bubble").context["page"]) == [bubble]
    assert "Bubble" not in Client().get("/saved/").text
    for fields in ({"delete": ""}, {"title": "Mine"}):
        Client().post(f"/saved/edit/{bubble.code}/", fields)
    assert Saved.objects.get(code=bubble.code).title == "Bubble"
    client.post(f"/saved/edit/{bubble.code}/", {"title": " Final\ttable "})
    assert Saved.objects.get(code=bubble.code).title == "Final table"


@pytest.mark.parametrize(
    ("kind", "typed", "kept"),
    [
        ("range", {"text": " QQ+, AK "}, "QQ+, AK"),
        ("payouts", {"text": "Place\tPrize\n1\t$500\n2\t$300"}, "$500;300"),
    ],
)
def test_a_range_or_payouts_is_saved_by_name(client, kind, typed, kept):
    client.post(f"/saved/{kind}/", {"title": "Mine", "text": "AA" if kind == "range" else "1"})
    client.post(f"/saved/{kind}/", {"title": "Mine", "replace": "Mine", **typed})
    (only,) = client.post(f"/saved/{kind}/choose/").context["choices"]
    assert only.text == kept
    assert kept in Client().get(only.get_absolute_url()).text
    assert "“nonsense”" in client.post(f"/saved/{kind}/", {"title": "Bad", "text": "nonsense"}).text


@pytest.mark.django_db(transaction=True)
def test_they_follow_the_visitor_into_an_account_and_through_a_backup(client, solved):
    password = dict.fromkeys(("password1", "password2"), "a long enough phrase")
    client.post("/accounts/sign-up/", {"username": "coach", **password})
    backup = io.BytesIO()
    write_backup(backup)
    Saved.objects.all().delete(), KeptResult.objects.all().delete()
    restore_backup(io.BytesIO(backup.getvalue()))
    assert Saved.objects.get().player.user.username == "coach"
    assert Client().get(solved.get_absolute_url()).context["report"].ranges


def test_the_cap_refuses_and_keeps_nothing(client, settings, no_jobs):
    settings.SAVED_MB = 0.005
    assert "0.005 MB" in save(client, SOLVE, status=400).text
    assert (Saved.objects.count(), KeptResult.objects.count()) == (0, 0)
    assert save(client).title == "A spot"


def test_a_name_is_never_lost_to_a_copy_a_rename_or_signing_in(client):
    def names():
        return dict(Saved.objects.values_list("title", "text"))

    client.post("/saved/range/", {"title": "Open", "text": "AA"})
    client.post("/saved/range/", {"title": "Open", "text": "KK", "copy": ""})
    assert names() == {"Open": "AA", "Open (2)": "KK"}
    page = client.post(f"/saved/edit/{Saved.objects.get(text='KK').code}/", {"title": "Open"})
    assert "another of that name" in page.text

    password = "a long enough phrase"
    client.post(
        "/accounts/sign-up/", {"username": "coach", "password1": password, "password2": password}
    )
    other = Client()
    other.post("/saved/range/", {"title": "Open", "text": "QQ"})
    other.post("/accounts/sign-in/", {"username": "coach", "password": password})
    assert names() == {"Open": "AA", "Open (2)": "KK", "Open (3)": "QQ"}
