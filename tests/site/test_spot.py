import pytest

SPOT = {"hand": "AhQd", "range": "22+,A2s+,KTs+,ATo+"}


@pytest.mark.parametrize(
    ("pot", "call"), [("3800", "3500"), ("3,800", "3.5k"), ("$3 800", "3500 USD")]
)
def test_a_call_in_chips(api, pot, call):
    reply = api("spot", **SPOT, pot=pot, call=call)
    assert (reply["equity"], reply["needs"]) == pytest.approx((0.5152300547, 35 / 73), abs=1e-9)
    assert reply["ev"] == pytest.approx(261.1793993, abs=1e-6)


def test_under_icm_a_split_has_its_own_value(api):
    reply = api("spot", hand="AKo", range="AK", fold=27, win=38, lose=0, split=28)
    assert reply["needs"] == pytest.approx(27 / 38)
    assert reply["ev"] == pytest.approx(reply["win"] * 38 + reply["tie"] * 28 - 27)
    assert reply["ev"] > 0 > reply["equity"] - reply["needs"]


def test_nothing_at_stake(api, client):
    fields = {**SPOT, "fold": 5, "win": 5, "lose": 5, "split": 5}
    assert api("spot", **fields)["needs"] is None
    assert "nothing is at stake" in client.get("/spot/", fields).text


@pytest.mark.parametrize(
    ("fields", "field", "said"),
    [
        ({"hand": "AK"}, "hand", "isn't one hand"),
        ({"range": "AhKh"}, "range", "your hand and in their hand"),
        ({"b": "Ah2c3d"}, "b", "your hand"),
        ({"hand": "AA", "b": "AhAsAd"}, "hand", "You have no hands left"),
        ({"range": "AA:0"}, "range", "Their range has no hands"),
        ({"hand": "AA", "range": "AA", "b": "Ah2c3d"}, "range", "you and they can't both"),
        ({"pot": "0"}, "pot", "more than 0"),
        ({"call": ""}, "call", "Give an amount"),
        ({"call": "50%"}, "call", "percentage"),
        ({"pot": "$10", "call": "5bb"}, "call", "different units"),
        ({"win": "3"}, "pot", "not both"),
        ({"pot": "", "call": "", "fold": 1, "win": 2, "lose": 0, "split": 5}, "split", "between"),
    ],
)
def test_refusals(refused, fields, field, said):
    assert said in refused("spot", **{**SPOT, "pot": 10, "call": 5, **fields})[field]


def test_the_page_shows_the_arithmetic(client):
    page = client.get("/spot/", {**SPOT, "pot": "3600", "call": "3500", "hand": "KhJd"}).text
    assert 'class="verdict fold"' in page
    assert "3,500 ÷ 7,100 = <b>49.30%" in page
