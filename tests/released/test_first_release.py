"""What was stored with, or written against, release 8908dfb still opens and holds."""

import csv
import gzip
import json
import re
from pathlib import Path

import pytest

import pokermath
from pokermath.cards.combos import CLASS_NAMES
from tests.live.visitor import Visitor
from tests.programs import pokerweb
from tests.released.record import DRILLS
from tests.released.upgrading import returning, upgraded_site, ways

FOLDER = Path(__file__).parent / "8908dfb"
RECORDED = json.loads(gzip.decompress((FOLDER / "replies.json.gz").read_bytes()))


@pytest.fixture(scope="module", params=ways(quick=[]))
def upgraded(request, tmp_path_factory):
    with upgraded_site(FOLDER, request.param, tmp_path_factory.mktemp("released")) as site:
        yield site, request.param


@pytest.mark.parametrize("name", ["member", "guest"])
def test_a_players_history_rounds_and_reviews_carry_on(upgraded, name):
    visitor, kept = returning(*upgraded, RECORDED, name), RECORDED["visitors"][name]
    old, new = (
        list(csv.DictReader(text.splitlines()))
        for text in (kept["history"], visitor.open("/trainer/history.csv"))
    )
    assert len(new) == 13 * len(DRILLS)
    charts = {(before.pop("chart"), now["chart"]) for before, now in zip(old, new, strict=True)}
    assert [{column: row[column] for column in old[0]} for row in new] == old
    for links in sorted(each for each in charts if each[0] != each[1])[::8]:
        pages = (visitor.open(re.sub("^https?://[^/]+", "", link)) for link in links)
        before, now = (re.findall('data-copy="[^"]*" aria-label="[^"]*"', page) for page in pages)
        assert before == now != []
    assert f"Review {kept['due']} missed" in visitor.open("/trainer/progress/")

    for path in kept["finished"].values():
        assert re.search(r"Round over: \d+ of 10 right", visitor.open(path))
    for path in kept["open"].values():
        assert "Hand 4 of 25" in visitor.open(path)
        assert "of 4 right" in visitor.open(path, {"choice": "1", "number": 4}, live=True)

    visitor.start("source=review&length=endless")
    due = 0
    while "Round over" not in visitor.page:
        due = visitor.answer()
    assert due >= kept["due"]


def test_drilling_a_table_again_joins_its_old_history(upgraded):
    site, _ = upgraded
    count = ["shell", "-v0", "-c", "print(DrillTable.objects.count())"]
    before, visitor = pokerweb(*count, env=site.env).stdout, Visitor(site.url)
    for drill in DRILLS.values():
        visitor.start(drill)
        assert visitor.answer() == 1
    assert int(pokerweb(*count, env=site.env).stdout) == int(before) == 9


def test_an_edited_example_stays_edited_and_a_deleted_one_deleted(upgraded):
    site, _ = upgraded
    assert "Our own heads-up" in site.request("/icm/examples/heads-up/")[2]
    assert site.request("/icm/examples/winner-takes-all/")[0] == 404


def test_a_finished_job_still_gives_its_result(upgraded):
    site, how = upgraded
    for url, job in RECORDED["jobs"].items():
        if how == "backup":  # which carries no jobs
            assert site.request(url)[0] == 404
        else:
            assert_holds(job, site.api(url))


def assert_holds(old, new, within=None, path=""):
    """Every old key is there, with its value; or as near as `within` allows a key of that name."""
    allowed = (within or {}).get(path.rpartition(".")[2])
    if isinstance(old, dict):
        for key, value in old.items():
            assert_holds(value, new[key], within, f"{path}.{key}")
    elif isinstance(old, list):
        assert len(new) == len(old), path
        for value, now in zip(old, new, strict=True):
            assert_holds(value, now, within, path)
    elif allowed == ... or path.startswith((".errors", ".notes")):  # messages may be reworded
        assert isinstance(new, type(old)), path
    elif isinstance(old, float):
        assert new == pytest.approx(old, rel=1e-9, abs=allowed or 1e-9), path
    else:
        assert new == old, path


# A solver stops near its answer, and not on the same spot on every processor.
UNSETTLED = {"iterations": ..., "text": ..., "frequency": ..., "exploitability": 0.005}
WITHIN = {
    "pushfold": {**UNSETTLED, "frequency": 0.05, "share": 1e-3, "ev": 1e-3, "value": 1e-5},
    "postflop": {**UNSETTLED, "frequency": 0.02, "ev": 0.5, "eqr": 0.01},
}
# The table solver then ignored folded cards. Counting them moves its figures a little.
TABLE_TOOLS = ("pushfold/solver", "pushfold/charts")
IGNORING_FOLDS = {**UNSETTLED, "share": 0.005, "reached": 0.005, "ev": 0.06, "value": 0.01}
COUNTING_FOLDS = {**UNSETTLED, "share": 0.05, "reached": 0.04, "ev": 0.6, "value": 0.02}


