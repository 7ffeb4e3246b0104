import re
from html import escape

import pytest
from django.core.management import call_command
from django.test import Client

LIVE = {"HX-Request": "true"}


@pytest.mark.parametrize(
    "path",
    ["/", "/equity/", "/hands/", "/spot/", "/pushfold/", "/pushfold/nash/", "/pushfold/guide/"],
)
def test_a_page_opens_under_a_strict_policy_with_no_cookie(client, path):
    reply = client.get(path)
    assert reply.status_code == 200
    assert "default-src 'self'" in reply["Content-Security-Policy"]
    assert " style=" not in reply.text
    assert not reply.cookies


def test_the_equity_page_shows_the_answer_and_its_breakdown(client):
    page = client.get("/equity/", {"p": ["JhTh", "AK,99"], "b": "9h8c2h"}).text
    for text in ("Exact", "18,810 showdowns", "equity by hand", "equity on each turn", "15.8%"):
        assert text in page


def test_a_fault_stands_beside_its_field_and_stays_text(client):
    typed = '</textarea><img src=x onerror="alert(1)">'
    reply = client.get("/equity/", {"p": ["AA", typed], "b": typed})
    assert reply.status_code == 400
    assert "<img src=x" not in reply.text
    assert reply.text.count(escape(typed)) >= 2
    assert 'class="error"' in reply.text.split('id="id_p2-status"')[1].split("</div>")[0]


def test_htmx_gets_a_fragment_even_for_a_fault(client):
    reply = client.post("/equity/", {"p": ["AA", "KKs"]}, headers=LIVE)
    assert reply.status_code == 200
    assert "<html" not in reply.text
    assert "“KKs”" in reply.text
    assert "HX-Request" in reply["Vary"]


def test_players_are_added_and_removed_without_scripts(client):
    added = client.get("/equity/", {"p": ["AA", "KK"], "b": "2c3d4h", "add": ""})
    assert added.context["form"].link == "/equity/?p=AA&p=KK&p=random&b=2c3d4h"
    removed = client.get("/equity/", {"p": ["AA", "KK", "QQ+"], "remove": "2"})
    assert removed.context["form"].link == "/equity/?p=AA&p=QQ%2B"


def test_painting_keeps_what_it_does_not_touch(client):
    reply = client.post("/range/paint/", {"r": "KK+,7h6h", "hands": "QQ,AKs", "percent": "50"})
    assert reply.json()["text"] == "KK+,QQ:0.5,AKs:0.5,7h6h"


def test_a_missing_page_and_a_missing_api_path(client):
    assert "Page not found" in client.get("/nowhere/").text
    assert client.get("/api/v1/nowhere/").json()["errors"]


def test_a_crash_gets_a_proper_page(monkeypatch):
    monkeypatch.setattr("apps.equity.views.ranked_hands", lambda: 1 / 0)
    reply = Client(raise_request_exception=False).get("/hands/")
    assert reply.status_code == 500
    assert "Something went wrong" in reply.text
    assert "ZeroDivision" not in reply.text


def test_no_migration_is_pending(capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out


def test_every_page_in_the_sitemap_has_its_own_title_and_preview(client):
    addresses = re.findall("<loc>(.*?)</loc>", client.get("/sitemap.xml").text)
    pages = [client.get(address).text for address in addresses]
    for pattern in (
        "<title>(.*?)<",
        'og:title" content="(.*?)"',
        'og:description" content="(.*?)"',
    ):
        assert len({re.search(pattern, page)[1] for page in pages}) == len(pages) > 40
    assert all("study away from the table" in page for page in pages)


def test_crawlers_are_kept_off_calculations(client):
    assert "Disallow: /*?" in client.get("/robots.txt").text
    page = client.get("/equity/", {"p": ["AA", "KK"]}).text
    assert 'content="noindex, nofollow"' in page
    assert 'content="AA 81.95%; KK 18.05%. "' in page


@pytest.mark.parametrize(
    "path", ["/postflop/", "/preflop/", "/pushfold/10bb/", "/pushfold/solver/"]
)
def test_the_largest_pages_open_in_60_kb(client, no_jobs, path):
    page = client.get(path)
    assert 'class="grid strategy"' in page.text
    assert len(page.content) <= 60 * 1024
