"""Reading bet sizes, and the betting tree that grows from them."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokermath import InputError
from pokermath.postflop.solver.flat_tree import streets_of
from pokermath.postflop.tree.nodes import build_tree, size_of_tree, step_of
from pokermath.postflop.tree.sizes import read_sizes, sizes_text
from tests.engine.postflop import game


def steps(path="", **fields):
    return " ".join(map(step_of, dict(build_tree(game(**fields)).paths())[path].actions))


@pytest.mark.parametrize(
    ("fields", "path", "expected"),
    [
        ({"pot": 50, "bets": "33,75,33.5"}, "", "x 17 38"),  # half up, and no duplicates
        ({"bets": "0.1,500"}, "", "x 1 100"),
        ({"bets": "50", "raises": "50,3x,1.2x", "stack": 999}, "50", "f c 100 150"),
        ({"bets": "50", "raises": "3x", "stack": 999}, "50-150", "f c 450"),
        ({"bets": "50", "stack": 150, "rules": (150, 0)}, "", "x 50 150"),
        ({"bets": "50", "stack": 151, "rules": (150, 0)}, "", "x 50"),
        ({"bets": "50", "stack": 350, "rules": (150, 0)}, "50", "f c 350"),
        ({"bets": "50", "stack": 90, "rules": (0, 20)}, "", "x 90"),
        ({"bets": "50", "stack": 91, "rules": (0, 20)}, "", "x 50"),
        ({"raises": "allin"}, "100", "f c"),
        ({"bets": "2e", "stack": 400}, "", "x 100"),  # 100, and then 300 into 300
        ({"bets": "1e", "stack": 400}, "", "x 400"),
    ],
)
def test_the_sizes_offered(fields, path, expected):
    assert steps(path, **fields) == expected


@pytest.mark.parametrize(
    ("text", "raises", "said"),
    [
        ("50,big", False, "“big” in “50,big” isn't a size"),
        ("3x", False, "“3x” in “3x” isn't a size. Write them like 33,75"),
        ("0", False, "“0” in “0” isn't a size"),
        ("1x", True, "“1x” in “1x” isn't a size. Write them like 60, 3x"),
        ("2,25x", True, "has a decimal comma"),
        (",", False, "has no size in it"),
    ],
)
def test_a_bad_size_is_refused(text, raises, said):
    with pytest.raises(InputError, match=said):
        read_sizes(text, raises=raises)


@pytest.mark.parametrize(
    ("text", "read"), [("75% pot", "75"), ("1/2, 2/3 pot", "50,66.67"), ("33/pot", "33,100")]
)
def test_sizes_as_people_write_them(text, read):
    assert sizes_text(read_sizes(text)[0]) == read


@given(st.lists(st.sampled_from([*"01235.,/%x ", "pot", "allin", "none"])).map("".join))
def test_any_sizes_are_read_or_refused(text):
    with suppress(InputError):
        sizes = read_sizes(text, raises=True)[0]
        assert all(size.value > 0 or size.kind == "allin" for size in sizes)


def test_each_player_has_their_own_sizes_and_leads_have_theirs():
    sizes = {text: read_sizes(text)[0] for text in ("25", "50", "75")}
    own = replace(
        game(board="Ks9d7c4h", stack=900, bets="50"), ip_bets=(sizes["75"],) * 3, donks=sizes["25"]
    )
    nodes = dict(build_tree(own).paths())
    offered = [
        nodes["x"],
        nodes["x-75-c"].next_street,
        nodes["x-x"].next_street,
        nodes["50-c"].next_street,
    ]
    assert [step_of(node.actions[1]) for node in offered] == ["75", "63", "50", "100"]


@settings(max_examples=40, deadline=None)
@given(
    board=st.sampled_from(["Ks9d7c", "Ks9d7c4h", "Ks9d7c4h2s"]),
    stack=st.integers(1, 600),
    bets=st.sampled_from(["none", "50", "33,100", "75,allin"]),
    raises=st.sampled_from(["none", "60", "3x,allin"]),
    rules=st.sampled_from([(0, 0), (150, 20)]),
)
def test_a_tree_is_counted_as_it_is_built(**fields):
    size, streets = size_of_tree(game(**fields)), streets_of(build_tree(game(**fields)))
    for street, lines in enumerate(streets):
        nodes = [node for _, own in lines for node in own]
        assert size.nodes[street] == len(nodes)
        for player in (0, 1):
            choices = sum(len(node.children) for node in nodes if node.player == player)
            assert size.choices[street][player] == choices
