"""A range has one count of combos, the weighted one, in its field and beside it."""

import re

HALF = "QQ+,AK:0.5,JJ:0.5"  # 29 combos by weight, and 40 without


def text_of(page):
    return " ".join(re.sub("<.*?>", " ", page.text).split())


def test_equity(client):
    text = text_of(client.get("/equity/", {"p": [HALF, "22"]}))
    assert "29 combos, " in text
    assert "29 combos (40 unweighted)" in text


def test_equity_after_known_cards(client):
    text = text_of(client.get("/equity/", {"p": [HALF, "Jh2h"]}))
    assert "27.5 combos (37 unweighted) left of 29" in text


def test_call_or_fold(client):
    page = client.get("/spot/", {"hand": "2h2c", "range": HALF, "pot": 10, "call": 5})
    assert "Against the 29 combos (40 unweighted)" in text_of(page)


def test_postflop(client):
    fields = {"oop": HALF, "ip": "TT:0.5", "b": "2c3d7h8s9s", "pot": 10, "stack": 10, "bets": 100}
    text = text_of(client.get("/postflop/", fields))
    assert re.findall(r"(?:OOP|IP) ([\d.]+) [\d.]+%", text) == ["29", "3"]
    assert "Unweighted, there are 40 and 6." in text
