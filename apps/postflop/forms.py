import re
from dataclasses import replace

from django.forms import BoundField
from django.http import QueryDict

from apps.postflop.requests import (
    COLOURS,
    PLAYER_KEYS,
    USUAL_ACCURACY,
    USUAL_NAMES,
    Labels,
    LockEdit,
    NodeRequest,
    PostflopRequest,
    bet_names,
    split_stacks,
)
from apps.postflop.work import check_limits, is_worth_solving_quickly, study_request
from apps.web.fields import (
    AmountField,
    BoardField,
    ChoiceField,
    HandField,
    PrizesField,
    RangeField,
    StacksField,
    TextField,
    WholeNumberField,
)
from apps.web.forms import Request, ToolForm
from apps.web.links import Address, Preset
from apps.web.tournament_forms import LobbyForm
from pokermath.amounts import AmountList
from pokermath.cards.deck import cards_text
from pokermath.errors import InputError
from pokermath.postflop.browse.study_spots import CHIPS_PER_BLIND, STUDY_SPOTS, StudySpot
from pokermath.postflop.game import (
    CHIPS_ALONE,
    MOST_CHIPS,
    STREETS,
    Bets,
    PostflopGame,
    PostflopLock,
    with_the_pot,
)
from pokermath.postflop.tree.nodes import build_tree
from pokermath.postflop.tree.paths import Place, follow, locked_nodes, read_path
from pokermath.postflop.tree.sizes import Sizes, read_sizes
from pokermath.ranges.starters import BIG_BLIND_CALL, BUTTON_OPEN
from pokermath.table.table import MOST_SEATS
from pokermath.text import is_blank, quote
from pokermath.value import Payouts

_LOCK_FIELD = re.compile(r"lock-[0-9A-Za-z-]{1,200}")
_MOST_LOCKS, _LONGEST_NAME = 40, 16
_DEEP_POTS = 200
_USUAL_BETS, _USUAL_RAISES = "66", "60"
_STREET_FIELDS = dict.fromkeys((f"{street}_bets" for street in STREETS), "")
_OWN_SIZES = {
    f"{player}_{name}": f"{player.upper()} {name.replace('_', ' ')}"
    for name in ("bets", *_STREET_FIELDS, "raises")
    for player in PLAYER_KEYS
}
_SIZE_PRESETS = {
    "One size": {"bets": "66", **_STREET_FIELDS, "raises": "allin"},
    "Usual": {"bets": "60", **_STREET_FIELDS, "flop_bets": "33,75", "raises": "60"},
    "Two sizes": {"bets": "33,100", **_STREET_FIELDS, "raises": "60"},
}
_POT_PRESETS = {
    name: {
        "oop": spot.ranges[0],
        "ip": spot.ranges[1],
        "pot": str(spot.pot),
        "stack": str(spot.stack),
        "names": ",".join(spot.names),
        "bb": str(CHIPS_PER_BLIND),
    }
    for name, spot in (
        ("Single-raised pot", STUDY_SPOTS["dry-ace-high"]),
        ("Three-bet pot", STUDY_SPOTS["three-bet-king-high"]),
    )
}


class SizesField(TextField):
    def __init__(self, label: str, raises: bool = False) -> None:
        super().__init__(label)
        self.raises = raises

    def read(self, text: str) -> Sizes:
        sizes, self.notes = read_sizes(text, raises=self.raises)
        return sizes


class PathField(TextField):
    blank = ""

    def read(self, text: str) -> str:
        return read_path(text)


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


class PathForm(ToolForm[Request]):
    node = PathField("Actions")

    def read_place(self, game: PostflopGame) -> Place:
        path = self.cleaned_data["node"]
        last_street = game.first_street + len(re.findall("[2-9TJQKA][cdhs]", path))
        found = follow(game, build_tree(game, last_street), path)
        if found.path != path:
            if self.is_for_api:
                raise InputError(f"This tree has no line {quote(path)}.", "node")
            self.note("Some of this link's actions aren't in this tree, so it stops short of them.")
        return found


