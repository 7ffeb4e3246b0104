"""The fields of a postflop game: its ranges, board, stacks, prizes and locks."""

import re
from dataclasses import replace

from django.http import QueryDict

from apps.postflop.forms.sizes import STREET_FIELDS, SizesForm
from apps.postflop.requests import (
    PLAYER_KEYS,
    USUAL_ACCURACY,
    USUAL_NAMES,
    Labels,
    PostflopRequest,
    split_stacks,
)
from apps.postflop.work import check_limits, is_worth_solving_quickly
from apps.web.fields import (
    AmountField,
    BoardField,
    ChoiceField,
    PrizesField,
    RangeField,
    StacksField,
    TextField,
    WholeNumberField,
)
from apps.web.forms import Request
from apps.web.tournament_forms import LobbyForm
from pokermath.amounts import AmountList
from pokermath.errors import InputError
from pokermath.postflop.game import (
    CHIPS_ALONE,
    MOST_CHIPS,
    PostflopGame,
    PostflopLock,
    with_the_pot,
)
from pokermath.postflop.solver.iteration import NOT_QUICK, has_a_huge_bet
from pokermath.postflop.tree.nodes import build_tree, real_actions
from pokermath.postflop.tree.paths import locked_nodes, read_path, steps_of
from pokermath.table.table import MOST_SEATS
from pokermath.text import is_blank
from pokermath.value import Payouts
from pokermath.value.rake import MOST_RAKE

_LOCK_FIELD = re.compile(r"lock-[0-9A-Za-z-]{1,200}")
_MOST_LOCKS, _LONGEST_NAME = 40, 16
_DEEP_POTS, _MOST_GIVEN = 200, 60


class NamesField(TextField):
    blank = USUAL_NAMES

    def read(self, text: str) -> tuple[str, ...]:
        names = tuple(" ".join(name.split()) for name in re.split(r"[,;/]| vs? ", text))
        if (
            len(set(names)) != 2
            or len(names) != 2
            or not all(0 < len(name) <= _LONGEST_NAME for name in names)
        ):
            raise InputError(
                f"Give two different names of up to {_LONGEST_NAME} letters, like BB, BTN."
            )
        return names


class PathField(TextField):
    blank = ""

    def read(self, text: str) -> str:
        return read_path(text)


