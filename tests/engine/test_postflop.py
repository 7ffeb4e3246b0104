from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pokermath import InputError, calculate_equity, read_range
from pokermath.cards.deck import mask_of, read_board, read_cards
from pokermath.cards.suits import RENAMED_CARDS, RENAMED_COMBOS
from pokermath.kernels.threads import using_threads
from pokermath.postflop.boards import Deck
from pokermath.postflop.browse.solved_node import SolvedNode
from pokermath.postflop.browse.study_spots import STUDY_SPOTS
from pokermath.postflop.game import PostflopGame, PostflopLock
from pokermath.postflop.solver.iteration import estimate, solution_of, solve
from pokermath.postflop.solver.layout import streets_of
from pokermath.postflop.solver.strategies import Strategies
from pokermath.postflop.tree.nodes import build_tree, size_of_tree, step_of
from pokermath.postflop.tree.sizes import read_sizes, sizes_text
from pokermath.progress import finish
from pokermath.table.actions import Action, ActionKind
from tests.engine.postflop_program import LinearProgram
from tests.engine.postflop_twin import Twin


def game(
    oop="AA,33",
    ip="QQ",
    board="Ks9d7c4h2s",
    pot=100,
    stack=100,
    bets="100",
    raises="none",
    rules=(0, 0),
):
    ranges = read_range(oop).range, read_range(ip).range
    sizes = (read_sizes(bets)[0],) * 3
    return PostflopGame(
        ranges, read_board(board), pot, stack, sizes, read_sizes(raises, raises=True)[0], *rules
    )


def locked(played, **locks):
    made = (
        PostflopLock(path.replace("_", "-"), read_range(text).range) for path, text in locks.items()
    )
    return replace(played, locks=tuple(made))


def steps(path="", **fields):
    return " ".join(map(step_of, dict(build_tree(game(**fields)).paths())[path].actions))


def solved_at(path, played, accuracy=0.0005):
    street = finish(solve(played, accuracy)).street
    return SolvedNode(Deck(played), build_tree(played), street, path)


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


@pytest.mark.parametrize("slug", STUDY_SPOTS)
def test_a_study_spots_evs_sum_to_the_pot_wherever_they_are_shown(slug):
    spot = STUDY_SPOTS[slug]
    deck, root = Deck(spot.game), build_tree(spot.game)
    for path, _ in root.paths():
        here = SolvedNode(deck, root, spot.solution.street, path)
        if here.is_reached:
            assert (here.weights * here.evs).sum() / here.weights[0].sum() == pytest.approx(
                here.pot, rel=0.005
            )


@pytest.mark.parametrize("bet", [50, 100, 200])
def test_nuts_or_nothing_has_its_closed_form(bet):
    solution = finish(solve(game(stack=bet, bets="allin"), 0.0005))
    bluffs = bet / (100 + bet)
    assert solution.players[0].ev == pytest.approx(50 * (1 + bluffs), abs=0.1)
    assert solution.actions[1].frequency == pytest.approx((1 + bluffs) / 2, abs=0.02)


@pytest.mark.parametrize(
    "small",
    [
        game("TT+,AK:0.4,87s", "JJ-88,AQs:0.7,65s", "Ah7d2cTs5h", 100, 400, "50,100", "100"),
        game("AA,KQs:0.6,8h7h:0.3,6c5c", "TT:0.3,AsJs:0.8,KQs", "QhTh7s2s", 90, 210, "66", "allin"),
    ],
)
def test_the_solver_finds_the_value_of_the_linear_program(small):
    solution = finish(solve(small, 0.0005))
    # The two best responses bracket the value, and they are twice the exploitability apart.
    allowed = 2 * solution.exploitability * small.pot
    assert solution.exploitability <= 0.0005
    assert solution.players[0].ev == pytest.approx(LinearProgram(small).value(), abs=allowed)


def test_a_decision_has_each_combos_frequencies_and_evs():
    decision = solved_at("", game()).decision
    nuts, air = (np.flatnonzero(read_range(hand).range.weights) for hand in ("AA", "33"))
    assert decision.actions == (Action(ActionKind.CHECK), Action(ActionKind.ALL_IN, 100))
    assert decision.frequencies[1, nuts] == pytest.approx(1, abs=0.01)
    assert decision.frequencies[1, air] == pytest.approx(0.5, abs=0.02)
    # Against a check: the nuts are paid by half of the calls, and a bluff breaks even.
    assert decision.evs[1, nuts] == pytest.approx(50, abs=2)
    assert decision.evs[1, air] == pytest.approx(0, abs=2)
    assert not np.delete(decision.evs, [*nuts, *air], axis=1).any()


def test_a_decision_that_faces_a_bet_counts_from_folding():
    decision = solved_at("100", game("AA,33", "KK")).decision
    assert decision.seat == 1
    assert decision.evs[1, decision.frequencies[1] > 0] == pytest.approx([200] * 3, abs=0.1)