@pytest.mark.parametrize("asked", RECORDED["questions"], ids=lambda asked: asked["tool"])
def test_the_api_gives_what_it_gave(site, asked):
    status, _, body = site.request(f"/api/v1/{asked['tool']}/", **asked["fields"])
    assert status == asked["status"]
    within = WITHIN.get(asked["tool"])
    if asked["tool"] in TABLE_TOOLS:  # heads-up, nobody has folded before a decision
        within = COUNTING_FOLDS if len(asked["reply"].get("seats", ())) > 2 else WITHIN["pushfold"]
    if margin := asked["reply"].get("margin"):  # a seed deals other cards now
        within = {"margin": margin / 20, **dict.fromkeys(("equity", "win", "tie"), 1.5 * margin)}
        within |= dict.fromkeys(CLASS_NAMES, ...)
    assert_holds(asked["reply"], json.loads(body), within)


@pytest.mark.parametrize(
    "asked", [asked for asked in RECORDED["questions"] if asked["tool"] in TABLE_TOOLS]
)
def test_ignoring_folded_cards_gives_the_released_figures(site, asked):
    _, _, body = site.request(f"/api/v1/{asked['tool']}/", **asked["fields"], folded_cards="ignore")
    assert_holds(asked["reply"], json.loads(body), IGNORING_FOLDS)


def test_every_page_is_still_there(site):
    assert [path for path in RECORDED["sitemap"] if site.request(path)[0] != 200] == []


def test_the_librarys_names_still_work():
    hands = ["JhTh", pokermath.read_range("AsKd").range]
    result = pokermath.calculate_equity(hands, "9h8c2h", "", method="auto", deals=None, seed=0)
    assert isinstance(result, pokermath.EquityResult)
    assert (result.method, result.showdowns, result.margin) == ("exact", 990, 0)
    first = result.players[0]
    assert (first.equity, first.win, first.tie, first.margin, first.combos) == pytest.approx(
        (690 / 990, 690 / 990, 0, 0, 1)
    )
    for part in (first.by_hand["JTs"], first.by_next_card["Ah"]):
        assert (part.equity > 0.69, part.frequency > 0, part.margin) == (True, True, 0)

    reading = pokermath.read_range("AA,AKs:0.5")
    held = reading.range
    assert isinstance(held, pokermath.Range)
    assert (reading.notes, held.text, held.combos, held.distinct_combos) == (
        (),
        "AA,AKs:0.5",
        8,
        10,
    )
    assert (held.share, held.named_weights()["AhKh"]) == (8 / 1326, 0.5)
    best = pokermath.ranked_hands()[0]
    assert (best.hand, round(best.equity, 3), best.cumulative_share) == ("AA", 0.852, 6 / 1326)

    assert pokermath.Price(fold=1, win=4, lose=0, split=2).needs == 0.25
    spot = pokermath.Spot(price=pokermath.Price.in_chips(pot=150, call=50), win=0.5, tie=0)
    assert (spot.equity, spot.ev, spot.play) == (0.5, 50, "call")
    assert pokermath.icm_values(stacks=[7, 3], prizes=[50, 30]) == pytest.approx([44, 36])

    heads_up = pokermath.solve_heads_up(pokermath.HeadsUp(stack=10, ante=0, bb_ante=0))
    table = pokermath.Table(
        stacks=(10, 10), small_blind=0.5, big_blind=1, ante=0, bb_ante=0, prizes=(), field=()
    )
    locked = pokermath.solve_push_fold(
        table=table, locks={"1": pokermath.read_range(heads_up.shove.text).range}
    )
    assert (heads_up.value, *locked.values) == pytest.approx((-0.0454, -0.0454, 0.0454), abs=1e-4)
    for solved, call in ((heads_up, heads_up.call), (locked, locked.decisions["2v1"])):
        assert (solved.exploitability < 1e-3, solved.iterations > 0) == (True, True)
        assert (call.share, call.text[:3]) == (pytest.approx(0.374, abs=0.01), "22+")
        assert (len(call.frequencies), call.frequencies[0], call.evs[0] > 5) == (169, 1, True)

    river = pokermath.solve_postflop(
        oop="AA,33", ip="QQ", board="Ks9d7c4h2s", pot=100, stack=100, bets="100", raises="none",
        add_allin=150, force_allin=20, accuracy=0.005,
    )  # fmt: skip
    assert (river.exploitability <= 0.005, river.iterations > 0) == (True, True)
    first, bet = river.players[0], river.actions[1]
    assert (first.combos, first.equity, first.ev, first.eqr) == pytest.approx(
        (12, 0.5, 75, 1.5), rel=0.01
    )
    assert (bet.action, bet.amount, bet.frequency) == ("allin", 100, pytest.approx(0.75, abs=0.02))

    with pytest.raises(ValueError, match="AAs") as refusal:
        pokermath.read_range("AAs")
    assert isinstance(refusal.value, pokermath.InputError)
