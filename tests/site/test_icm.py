import html
import re

import pytest

BUBBLE = {"stacks": "6000,3500,2500,1500", "prizes": "50,30,20"}
CALL = {**BUBBLE, "shover": 1, "caller": 2, "pot": 300}


def test_the_table_and_the_call(api):
    reply = api("icm", **CALL)
    second = reply["seats"][1]
    assert (second["value"], second["chip_value"]) == pytest.approx((27.4551213893, 25.9259259259))
    assert second["places"] == pytest.approx([0.2592592593, 0.2987373737, 0.2765018607])
    assert reply["call"]["hands"] == ["AA", "KK"]
    assert len(reply["call"]["hands_in_chips"]) == 19


def test_a_seat_is_found_by_name(api):
    named = {"stacks": "Ann 6000\nZoë 3500\nCy 2500\nDi 1500", "shover": "ann", "caller": "Zoë"}
    assert api("icm", **{**CALL, **named})["call"] == api("icm", **CALL)["call"]


def test_the_page_shows_the_figures_and_keeps_names_as_text(client):
    page = client.get("/icm/", {**CALL, "stacks": "<b>Ann 6000\n3500\n2500\n1500"}).text
    assert all(figure in page for figure in ("35.18", "71.56%", "47.95%", "2.73", "<b>9.00</b>"))
    assert "<b>Ann" not in page


def test_the_spot_page_gives_the_same_verdict(client):
    page = client.get("/icm/", {**CALL, "range": "AJ+"}).text
    link = html.unescape(re.search(r'href="(/spot/\?[^"]+)"', page)[1])
    assert 'class="verdict fold"' in client.get(link).text
    assert 'class="verdict call"' in client.get(re.sub("hand=[^&]+", "hand=AKo", link)).text


def test_nothing_at_stake(api, client):
    fields = {**CALL, "prizes": "10x4"}
    call = api("icm", **fields)["call"]
    assert (call["needs"], call["bubble_factor"], call["hands"]) == (None, None, [])
    assert "Nothing is at stake" in client.get("/icm/", fields).text


@pytest.mark.parametrize("stacks", ["5000,0,0", "30000x60", "100x1999;1e9"])
def test_odd_tables_and_fields_have_pages(client, stacks):
    for tool in ("/icm/", "/icm/deal/"):
        assert client.get(tool, {"stacks": stacks, "prizes": "50,30,20"}).status_code == 200


def test_prizes_beyond_the_players_are_noted(api):
    reply = api("icm", stacks="7000,3000", prizes="50,30,20")
    assert [seat["value"] for seat in reply["seats"]] == pytest.approx([44, 36])
    assert "place 3" in reply["notes"][0]


@pytest.mark.parametrize(
    ("fields", "field", "said"),
    [
        ({"prizes": "20,30"}, "prizes", "can't rise"),
        ({"prizes": "0"}, "prizes", "nothing to play for"),
        ({"stacks": "5000"}, "stacks", "2 to 20,000"),
        ({"stacks": "0,0"}, "stacks", "Every stack is 0"),
        ({"stacks": "5,0,3"}, "caller", "no chips"),
        ({"shover": "9"}, "shover", "no seat “9”"),
        ({"shover": ""}, "shover", "needs a shover"),
        ({"caller": "1"}, "caller", "own shove"),
        ({"stacks": "Al 5\nAl 6", "shover": "Al"}, "shover", "seats 1 and 2"),
        ({"pot": "1.5bb"}, "pot", "same unit"),
        ({"range": "AA:0"}, "range", "no hands"),
    ],
)
def test_refusals(refused, fields, field, said):
    assert said in refused("icm", **{**CALL, **fields})[field]


def test_a_deal_with_money_kept_back(api):
    reply = api(
        "icm/deal",
        stacks="15000,12000,10000,6000,500",
        prizes="200,140,100,73,57",
        keep=40,
        round=1,
    )
    assert reply == {
        "icm": [129, 122, 117, 101, 61],
        "chip_chop": [141, 125, 113, 91, 60],
        "even": [106] * 5,
        "notes": [],
    }


def test_a_percentage_kept_back_is_of_the_pool(api):
    assert sum(api("icm/deal", stacks="5,3,2", prizes="500,300,200", keep="10%")["even"]) == 900


def test_rounding_below_the_lowest_prize_is_warned_of(api):
    reply = api("icm/deal", stacks="50000,30000,20000,100", prizes="1003,602,401,254", round=10)
    assert "254 that they have locked up" in reply["notes"][0]


def test_a_chip_chop_over_first_prize_is_warned_of(api):
    assert (
        "Ann more than first prize"
        in api("icm/deal", stacks="Ann 90\nBo 5\nCy 5", prizes="50,30,20")["notes"][0]
    )


@pytest.mark.parametrize(
    ("prizes", "step", "shared"),
    [
        ("$1,000.01; $600; $400", "", 1900.01),
        ("1003;602;401", "1", 1906),
        ("0.5;0.3", "0.001", 0.76),
    ],
)
def test_a_percentage_kept_back_can_be_paid(api, prizes, step, shared):
    reply = api("icm/deal", stacks="5,3,2", prizes=prizes, keep="5%", round=step)
    assert sum(reply["even"]) == pytest.approx(shared, abs=1e-9)
    assert not any("odd" in note for note in reply["notes"])


@pytest.mark.parametrize(
    ("stacks", "prizes", "fixed", "said", "marked"),
    [
        ("50,49,1", "500,300,0", {"fix": 2, "fixed": 0}, "An ICM deal pays Seat 1 more", 2),
        ("5,5,5", "100,100,20", {"fix": 3, "fixed": 180}, "The fixed amount is more", 3),
        ("5,5,5", "100,90,80", {"fix": 3, "fixed": 100}, "", 0),
    ],
)
def test_every_share_over_first_prize_is_marked(client, api, stacks, prizes, fixed, said, marked):
    fields = {"stacks": stacks, "prizes": prizes, **fixed}
    assert client.get("/icm/deal/", fields).text.count("<small>over first prize") == marked
    assert "".join(api("icm/deal", **fields)["notes"]).startswith(said)