def test_a_card_that_a_range_always_holds_cant_come():
    turn = game("AsAh,AsKd:0.5", "QQ,JJ", "Ks9d7c4h", stack=400)
    coming = solved_at("x-x", turn, accuracy=1).coming_cards
    assert set(range(52)) - set(coming) == set(read_cards("Ks9d7c4hAs"))


@pytest.mark.parametrize("path", ["", "100-f", "100-c"])
def test_no_card_comes_in_play_after_a_fold_or_when_all_in(path):
    assert solved_at(path, game(board="Ks9d7c4h"), accuracy=1).coming_cards == ()


def test_a_path_that_the_tree_lacks_is_refused():
    with pytest.raises(InputError, match="aren't in this tree"):
        solved_at("x-50", game())


def test_with_no_betting_ev_is_equity():
    players = "99+,AK:0.3,7h6h", "QJs,22,AQo"
    solution = finish(solve(game(*players, "Qs9s2s", bets="none")))
    equity = calculate_equity(players, "Qs9s2s").players[0].equity
    first = solution.players[0]
    assert (first.equity, first.ev / 100, first.eqr) == pytest.approx((equity, equity, 1), abs=1e-5)


def stored(solver, array, node, board):
    """[action, hand] of one of the solver's arrays, for any board, whichever suits it solved."""
    deck, player, first = solver.deck, node.player, len(solver.deck.game.board)
    for renaming in deck.boards[0].renamings:
        index = 0
        for dealt in range(first + 1, len(board) + 1):
            mask = mask_of(RENAMED_CARDS[renaming, list(board[:dealt])].tolist())
            children = deck.boards[index].children
            index = next((at for at in children if deck.boards[at].mask == mask), None)
            if index is None:
                break
        else:
            count, width = len(node.children), solver.layout.widths[player]
            slot = solver.layout.boards[index, 0] + solver.places[node][1]
            rows = array[slot : slot + count * width].reshape(-1, count, 16).transpose(1, 0, 2)
            hands = np.searchsorted(
                deck.hands[player], RENAMED_COMBOS[renaming, deck.hands[player]]
            )
            return rows.reshape(count, -1)[:, hands].astype(float)
    raise AssertionError("the solver has no board like this one")


@pytest.mark.parametrize(
    "twinned",
    [
        game("TT+,AK:0.4,87s", "JJ-88,AQs:0.7,65s", "Ah7d2cTs5h", 100, 400, "50,100", "100"),
        game("AA,KQs:0.6,8h7h:0.3", "TT,AsJs:0.8,KQs", "QhTh7s2s", 90, 210, "66", "allin"),
        game(
            "AA,KQs:0.6", "TT,AJs:0.8,KQs", "QhTh7s2s", 90, 210, "66", "allin"
        ),  # two suits are alike
        game("AA:0.7,KQs", "JJ,ATs:0.4", "Qs9s2s", 100, 60, "allin"),  # and here three
        replace(
            game("TT+,87s", "JJ-88,65s", stack=400, bets="50", raises="100"), rake=5, rake_cap=12
        ),
        locked(
            game("TT+,87s", "JJ-88,65s", stack=400, bets="50,100", raises="100"),
            x="AA,87s:0.3",
            x_50_c="TT+:0.5",
        ),
        locked(
            replace(
                game("AA,KQs:0.6", "TT,AJs:0.8,KQs", "QhTh7s2s", 90, 210, "66", "allin"), rake=10
            ),
            x_x_3d_x_59="KdQd,AJs:0.5",  # on one of two suits that were alike
            x_59_f="AA:0.2",
        ),
    ],
)
def test_measuring_and_learning_match_the_slow_twin(twinned):
    # Rounding settles ties, so two solvers soon part ways. The twin starts from the solver's state.
    solver, twin = Strategies(twinned), Twin(twinned)
    twin.root = solver.root
    list(solver.learn_until(6))
    twin.value(0, "learn", 1)  # which lists every decision
    for key in twin.regrets:
        twin.regrets[key] = (
            stored(solver, solver.memory.regrets.view(np.float32), *key) * twinned.pot
        )
        twin.averages[key] = stored(solver, solver.memory.averages.view(np.float32), *key)

    list(solver.measure())
    found = solution_of(solver)
    assert found.exploitability == pytest.approx(twin.exploitability(), abs=1e-4)
    for player in range(2):
        assert found.players[player].ev == pytest.approx(twin.value(player, "average"), abs=0.01)

    list(solver.learn_until(7))
    twin.weights = [row / row.max() for row in twin.weights]
    twin.value(0, "learn", 7)
    for key in (key for key in twin.regrets if key[0].player == 0):
        learned = stored(solver, solver.memory.regrets.view(np.float32), *key) * twinned.pot
        assert np.abs(learned - twin.regrets[key]).max() < 0.01
        averaged = stored(solver, solver.memory.averages.view(np.float32), *key)
        assert np.abs(averaged - twin.averages[key]).max() < 1e-4


