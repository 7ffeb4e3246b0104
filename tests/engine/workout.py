"""Inputs of many shapes, since numba compiles again for each new type or layout of an array."""

from pokermath import calculate_equity
from pokermath.cards import read_cards
from pokermath.holdings import holdings_on


def work_every_kernel():
    for board in ("", "9h8c2h", "9h8c2h3d", "9h8c2h3d3s"):
        for players in (
            ["AsKs", "QdQh"],
            ["AsKs", "QdQh", "7c6c"],
            ["AsKs", "30%"],
            ["AA", "KK", "QQ"],
            ["JJ+"] * 7,
            ["AsKs", "random", "random", "10%"],
        ):
            calculate_equity(players, board, "4c4d4h4s", deals=100)
            calculate_equity(players, board, method="simulate", deals=100)
        if board:
            holdings_on(read_cards(board))
