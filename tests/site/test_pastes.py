"""Pasted tables on the pages and in the API."""

import html
import re

import pytest

UNCLEAR = "Ann\t12500\t2\t5\nBo\t8200\t7\t1\nCy\t6150\t4\t9"
HISTORY = "Seat #2 is the button\nSeat 1: A (3000)\nSeat 2: B (2000)\nSeat 3: C (900)"
PAYOUTS = "1st $5,000\n2nd $3,000\n3rd - 9th $1,000\n10th - 4500th $20"


def test_the_api_names_the_columns_and_takes_the_choice(api):
    columns, how = api("icm", 400, stacks=UNCLEAR, prizes="50,30")["errors"]["stacks"]
    assert "2 (12500, 8200, 6150), 3 (2, 7, 4) and 4 (5, 1, 9)" in columns
    assert "stacks_column" in how
    reply = api("icm", stacks=UNCLEAR, stacks_column=2, prizes="50,30")
    assert ([seat["chips"] for seat in reply["seats"]], reply["notes"]) == ([12500, 8200, 6150], [])


@pytest.mark.parametrize(
    ("path", "fields", "field"),
    [
        ("/icm/", {"prizes": "50,30"}, "stacks"),
        ("/icm/deal/", {"prizes": "50,30"}, "stacks"),
        ("/pushfold/solver/", {"bb": 1000}, "stacks"),
        ("/pushfold/solver/", {"stacks": "9000,7000", "bb": 1000, "prizes": "5,3"}, "field"),
        ("/pushfold/charts/", {"players": 3, "stack": 10}, "prizes"),
        ("/trainer/", {"players": 3, "stack": 10}, "prizes"),
    ],
)
def test_a_page_offers_each_column_and_then_says_what_it_read(client, path, fields, field):
    asking = client.get(path, {**fields, field: UNCLEAR})
    offered = re.findall(rf'href="([^"]*{field}_column=[0-9])"', asking.text)
    assert (asking.status_code, len(offered)) == (400, 3)
    page = client.get(html.unescape(offered[0]))
    assert (page.status_code, "26,850 in all" in page.text) == (200, True)


@pytest.mark.parametrize("path", ["/icm/", "/icm/deal/", "/pushfold/solver/"])
def test_links_onward_keep_the_columns_chosen(client, path):
    prizes = "1\t50\t7\n2\t30\t7"
    fields = {"stacks": UNCLEAR, "stacks_column": 2, "prizes": prizes, "prizes_column": 2}
    page = client.get(path, fields | ({"bb": 1000} if "solver" in path else {})).text
    onward = set(map(html.unescape, re.findall(r'href="(/[^"]*\?[^"]*stacks=[^"]*)"', page)))
    others = [each for each in onward if not each.startswith(f"{path}?")]
    assert others
    assert [each for each in others if client.get(each).status_code != 200] == []


def test_places_beyond_the_players_are_dropped_before_the_limit_applies(api, refused):
    reply = api("icm", stacks="1000x10", prizes=PAYOUTS)
    assert sum(seat["value"] for seat in reply["seats"]) == pytest.approx(15020)
    assert "the most is 3,000" in refused("icm", stacks="1000x3001", prizes="5x3001")["prizes"]


def test_a_hand_history_has_stacks_but_no_order_of_action(api, refused, client):
    seats = api("icm", stacks=HISTORY, prizes="1")["seats"]
    assert [seat["chips"] for seat in seats] == [3000, 2000, 900]
    assert "wrong positions" in refused("pushfold/solver", stacks=HISTORY, bb=200)["stacks"]
    assert "wrong positions" in client.get("/trainer/", {"stacks": HISTORY, "bb": 200}).text


def test_a_pasted_heading_stays_text(client):
    stacks = "Player\t<i>a\t<i>b\n<u>A\t5\t7\nB\t6\t9"
    page = client.get("/icm/", {"stacks": stacks, "prizes": "1"}).text
    assert ("&lt;i&gt;a" in page, "<i>a" in page, "<u>" in page) == (True, False, False)


@pytest.mark.parametrize(
    ("stacks", "said"),
    [
        ("SB 8\nBB 15\nUTG 20\nBTN 25", "“SB” sits in the CO here"),
        ("Seat\tPlayer\tChips\n1\tAl\t8\n2\tBo\t15", "Seat numbers weren't used"),
        ("UTG 20\nButton 25\nSB 8\nBB 15", ""),
    ],
)
def test_the_solver_says_when_a_list_seems_to_be_in_another_order(api, stacks, said):
    notes = api("pushfold/solver", stacks=stacks)["notes"]
    assert [note[: len(said)] for note in notes] == [said] * bool(said)


def test_a_total_of_money_shows_both_its_decimals(client):
    page = client.get("/icm/", {"stacks": "5,3", "prizes": "$20.25; $10.25"}).text
    assert "$30.50 in all" in page
