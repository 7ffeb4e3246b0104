"""The reviews, saved spots and drills that release 90c0a69 stored still open."""

import csv
import gzip
import json
from pathlib import Path

import pytest

from tests.programs import wait_for
from tests.released.record_90c0a69 import SPOTS, TOURNAMENTS
from tests.released.upgrading import returning, upgraded_site, ways

FOLDER = Path(__file__).parent / "90c0a69"
RECORDED = json.loads(gzip.decompress((FOLDER / "replies.json.gz").read_bytes()))
KEPT = RECORDED["visitors"]["member"]


@pytest.fixture(scope="module", params=ways(quick=["sqlite"]))
def visitor(request, tmp_path_factory):
    with upgraded_site(FOLDER, request.param, tmp_path_factory.mktemp("released")) as site:
        member = returning(site, request.param, RECORDED, "member")
        for path in KEPT["tournaments"].values():
            wait_for(lambda path=path: 'id="grading"' not in member.open(path), 200)
        yield member


def rows_of(text):
    return list(csv.DictReader(text.splitlines()))


def test_its_hands_are_graded_alike_but_for_payouts_that_were_never_theirs(visitor):
    old, new = rows_of(KEPT["hands"]), rows_of(visitor.open("/review/hands.csv"))
    assert [row["hand"] for row in new] == [row["hand"] for row in old]
    for before, now in zip(old, new, strict=True):
        if before["tournament"] == "13":
            assert (before["unit"], now["unit"]) == ("money", "bb")
        else:
            assert (now["unit"], now["best"], now["reason"]) == (before["unit"], before["best"], "")
            assert float(now["cost"]) == pytest.approx(float(before["cost"]), abs=0.1, rel=0.08)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("printed", '1 paid: $20 <span class="badge">printed'),
        ("typed", '2 paid: $140, $60 <span class="badge">typed'),
        ("typical", '20th <span class="badge">printed'),
        ("remembered", "Use last time's: 2 paid: $140, $60"),
        ("dropped", "real decision"),
    ],
)
def test_its_payouts_are_facts_with_their_sources(visitor, name, said):
    assert said in visitor.open(KEPT["tournaments"][name])


def test_its_saved_spots_open_with_their_notes_and_answers(visitor):
    for title in SPOTS:
        page = visitor.open(KEPT["saved"][title])
        assert f"A note on {title}." in page
        # That answer allowed an illegal raise, so it alone is solved again.
        assert "data-answer" in page or title == "Short all-in", title
    assert all(title in visitor.open("/saved/") for title in ("Opens", "Home game"))


def test_its_history_and_rounds_carry_on(visitor):
    old, new = rows_of(KEPT["history"]), rows_of(visitor.open("/trainer/history.csv"))
    assert [row["cost"] for row in new] == [row["cost"] for row in old]
    assert f"Review {KEPT['due']} missed" in visitor.open("/trainer/progress/")
    for path in KEPT["finished"].values():
        wait_for(lambda path=path: "of 10 right" in visitor.open(path))
    for path in KEPT["open"].values():
        wait_for(lambda path=path: " 4 of 25" in visitor.open(path))
        assert "of 4 right" in visitor.open(path, {"choice": "1", "number": 4}, live=True)


def test_drilling_its_mistakes_again_deals_none_twice(visitor):
    due = visitor.open("/trainer/progress/").partition("Review ")[2].partition(" missed")[0][-3:]
    for name in ("chips", "typed"):
        visitor.open(f"{KEPT['tournaments'][name]}act/", {"action": "drill"})
    assert f"{due} missed" in visitor.open("/trainer/progress/")


def test_uploading_its_hands_again_completes_them_and_keeps_their_grades(visitor):
    path = KEPT["tournaments"]["flop"]
    before = visitor.open(f"{path}hands.csv")
    assert "2 of these hands were stored without the play after the flop" in visitor.open(path)
    assert "Completed 2 hands" in visitor.open("/review/", {"text": TOURNAMENTS["flop"][0]})
    assert ('id="partial"' in visitor.page, visitor.open(f"{path}hands.csv")) == (False, before)