@settings(max_examples=15)
@given(
    st.permutations(range(52)), st.integers(1, 300), st.integers(1, 900), st.sampled_from([4, 5])
)
def test_the_evs_sum_to_the_pot_at_every_node(deck, pot, stack, cards):
    usual = game("20%", "22+,AT+:0.5", bets="40,120", raises="2.5x")
    dealt = PostflopGame(
        usual.ranges, tuple(deck[:cards]), pot, stack, usual.bets, usual.raises[: cards - 4]
    )
    solution, root = finish(solve(dealt, 0.05)), build_tree(dealt)
    assert solution.exploitability <= 0.05
    for path, _ in root.paths():
        here = SolvedNode(Deck(dealt), root, solution.street, path)
        if here.weights[0].sum() > 1:
            evs = [here.figures(player).ev for player in range(2)]
            assert sum(evs) == pytest.approx(here.pot, rel=0.002)


def test_rake_is_what_the_evs_fall_short_of_the_pot():
    players = finish(solve(replace(game(bets="none"), rake=5))).players
    assert [each.ev for each in players] == pytest.approx([47.5, 47.5])


def test_a_raked_game_is_not_called_solved_early():
    raked = replace(game("TT+,87s", "JJ-88,65s", stack=400, bets="50"), rake=10)
    assert 0 < finish(solve(raked, 0.0005)).exploitability <= 0.0005


def test_the_evs_sum_to_the_pot_however_small_the_weights():
    faint = game("AA:0.000000001,33:0.000000001", "QQ:0.000000001")
    assert [each.ev for each in finish(solve(faint, 0.001)).players] == pytest.approx(
        [75, 25], abs=0.3
    )


def test_a_player_locked_to_calling_is_never_bluffed():
    solution = finish(solve(locked(game(), **{"100_c": "QQ"}), 0.0005))
    assert solution.actions[1].frequency == pytest.approx(0.5, abs=0.005)
    assert solution.players[0].ev == pytest.approx(100, abs=0.2)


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


FLOP = game("TT+,AK,87s", "JJ-88,AQs,65s", "Qs9s2s", 100, 150, "50", "allin")


def test_sixteen_bits_reach_the_same_answer_in_half_the_memory():
    wide, narrow = (Strategies(FLOP, lambda _, bits=bits: bits == 16) for bits in (32, 16))
    for strategies in (wide, narrow):
        list(strategies.learn_until(100))
        list(strategies.measure())
    assert narrow.memory.regrets.nbytes * 2 == wide.memory.regrets.nbytes
    assert 0 < narrow.exploitability < min(1.5 * wide.exploitability, 0.005)
    assert solution_of(narrow).players[0].ev == pytest.approx(
        solution_of(wide).players[0].ev, abs=0.2
    )


def test_any_number_of_threads_gives_the_same_answer():
    with using_threads(lambda: 3):
        threaded = finish(solve(FLOP, 0.02))
    assert threaded == finish(solve(FLOP, 0.02))


def test_the_memory_estimate_covers_what_is_taken():
    sized = game("20%", "30%", "Qs9s2s", 200, 400, "50", "allin")
    solver = Strategies(sized, is_narrow=lambda _: True)
    taken = sum(np.asarray(array).nbytes for array in (*solver.memory, *solver.layout))
    assert taken <= estimate(sized, 0.005).memory <= 1.3 * taken


@pytest.mark.parametrize("slug", ["straightening-turn", "polarised-river"])
def test_a_sample_of_the_study_spots_is_recomputed(slug):
    spot = STUDY_SPOTS[slug]
    fresh = finish(solve(spot.game, spot.accuracy))
    assert fresh.players[0].ev == pytest.approx(
        spot.solution.players[0].ev, abs=spot.accuracy * spot.pot
    )


def test_the_shipped_dry_ace_is_of_its_game_and_keeps_its_figures():
    """Solving it takes 4 GB, so this checks the file and not the solver."""
    spot = STUDY_SPOTS["dry-ace-high"]
    shipped, counted = (
        spot.solution.players[0],
        calculate_equity(spot.ranges, spot.board).players[0],
    )
    assert shipped.combos == counted.combos == 464
    assert shipped.equity == pytest.approx(counted.equity)
    assert shipped.ev == pytest.approx(20.9, abs=0.3)
    assert spot.solution.actions[0].frequency > 0.9


@given(st.lists(st.sampled_from([*"01235.,/%x ", "pot", "allin", "none"])).map("".join))
def test_any_sizes_are_read_or_refused(text):
    with suppress(InputError):
        sizes = read_sizes(text, raises=True)[0]
        assert all(size.value > 0 or size.kind == "allin" for size in sizes)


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