class PostflopGameForm(SizesForm[Request], LobbyForm[Request]):
    """A game, which a drill takes too."""

    field_order = ["oop", "ip", "b", "pot", "stack", "bets", *STREET_FIELDS, "raises"]
    field_for = {"board": "b"}

    oop = RangeField("Out of position", missing="Give the range of the player who acts first.")
    ip = RangeField("In position", missing="Give the range of the player who acts last.")
    b = BoardField("Board", missing="Give a flop, a turn or a river, like Ah7d2c.")
    pot = WholeNumberField("Pot", 1, MOST_CHIPS, missing="Give the pot, in whole chips.")
    stack = WholeNumberField("Stack behind", 1, MOST_CHIPS)
    stacks = StacksField("Each stack behind: OOP, IP, and then the other seats")
    prizes = PrizesField("Prizes left")
    field = StacksField("Stacks at other tables")
    method = ChoiceField("Method", {"auto": "By size", "quick": "Quick", "exact": "Exact"})
    add_allin = AmountField("Add all-in, %")
    force_allin = AmountField("Force all-in, %")
    accuracy = AmountField("Accuracy, % of pot")
    rake = AmountField("Rake, %")
    rake_cap = AmountField("Rake cap, in chips")
    names = NamesField("The players")
    bb = AmountField("Chips in a big blind")
    line = PathField("What really happened on this street")
    given = WholeNumberField("Its actions that the ranges follow", 0, _MOST_GIVEN)
    earlier = ChoiceField(
        "A locked player's earlier play", {"held": "Held as solved", "free": "Solved again"}
    )

    locks_from = ChoiceField(
        "A turn or river lock is solved from", {"start": "The first street", "street": "Its street"}
    )

    def __init__(self, query: QueryDict, raw_query: str = "") -> None:
        super().__init__(query, raw_query)
        if is_blank(query.get("stacks", "")):
            self.fields["stack"].missing = "Give the stack, in whole chips."  # type: ignore[attr-defined]
        self._lock_names = [*filter(_LOCK_FIELD.fullmatch, query)][: _MOST_LOCKS + 1]
        for name in self._lock_names:
            self.fields[name] = RangeField(f"Locked: {name.removeprefix('lock-')}")

    def takes(self, name: str) -> bool:
        return name in self.fields

    def read_request(self) -> PostflopRequest:
        data = self.cleaned_data
        accuracy = round(self.percentage("accuracy", USUAL_ACCURACY * 100, 0.01, 100) / 100, 12)
        stack, other_chips, payouts = self._stacks_and_payouts()
        if stack > _DEEP_POTS * data["pot"]:
            self.note(
                f"The stack is over {_DEEP_POTS} pots. A solve this deep can take far longer than "
                "estimated, or end short of the accuracy, so check its exploitability."
            )
        rake = self.percentage("rake", 0, 0, MOST_RAKE)
        if data["rake_cap"] and not rake:
            self.note("There is no rake, so its cap wasn't used.")
        game = PostflopGame(
            ranges=(data["oop"], data["ip"]),
            board=data["b"],
            pot=data["pot"],
            stack=stack,
            bets=self.bets_by_street("oop"),
            raises=self.raises_of("oop"),
            add_allin=self.percentage("add_allin", 150, 0, 10**6),
            force_allin=self.percentage("force_allin", 20, 0, 10**6),
            ip_bets=self.bets_by_street("ip"),
            ip_raises=self.raises_of("ip"),
            donks=data["donks"],
            rake=rake,
            rake_cap=self._rake_cap(),
            holds_earlier_play=data["earlier"] == "held",
            later_locks_wait=data["locks_from"] == "street",
            payouts=payouts,
            other_chips=other_chips,
            later_raises=data["later_raises"] if len(data["b"]) < 5 else None,
            line=tuple(steps_of(data["line"])),
            given=data["given"] or 0,
        )
        if game.given > len(real_actions(game)):
            raise InputError(
                f"Only {len(game.line)} actions are listed as having happened.", "given"
            )
        self.note_unused_bets()
        labels = Labels(data["names"], self.number("bb")).for_game(game, data["prizes"].unit)
        asked = PostflopRequest(game, accuracy, labels=labels, is_quick=self._is_quick(game))
        check_limits(asked)  # before the tree is built, to read the locks against
        if data["method"] == "auto" and not game.first_street and has_a_huge_bet(game):
            self.note(f"{NOT_QUICK} This one is exact.")
        if locks := self._locks(game):
            waits = game.later_locks_wait or asked.is_quick
            asked = replace(asked, game=replace(game, locks=locks, later_locks_wait=waits))
            check_limits(asked)
            if waits > game.later_locks_wait and any(lock.cards for lock in locks):
                self.note(
                    "In a quick solve, a turn or river lock changes only its own street and what "
                    "follows. For its effect on the flop, use the exact method."
                )
        return replace(asked, accuracy=USUAL_ACCURACY) if asked.is_quick else asked

    def _is_quick(self, game: PostflopGame) -> bool:
        method, has_accuracy = self.cleaned_data["method"], bool(self.cleaned_data["accuracy"])
        if method != "quick":
            return method == "auto" and not has_accuracy and is_worth_solving_quickly(game)
        if game.first_street:
            self.note("Only a flop has a quick method, so this was solved exactly.")
        elif has_accuracy:
            self.note("The quick method has no target, so the accuracy wasn't used.")
        return not game.first_street

    def _stacks_and_payouts(self) -> tuple[int, tuple[float, ...], Payouts]:
        """Return a game's `stack`, `other_chips` and `payouts`."""
        data = self.cleaned_data
        stacks: AmountList = data["stacks"]
        if not stacks.values:
            if data["prizes"].values:
                message = "Prizes need every stack at the table, with the two players first."
                raise InputError(message, "stacks")
            stacks = AmountList((data["stack"],) * 2, ("", ""))
        elif not 2 <= len(stacks.values) <= MOST_SEATS:
            raise InputError(
                f"Give 2 to {MOST_SEATS} stacks, with the two players first.", "stacks"
            )
        elif stacks.unit not in ("", "chips"):
            raise InputError("Give the stacks in chips, like the pot.", "stacks")
        elif not 1 <= min(stacks.values) <= max(stacks.values) <= MOST_CHIPS:
            raise InputError(f"Each stack is from 1 to {MOST_CHIPS:,} chips.", "stacks")
        stack, other_chips = split_stacks(stacks.values)
        if data["stack"] not in (None, stack):
            self.note(
                f"Each stack was given, so the stack behind is the shorter player's {stack:,}."
            )
        seated = replace(stacks, values=with_the_pot(stacks.values, data["pot"]))
        payouts = self.read_payouts(seated, self.number("bb"))
        return stack, (0.0, 0.0) if payouts == CHIPS_ALONE else other_chips, payouts

    def refuse(self, error: InputError) -> None:
        if error.seat:
            self.add_error(PLAYER_KEYS[error.seat - 1], str(error))
        else:
            super().refuse(error)

    def _locks(self, game: PostflopGame) -> tuple[PostflopLock, ...]:
        given = [
            name for name in self._lock_names if self.cleaned_data[name] is not RangeField.blank
        ]
        if len(given) > _MOST_LOCKS:
            raise InputError(f"A game has at most {_MOST_LOCKS} locks.", given[-1])
        root = build_tree(game, 2 if given else -1)
        locks: dict[str, PostflopLock] = {}
        for name in given:
            lock = PostflopLock(read_path(name.removeprefix("lock-")), self.cleaned_data[name])
            if lock.path in locks:
                raise InputError("This locks the same action as another field. Keep one.", name)
            try:
                locked_nodes(replace(game, locks=(*locks.values(), lock)), root)
                locks[lock.path] = lock
            except InputError as error:
                if self.is_for_api or error.code != "no_such_line":
                    raise InputError(str(error), name) from None
                self.note(f"{error} That lock is set aside.")
        return tuple(locks[path] for path in sorted(locks))

    def _rake_cap(self) -> float | None:
        if not (cap := self.cleaned_data["rake_cap"]):
            return None
        if cap.unit == "%" or (cap.unit == "bb" and not self.number("bb")):
            raise InputError(
                f"Give the cap in chips, not as {self.quoted('rake_cap')}.", "rake_cap"
            )
        return float(cap.value * (self.number("bb") if cap.unit == "bb" else 1))
