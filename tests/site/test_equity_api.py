import pytest
from django.test import Client


def test_a_draw_against_overcards(api):
    reply = api("equity", p=["JhTh", "AsKd"], b="9h8c2h")
    assert (reply["method"], reply["showdowns"], reply["margin"]) == ("exact", 990, 0)
    assert [player["equity"] for player in reply["players"]] == pytest.approx(
        [690 / 990, 300 / 990]
    )
    assert reply["players"][0]["by_next_card"]["Qd"] == 1


def test_combos_are_counted_after_known_cards(api):
    reply = api("equity", p=["AhKh", "AA:0.5,KK"], d="Ks")
    assert [player["combos"] for player in reply["players"]] == [1, 4]


def test_a_post_needs_no_token_and_sets_no_cookie():
    reply = Client(enforce_csrf_checks=True).post("/api/v1/equity/", {"p": ["AA", "KK"]})
    assert reply.json()["players"][0]["equity"] == pytest.approx(0.8194605047, abs=1e-9)
    assert not reply.cookies


@pytest.mark.parametrize(
    ("fields", "field", "said"),
    [
        ({"p": ["AA"]}, "p", "2 to 10"),
        ({"p": ["random"] * 500}, "p", "2 to 10"),
        ({"p": ["AA", "KKs"]}, "p", "Player 2: “KKs”"),
        ({"p": ["AA", " "]}, "p", "Player 2: Give"),
        ({"p": ["AA", "AA,," * 17_000]}, "p", "64 KB"),
        ({"p": ["AhKh", "QQ"], "b": "Ah2c3d"}, "b", "Ah can't be both"),
        ({"b": "Ah2c"}, "b", "“Ah2c” is 2 cards"),
        ({"b": ["Ah2c3d", "Ks2c3d"]}, "b", "more than once"),
        ({"d": "Zz"}, "d", "“Zz”"),
        ({"method": "guess"}, "method", "“guess”"),
        ({"deals": "10,000,000,001"}, "deals", "10,000,000,000"),
        ({"deals": "1.5"}, "deals", "whole number"),
        ({"seed": "-1"}, "seed", "“-1”"),
        ({"p": ["random"] * 5, "method": "exact"}, "method", "Simulate it instead"),
    ],
)
def test_refusals(refused, fields, field, said):
    assert said in refused("equity", **{"p": ["AA", "KK"], **fields})[field]


@pytest.mark.parametrize(
    ("second", "start"),
    [("AA:0", "Player 2's range"), ("AhQd", "Ah can't be both"), ("player", "Player 2: ")],
)
def test_a_refusal_says_whose_cards_it_is_about_once(refused, second, start):
    assert refused("equity", p=["AhKh", second])["p"].startswith(start)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("p=T9s%2B&p=AA", "AKs-T9s"),
        ("p=QQ+,AK&p=22", "%2B"),
        ("p=AA&p=KK&board=2c3d4h", "no field “board”"),
        ("p=AA&p=KK&deals=100", "exact"),
    ],
)
def test_nothing_is_dropped_in_silence(client, query, said):
    (note,) = client.get(f"/api/v1/equity/?{query}").json()["notes"]
    assert said in note


def test_deals_as_people_write_them(api):
    assert api("equity", p=["AA", "KK"], method=" Simulate", deals="10k")["showdowns"] == 10_000


def test_a_json_body_is_explained(client):
    reply = client.post("/api/v1/equity/", {"p": ["AA", "KK"]}, content_type="application/json")
    assert reply.status_code == 400
    assert "as a form" in reply.json()["errors"]["__all__"][0]


def test_the_range_api(api, refused):
    reply = api("range", r="AKs:50,QQ", b="Ah7d2c", d="QsQh")
    assert reply["combos"] == 2.5
    assert reply["weights"] == {"AsKs": 0.5, "AdKd": 0.5, "AcKc": 0.5, "QdQc": 1}
    assert api("range", r=reply["text"])["weights"] == reply["weights"]
    assert "r" in refused("range")


def test_the_hands_api(api):
    hands = api("hands")["hands"]
    assert len(hands) == 169
    assert [hand["hand"] for hand in hands[:8]] == ["AA", "KK", "QQ", "JJ", "TT", "99", "88", "AKs"]
