"""Every decision at a push/fold table, and every way that the action can end."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from pokermath.table.table import MOST_ALL_IN, Table


@dataclass(frozen=True)
class Decision:
    seat: int
    facing: tuple[int, ...] = ()  # the seats that chose to go all-in before it

    @classmethod
    def named(cls, name: str) -> Decision:
        seat, *facing = (int(number) - 1 for number in name.split("v"))
        return cls(seat, tuple(facing))

    @cached_property
    def name(self) -> str:
        """`4v1v2` is seat 4 facing seats 1 and 2, counting from 1."""
        return "v".join(str(seat + 1) for seat in (self.seat, *self.facing))


@dataclass(frozen=True)
class Ending:
    chose: tuple[int, ...]
    had_no_choice: tuple[int, ...]  # all-in from posting, or a blind who covers everyone

    @property
    def seats(self) -> tuple[int, ...]:
        return self.chose + self.had_no_choice


class Tree:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.children: dict[Decision, tuple[Decision | Ending, ...]] = {}  # parents first
        self.endings: list[Ending] = []
        self._grow(self.next_after(-1, ()))
        self.decisions = list(self.children)

    def next_after(self, seat: int, chose: tuple[int, ...]) -> Decision | Ending:
        """What follows once every seat up to this one has acted."""
        table, forced = self.table, self.table.all_in_from_posting
        waiting = [each for each in range(seat + 1, len(table.stacks)) if each not in forced]
        if not waiting or len(chose) + len(forced) >= MOST_ALL_IN:
            return Ending(chose, forced)
        to_match = max((table.most_in[each] for each in chose + forced), default=0.0)
        if len(waiting) == 1 and table.posts[waiting[0]] >= to_match * (1 - 1e-12):
            return Ending(chose, (*forced, waiting[0]))
        return Decision(waiting[0], chose)

    def _grow(self, node: Decision | Ending) -> None:
        if isinstance(node, Ending):
            self.endings.append(node)
            return
        choices = node.facing, (*node.facing, node.seat)
        self.children[node] = tuple(self.next_after(node.seat, chose) for chose in choices)
        for child in self.children[node]:
            self._grow(child)