class NodeForm(PathForm[Request]):
    """The fields that choose what a page shows of a solution."""

    player = ChoiceField(
        "Range", {"acting": "To act", "oop": "Out of position", "ip": "In position"}
    )
    colour = ChoiceField("Colour by", COLOURS)
    hand = HandField("Hand")
    kind = TextField("Kind of hand")
    always = TextField("Always")  # these two take a step, and lock it for the kind or else the hand
    never = TextField("Never")

    @property
    def view_fields(self) -> list[BoundField]:
        return [self[name] for name in ("node", "player", "colour", "hand", "kind")]

    def typed(self) -> dict[str, str]:
        return {
            name: text for name, text in super().typed().items() if name not in ("always", "never")
        }

    def with_view(self, asked: PostflopRequest) -> PostflopRequest:
        data = self.cleaned_data
        player = PLAYER_KEYS.index(data["player"]) if data["player"] in PLAYER_KEYS else None
        hand = next(iter(data["hand"].class_weights.nonzero()[0].tolist()), None)
        combos = data["hand"].weights.nonzero()[0].tolist()
        combo = combos[0] if len(combos) == 1 else None
        path, step = self.read_place(asked.game).path, data["always"] or data["never"]
        return replace(
            asked,
            shown=NodeRequest(path, player, data["colour"], hand, combo, data["kind"] or ""),
            edit=LockEdit(step, bool(data["always"])) if step else None,
        )


class StudySpotForm(NodeForm[PostflopRequest]):
    page = "study-spots"

    def __init__(self, query: QueryDict, spot: StudySpot) -> None:
        super().__init__(query)
        self.spot = spot

    @property
    def address(self) -> Address:
        own = super().address
        return Address(f"{own.path}{self.spot.slug}/", own.fields)

    def build(self) -> PostflopRequest:
        return self.with_view(study_request(self.spot))


class PostflopGameForm(LobbyForm[Request]):
    """A game, which a drill takes too."""

    field_order = ["oop", "ip", "b", "pot", "stack", "bets", *_STREET_FIELDS, "raises"]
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
    bets = SizesField("Bets, % of pot")
    flop_bets = SizesField("Flop bets")
    turn_bets = SizesField("Turn bets")
    river_bets = SizesField("River bets")
    raises = SizesField("Raises", raises=True)
    donks = SizesField("Leads, after a call")
    add_allin = AmountField("Add all-in, %")
    force_allin = AmountField("Force all-in, %")
    accuracy = AmountField("Accuracy, % of pot")
    rake = AmountField("Rake, %")
    rake_cap = AmountField("Rake cap, in chips")
    names = NamesField("The players")
    bb = AmountField("Chips in a big blind")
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
        for name, label in _OWN_SIZES.items():
            self.fields[name] = SizesField(label, raises=name.endswith("raises"))
        self._lock_names = [*filter(_LOCK_FIELD.fullmatch, query)][: _MOST_LOCKS + 1]
        for name in self._lock_names:
            self.fields[name] = RangeField(f"Locked: {name.removeprefix('lock-')}")

    def takes(self, name: str) -> bool:
        return name in self.fields

    def read_request(self) -> PostflopRequest:
        data = self.cleaned_data
        accuracy = round(self._percent("accuracy", USUAL_ACCURACY * 100, 0.01, 100) / 100, 12)
        stack, other_chips, payouts = self._stacks_and_payouts()
        if stack > _DEEP_POTS * data["pot"]:
            self.note(
                f"The stack is over {_DEEP_POTS} pots. A solve this deep can take far longer than "
                "estimated, or end short of the accuracy, so check its exploitability."
            )
        rake = self._percent("rake", 0, 0, 50)
        if data["rake_cap"] and not rake:
            self.note("There is no rake, so its cap wasn't used.")
        game = PostflopGame(
            ranges=(data["oop"], data["ip"]),
            board=data["b"],
            pot=data["pot"],
            stack=stack,
            bets=self._bets_by_street("oop"),
            raises=self._raises("oop"),
            add_allin=self._percent("add_allin", 150, 0, 10**6),
            force_allin=self._percent("force_allin", 20, 0, 10**6),
            ip_bets=self._bets_by_street("ip"),
            ip_raises=self._raises("ip"),
            donks=data["donks"],
            rake=rake,
            rake_cap=self._rake_cap(),
            holds_earlier_play=data["earlier"] == "held",
            later_locks_wait=data["locks_from"] == "street",
            payouts=payouts,
            other_chips=other_chips,
        )
        self._note_unused_bets()
        labels = Labels(data["names"], self.number("bb")).for_game(game, data["prizes"].unit)
        asked = PostflopRequest(game, accuracy, labels=labels, is_quick=self._is_quick(game))
        check_limits(asked)  # before the tree is built, to read the locks against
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

    def _first_given(self, *names: str) -> Sizes | None:
        given = (self.cleaned_data[name] for name in names)
        return next((sizes for sizes in given if sizes is not None), None)

    def _bets_by_street(self, player: str) -> Bets:
        flop, turn, river = (self._bets(player, street) for street in STREETS)
        return flop, turn, river

    def _bets(self, player: str, street: str) -> Sizes:
        if (sizes := self._first_given(*bet_names(player, street))) is not None:
            return sizes
        if street in STREETS[len(self.cleaned_data["b"]) - 3 :]:
            self.note(
                f"No size was given for the {street}, so its bets are {_USUAL_BETS}% of the pot."
            )
        return read_sizes(_USUAL_BETS)[0]

    def _note_unused_bets(self) -> None:
        played = STREETS[len(self.cleaned_data["b"]) - 3 :]
        own = [bet_names(player, street)[:-1] for player in PLAYER_KEYS for street in played]
        if self.cleaned_data["bets"] is not None and all(
            self._first_given(*names) is not None for names in own
        ):
            self.note("Every street has sizes of its own, so the general bet sizes weren't used.")

    def _raises(self, player: str) -> Sizes:
        if (sizes := self._first_given(f"{player}_raises", "raises")) is not None:
            return sizes
        self.note(f"No raise size was given, so raises are {_USUAL_RAISES}% of the pot.")
        return read_sizes(_USUAL_RAISES)[0]

    def _percent(self, name: str, default: float, least: float, most: float) -> float:
        amount, value = self.cleaned_data[name], self.number(name, default)
        if (amount and amount.unit not in ("", "%")) or not least <= value <= most:
            raise InputError(
                f"{self.quoted(name)} isn't a percentage from {least:g} to {most:,}.", name
            )
        return value


