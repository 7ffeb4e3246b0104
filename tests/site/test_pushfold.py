import pytest


@pytest.mark.parametrize(
    ("fields", "value"),
    [
        ({"stack": "10"}, -0.0453708),
        ({"stack": "7,5 bb"}, 0.0062305),
        ({"stack": "10BB", "ante": "12,5 %"}, -0.0497385),
        ({"stack": "10", "bb_ante": "1"}, 0.4739449),
    ],
)
def test_the_value_of_the_game(api, fields, value):
    assert api("pushfold", **fields)["value"] == pytest.approx(value, abs=1e-5)


def test_a_strategys_text_holds_its_frequencies(api):
    shove = api("pushfold", stack=10)["shove"]
    held = api("range", r=shove["text"])
    assert held["combos"] / 1326 == pytest.approx(shove["share"])
    assert 0.2 < held["weights"]["4s3s"] == shove["hands"]["43s"]["frequency"] < 0.8


@pytest.mark.parametrize(
    ("tool", "fields", "field", "said"),
    [
        ("pushfold", {"stack": "0"}, "stack", "1 to 100 big blinds, not “0”"),
        ("pushfold", {"stack": "$15"}, "stack", "isn't in big blinds"),
        ("pushfold", {"stack": "10", "ante": "12.5"}, "ante", "12.5%"),
        ("pushfold", {"stack": "10", "bb_ante": "400"}, "bb_ante", "“400”"),
        ("pushfold/nash", {"ante": "2"}, "ante", "at most 1"),
        ("pushfold/nash", {"stack": "30"}, "stack", "1 to 25"),
    ],
)
def test_refusals(refused, tool, fields, field, said):
    assert said in refused(tool, **fields)[field]


def test_a_short_big_blind_is_explained(api):
    reply = api("pushfold", stack=1.5, bb_ante=1)
    assert reply["call"]["share"] == 1
    assert "0.5 bb left" in reply["notes"][0]
    assert "all-in from posting" in reply["notes"][1]


def test_the_bands(api):
    reply = api("pushfold/nash")
    assert (reply["shove"]["53s"], reply["call"]["K2o"]) == ([[1, 2], [4.5, 12.5]], [[1, 8]])


@pytest.mark.parametrize(("reading", "shown"), [("deepest", "12.5"), ("unbroken", "2")])
def test_both_readings_of_a_gap(client, reading, shown):
    page = client.get("/pushfold/nash/", {"reading": reading}).text
    assert f">53s<small>{shown}</small>" in page
    assert ">AA<small>25+</small>" in page


def test_the_download_agrees_with_the_api(client, api):
    file = client.get("/pushfold/pushfold.json").json()
    assert (file["version"], [len(table["depths"]) for table in file["tables"]]) == (1, [49] * 4)
    for table in file["tables"]:
        depth = table["depths"][17]
        live = api(
            "pushfold", stack=depth.pop("stack"), ante=table["ante"], bb_ante=table["bb_ante"]
        )
        assert {**depth, "notes": []} == live


def test_a_depth_page_sorts_and_marks_mixed_hands(client):
    reply = client.get("/pushfold/10bb/", {"sort": "call_ev", "order": "up"})
    evs = [row.call_ev for row in reply.context["rows"]]
    assert (len(evs), evs) == (169, sorted(evs))
    assert reply.text.count("<small>mixed</small>") == 2
    assert "58.3%" in reply.text


@pytest.mark.parametrize(
    ("path", "status", "said"),
    [
        ("2bb/", 200, "89.4%"),
        ("25bb/?bb_ante=1", 200, "25 bb · BB ante"),
        ("26bb/", 404, "from 2 to 25"),
        ("deepbb/", 404, "“deep”"),
        ("5bb/?ante=7", 400, "leaves nothing"),
    ],
)
def test_depth_addresses(client, path, status, said):
    reply = client.get(f"/pushfold/{path}")
    assert (reply.status_code, said in reply.text) == (status, True)
