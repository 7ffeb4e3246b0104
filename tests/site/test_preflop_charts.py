"""The charts that have raises, and the library of them."""

import pytest

from apps.trainer.presenters.drills import ready_made_drills
from apps.trainer.work import needs_solving

pytestmark = pytest.mark.usefixtures("no_jobs")


def test_raise_charts_and_every_ready_made_drill_ship_solved(client, dispatched):
    for players, bb_ante in ((2, 0), (3, 0), (6, 1), (9, 1)):
        for stack in (10, 40):
            fields = {
                "players": players,
                "stack": stack,
                "bb_ante": bb_ante,
                "tree": "full",
                "seat": "BB",
            }
            asked = client.get("/pushfold/sheet/", fields).context["asked"]
            assert not needs_solving(asked.game)
    for link in ready_made_drills().values():
        assert not any(map(needs_solving, client.get(link).context["drill"].games))


@pytest.mark.parametrize(
    ("page", "fields", "has_raises"),
    [
        ("charts/", {"stack": 14.5}, False),
        ("charts/", {"stack": 15}, True),
        ("sheet/", {"stack": "25bb"}, True),
        ("charts/", {"stack": 25, "reraises": "3x"}, True),
        ("charts/", {"stack": 25, "tree": "shove"}, False),
        ("charts/", {"stack": 25, "players": 2}, False),
        ("", {"stack": 25}, False),
    ],
)
def test_charts_open_on_raises_from_15_bb(client, page, fields, has_raises):
    shown = client.get(f"/pushfold/{page}", {"players": 3, **fields})
    assert bool(shown.context["asked"].game.rules.opens) == has_raises
    assert shown.context["form"].address.fields.get("tree") == fields.get("tree")


def test_the_charts_api_stays_on_shove_or_fold(api):
    assert "3v1" in api("pushfold/charts", players=3, stack=25)["decisions"]


@pytest.mark.long
def test_every_link_in_the_library_opens_solved(client, dispatched):
    library = client.get("/pushfold/library/").context
    entries = [*(each[-1] for each in library["tournaments"].values()), *library["cash"]]
    links = [link for entry in entries for link in entry.links.values()]
    links += [link for stage in library["stages"] for link in (stage.solver_link, stage.drill_link)]
    for link in links:
        shown = client.get(link).context
        assert shown.get("report") or shown["can_start"], link
    assert not dispatched


def test_advice_names_a_3_bet_that_is_second_best(client):
    page = client.get("/pushfold/charts/", {"stack": 100, "node": "r2.3", "hand": "99"}).text
    assert "It beats a 3-bet to 7.5" in page


def test_a_stage_shows_each_chart_beside_chips(client):
    page = client.get("/pushfold/library/on-the-bubble/", {"facing": "f-f-f-f-r2"})
    under_icm, in_chips = page.context["pairs"][-1]
    assert under_icm.study.title == in_chips.study.title == "BB against CO's raise to 2 bb"
    assert under_icm.study.played_share < in_chips.study.played_share - 0.1
    assert client.get(in_chips.link).context["asked"].game.table.prizes == ()
    assert client.get("/pushfold/library/nowhere/").status_code == 404


def test_the_table_of_ranges_says_how_each_opener_came_in(client):
    def headings(stack):
        fields = {"players": 9, "stack": stack, "bb_ante": 1}
        return dict(client.get("/pushfold/charts/", fields).context["solved"].size_headings)

    assert (headings(15)["UTG"], headings(15)["CO"]) == ("raise", "shove")
    assert set(headings(10).values()) == {""}