class PostflopForm(NodeForm[PostflopRequest], PostflopGameForm[PostflopRequest]):
    page = "postflop"
    example = {
        **{"oop": BIG_BLIND_CALL.text, "ip": BUTTON_OPEN.text, "b": "Ah7d2cTs5h"},
        **{"pot": 100, "stack": 400, "bets": "50,100", "raises": "100"},
    }

    compare = ChoiceField("Compare with", {"none": "Nothing", "chips": "The same spot in chips"})
    locked_on = BoardField("The locks' board")

    @property
    def locks_board(self) -> str:
        """The page keeps this while Board is edited, so that no edit there can lose a lock."""
        board = self.cleaned_data.get("locked_on") or self.cleaned_data.get("b")
        return cards_text(board) if board and self._has_locks else ""

    @property
    def are_locks_set_aside(self) -> bool:
        """Whether they were made on another board. The order of a flop's cards doesn't matter."""
        made_on, board = self.cleaned_data.get("locked_on"), self.cleaned_data.get("b")
        if not (made_on and board and self._has_locks):
            return False
        return ({*made_on[:3]}, made_on[3:]) != ({*board[:3]}, board[3:])

    @property
    def locking_here(self) -> Preset:
        return self.address.preset("", locked_on=cards_text(self.cleaned_data["b"]))

    @property
    def _has_locks(self) -> bool:
        return any(self.query.get(name) for name in self._lock_names)

    def typed(self) -> dict[str, str]:
        typed = super().typed()
        if typed.get("locked_on") == typed.get("b") or not self._has_locks:
            typed.pop("locked_on", None)
        return typed

    def _locks(self, game: PostflopGame) -> tuple[PostflopLock, ...]:
        if not self.are_locks_set_aside:
            return super()._locks(game)
        if self.is_for_api:
            raise InputError("The locks were made on another board.", "locked_on")
        return ()

    @property
    def size_presets(self) -> list[Preset]:
        return self.address.presets(_SIZE_PRESETS)

    @property
    def pot_presets(self) -> list[Preset]:
        return self.address.presets(_POT_PRESETS)

    @property
    def lock_fields(self) -> list[BoundField]:
        return [self[name] for name in self._lock_names]

    @property
    def own_size_fields(self) -> list[BoundField]:
        return [self[name] for name in _OWN_SIZES]

    @property
    def has_street_sizes(self) -> bool:
        return any(self.query.get(name) for name in _STREET_FIELDS)

    @property
    def has_own_sizes(self) -> bool:
        return any(self.query.get(name) for name in (*_OWN_SIZES, "donks"))

    def build(self) -> PostflopRequest:
        asked = self.read_request()
        is_compared = self.cleaned_data["compare"] == "chips" and asked.game.payouts != CHIPS_ALONE
        return self.with_view(replace(asked, is_compared=is_compared))
