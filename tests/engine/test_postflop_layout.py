"""The flat arrays that the kernels walk, against the tree that they were made from."""

from dataclasses import replace

import numpy as np
import pytest

from pokermath.kernels.arrays import aligned_each
from pokermath.postflop.payoffs import Payoffs
from pokermath.postflop.solver import layout
from pokermath.postflop.solver.flat_tree import flatten, streets_of
from pokermath.postflop.solver.strategies import by_action
from pokermath.postflop.tree.nodes import build_tree
from tests.engine.postflop import game

WIDTHS = 32, 48


def random_game(seed):
    draw = np.random.default_rng(seed)
    bets = ",".join(map(str, draw.integers(20, 150, draw.integers(1, 3))))
    board, stack = "Ks9d7c4h2s"[: 6 + 2 * (seed % 3)], int(draw.integers(1, 600))
    played = game(board=board, stack=stack, bets=bets, raises=str(draw.choice(["none", "100"])))
    return replace(played, rake=float(draw.choice([0, 5])))


def walk(node, tree, reach_rows=(0, 0), line=0):
    """Yield each node, with the rows of the opponent's last action and of its street's start."""
    yield node, reach_rows, line
    rows = tree.arrays[0][:, layout.ROW]
    for child in node.children:
        after = list(reach_rows)
        after[1 - node.player] = rows[tree.numbers[child]]
        yield from walk(child, tree, tuple(after), line)
    if node.next_street:
        yield from walk(node.next_street, tree, reach_rows, rows[tree.numbers[node]])


@pytest.mark.parametrize("seed", range(12))
def test_the_flat_tree_says_what_a_walk_of_the_tree_does(seed):
    played = random_game(seed)
    root, payoffs = build_tree(played), Payoffs(played)
    tree = flatten(payoffs, streets_of(root), [None], WIDTHS, {})
    nodes, child_rows, chunks, street_chunks, stakes = tree.arrays
    rows, slots = {}, [[], [], []]
    for node, reach_rows, line in walk(root, tree):
        number = tree.numbers[node]
        own, at = nodes[number], np.searchsorted(chunks[:, layout.END_NODE], number, "right")
        assert street_chunks[node.street] <= at < street_chunks[node.street + 1]
        assert tuple(own[layout.REACH_ROW :]) == reach_rows
        assert own[layout.PARENT_ROW] == (-1 if node.action else line)
        rows.setdefault(at, []).append(own[layout.ROW])
        first = own[layout.FIRST_CHILD_ROW]
        below = [nodes[tree.numbers[child], layout.ROW] * 48 for child in node.children]
        assert child_rows[first : first + own[layout.CHILDREN]].tolist() == below
        if node.children:
            size = len(node.children) * WIDTHS[node.player]
            slots[node.street] += range(own[layout.SLOT], own[layout.SLOT] + size)
        elif not node.next_street:
            place = own[layout.ROW] - chunks[at, layout.FIRST_ENDING]
            lane = chunks[at, layout.FIRST_STAKE] + place
            assert 0 <= place < chunks[at, layout.ENDINGS]
            assert (place < chunks[at, layout.SHOWDOWNS]) == (node.folder is None)
            assert tree.ending_reaches[:, lane].tolist() == [row * 48 for row in reach_rows]
            assert tree.ending_lines[lane] == line
            flat, showdown, split = stakes[:, :, lane].T
            in_pots = np.array([flat, flat + showdown + split, flat + 2 * showdown]).T + 0.5
            assert in_pots * payoffs.pot == pytest.approx(payoffs.at([node])[0], abs=1e-3)
    assert [sorted(each) for each in slots] == [list(range(count)) for count in tree.slots]
    # A chunk shares no row with those of earlier streets, which are still in use.
    for at, own in rows.items():
        street = np.searchsorted(street_chunks, at, "right") - 1
        in_use = [0, *own, *(row for each in range(street_chunks[street]) for row in rows[each])]
        assert len(set(in_use)) == len(in_use)
        assert max(own) < tree.rows


def test_a_river_with_many_lines_is_split_into_chunks():
    played = game(board="Ks9d7c", stack=600, bets="33,75", raises="100")
    chunks = flatten(Payoffs(played), streets_of(build_tree(played)), [None], WIDTHS, {}).arrays[2]
    assert len(chunks) > 3
    assert chunks[2:, layout.ENDINGS].max() <= 64


def test_unraked_chips_pay_what_settling_each_pot_does():
    played = replace(game(pot=75, stack=300, bets="50", raises="100"), other_chips=(0.0, 40.0))
    endings = [node for node in build_tree(played).on_this_street() if not node.children]
    settled = Payoffs(replace(played, rake=5, rake_cap=0))
    assert Payoffs(played).at(endings).tolist() == settled.at(endings).tolist()


def test_kept_averages_become_shares_and_a_hand_with_none_plays_evenly():
    kept = np.random.default_rng(0).integers(1, 256, (2, 3, 16)).astype(np.uint8)
    kept[1, :, 15] = 0
    by_hand = np.maximum(np.concatenate(kept, axis=1), 1.0)
    assert by_action(kept.ravel(), 3) == pytest.approx(by_hand / by_hand.sum(axis=0))


def test_arrays_in_one_block_are_aligned_and_apart():
    arrays = aligned_each([1, 0, 64, 65, 7], np.uint16)
    for number, array in enumerate(arrays):
        array += number
    assert [set(each) for each in arrays] == [{0}, set(), {2}, {3}, {4}]
    assert [each.ctypes.data % 64 for each in arrays if len(each)] == [0] * 4
    assert [len(each) for each in arrays] == [1, 0, 64, 65, 7]
