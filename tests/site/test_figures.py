import pytest

from apps.trainer.presenters.drills import leak_title
from apps.ui.money import Money
from apps.web.figures import in_a_cell
from apps.web.tournaments import prizes_text
from pokermath import Table
from pokermath.amounts import read_prizes


@pytest.mark.parametrize(
    ("value", "text"),
    [
        *((0.004, ".00"), (-0.42, "-.42"), (0.996, "1.0"), (9.96, "10"), (420, "420")),
        *((999.6, "1.0k"), (4800, "4.8k"), (-48_300, "-48k"), (999_700, "1.0m"), (2.5e9, "2.5bn")),
    ],
)
def test_an_amount_fits_a_cell(value, text):
    assert in_a_cell(value) == text


def test_a_large_pots_grid_tells_its_hands_apart(client):
    fields = {"oop": "22+", "ip": "AK,AQ", "b": "Qs9d2c5h7s", "pot": 6000, "stack": 9000}
    cells = client.get("/postflop/", {**fields, "colour": "ev"}).context["report"].cells
    assert len({cell.figure for cell in cells if cell.figure.endswith("k")}) > 3


@pytest.mark.parametrize(
    ("prizes", "currency", "said"),
    [
        ((), "$", "−2.81 bb"),
        ((50, 30, 20), "", "−2.81% of the prizes"),
        ((50, 30), "", "−2.81 in prizes"),
        ((50, 30, 20), "$", "−$2.81"),
        ((50_000, 30_000), "₹", "−₹3"),
        ((50, 30), "sek", "−2.81 SEK"),
    ],
)
def test_money_is_in_the_currency_that_was_typed(prizes, currency, said):
    assert Money.at(Table((10, 10, 10), prizes=prizes), currency).phrase(-2.809) == said


@pytest.mark.parametrize(
    "currency", ["", "$", "€", "r$", "₹", "₽", "sek", "%", "руб", "kr", "chips"]
)
@pytest.mark.parametrize("prizes", [(12.125, 1.5, 1.5), (9000,), (1000.5, *[500] * 9)])
def test_a_links_prizes_read_back_with_their_currency(prizes, currency):
    read = read_prizes(prizes_text(prizes, currency))
    assert (read.values, read.unit) == (prizes, currency)


@pytest.mark.parametrize(
    ("leak", "title"),
    [
        ({"unit": "bb"}, "Your mistakes"),
        ({"action": "shove", "depth_band": "up to 5 bb"}, "Your shoving mistakes with up to 5 bb"),
        (
            {"mistake": "tight", "position": "BTN", "unit": "pool"},
            "Playing too tight on the button under ICM",
        ),
        ({"hand": "K2o"}, "Your mistakes with K2o"),
    ],
)
def test_a_leak_is_titled_as_a_player_would_say_it(leak, title):
    assert leak_title(leak) == title
