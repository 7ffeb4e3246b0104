"""A drill's link. It has the fields of the tool that it drills, and a few of its own."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, ClassVar

from django.forms import BoundField
from django.http import QueryDict

from apps.postflop.forms.games import PostflopGameForm
from apps.postflop.forms.nodes import PathForm
from apps.postflop.requests import PLAYER_KEYS, PostflopRequest
from apps.preflop.forms.games import LOCK_FIELD, EqualStacksForm, OwnTableForm
from apps.preflop.words import SPOTS, all_in_word, spot_of
from apps.reports.forms import FlopsForm
from apps.trainer.dealers.postflop import POSTFLOP_SPOTS
from apps.trainer.models import DEPTH_BANDS, MISSED_HANDS
from apps.trainer.requests import (
    LEAK_FIELDS,
    MOST_DRILLED_FLOPS,
    USUAL_LENGTH,
    LeakDrill,
    MissedHandsDrill,
    PostflopDrill,
    RoundOptions,
    TableDrill,
)
from apps.web.fields import ChoiceField, HandField, TextField, WholeNumberField
from apps.web.forms import Request, ToolForm
from pokermath.amounts import amount_text
from pokermath.cards.combos import CLASS_NAMES
from pokermath.errors import InputError
from pokermath.postflop.game import STREETS
from pokermath.postflop.tree.nodes import build_tree
from pokermath.postflop.tree.paths import Place, follow
from pokermath.preflop.charts.heads_up import SHALLOWEST
from pokermath.preflop.charts.presets import DEPTHS, RAISING_DEPTHS
from pokermath.preflop.game import PreflopGame
from pokermath.preflop.seat_names import by_seat_name
from pokermath.preflop.solver.two_seats import DEEPEST_FAST_PATH
from pokermath.preflop.tree.nodes import PreflopNode
from pokermath.preflop.tree.rules import DEEPEST_STACK
from pokermath.table.positions import position_name, seats_called, split_positions
from pokermath.text import TypedText, is_blank, listed

USUAL_DEPTHS = "5-15"
_MOST_DEPTHS = {"heads-up": 60, "table": 8, "raising": len(RAISING_DEPTHS)}
_DEPTH_OR_SPAN = re.compile(r"[0-9]{1,3}(?:\.[0-9]+)?(?:-[0-9]{1,3}(?:\.[0-9]+)?)?")


class RoundForm(ToolForm[Request]):
    """What every kind of drill takes."""

    page = "trainer"
    called = "This kind of drill"
    example = {"stack": USUAL_DEPTHS}
    controls: ClassVar[set[str]] = {"length", "clock"}  # the fields that its page shows

    length = ChoiceField(
        "Round", {"10": "10", "25": "25", "50": "50", "endless": "Endless"}, str(USUAL_LENGTH)
    )
    clock = WholeNumberField("Shot clock, in seconds", 0, 120)

    @property
    def carried_fields(self) -> list[BoundField]:
        """The page has no control for these fields, but must carry them along."""
        return [field for field in self if field.name not in self.controls]

    def read_options(self) -> RoundOptions:
        length, clock = self.cleaned_data["length"], self.cleaned_data["clock"]
        return RoundOptions(None if length == "endless" else int(length), clock or None)


class DealtForm(RoundForm[Request]):
    """A drill that deals new hands."""

    controls = RoundForm.controls | {"mode"}

    hand = HandField("Hand to see often")
    mode = ChoiceField("Hands", {"real": "As they come", "close": "Close decisions"})

    def read_options(self) -> RoundOptions:
        data = self.cleaned_data
        often = "".join(CLASS_NAMES[hand] for hand in data["hand"].class_weights.nonzero()[0])
        return replace(super().read_options(), only_close=data["mode"] == "close", often=often)


class ChosenSpotsForm(DealtForm[Request]):
    action = ChoiceField("Decisions", {"both": "Both", "shove": "Shove", "call": "Call"})
    spot = ChoiceField("Spots", {"all": "All", **SPOTS, "blinds": "Blind v blind"})
    position = TextField("Positions")

    def read_spot(self) -> str:
        return str(self.cleaned_data["spot"]).replace("all", "")

    def read_action(self) -> str:
        return str(self.cleaned_data["action"]).replace("both", "")


class TableDrillForm(ChosenSpotsForm[TableDrill]):
    controls = DealtForm.controls | {"action", "spot", "position"}

    decision = TextField("Decision")

    def drill_of(self, games: list[PreflopGame], depths: str = "") -> TableDrill:
        data, action = self.cleaned_data, self.read_action()
        positions = self._positions(games[0].table.positions)
        asked = {game: self._path_asked(game) for game in games}
        decisions = {
            game: tuple(
                path
                for path, node in game.tree.decisions.items()
                if action in ("", all_in_word(node))
                and _is_of_spot(node, self.read_spot())
                and asked[game] in (None, path)
                and (not positions or game.table.positions[node.seat] in positions)
            )
            for game in games
        }
        if not any(decisions.values()):
            field = next(
                (name for name in ("decision", "position") if data[name]),
                "spot" if self.read_spot() else "action",
            )
            raise InputError("This table has no such decision to drill.", field)
        return TableDrill(
            self.read_options(),
            decisions,
            positions,
            action,
            data["decision"] or "",
            depths,
            data["prizes"].unit,
            self.read_spot(),
        )

    def _path_asked(self, game: PreflopGame) -> str | None:
        name = self.cleaned_data["decision"]
        by_seats = by_seat_name(game.table).get(name) if name and name[0].isdigit() else None
        if by_seats:
            return by_seats.path
        return "-".join(game.tree.nearest(tuple(name.split("-")))) if name else None

    def _positions(self, known: tuple[str, ...]) -> tuple[str, ...]:
        typed = split_positions(self.cleaned_data["position"] or "")
        meant = [seats_called(position, known) for position in typed]
        if not all(meant):
            message = (
                f"The positions here are {listed(list(known))}, not {self.quoted('position')}."
            )
            raise InputError(message, "position")
        return tuple(dict.fromkeys(known[seat] for seats in meant for seat in seats))


def _is_of_spot(node: PreflopNode, spot: str) -> bool:
    if spot == "blinds":
        labels = node.betting.table.positions
        return all(labels[seat] in ("SB", "BB") for seat in (node.seat, *node.betting.entered))
    return spot in ("", spot_of(node))


class OwnTableDrillForm(TableDrillForm, OwnTableForm[TableDrill]):
    controls = TableDrillForm.controls | {"button"}

    button = ChoiceField("The button", {"fixed": "Stays", "moves": "Moves round"})

    def build(self) -> TableDrill:
        game = self.read_game()
        if self.cleaned_data["button"] == "fixed":
            return self.drill_of([game])
        if game.locks or game.rules.line:
            raise InputError(
                "Locks and a line belong to their seats, so the button can't move.", "button"
            )
        games = [replace(game, table=table) for table in game.table.orbit]
        return replace(self.drill_of(games), is_an_orbit=True)


class DepthsDrillForm(TableDrillForm, EqualStacksForm[TableDrill]):
    controls = TableDrillForm.controls | {*EqualStacksForm.base_fields, "stack"}

    stack = TextField("Depths, in bb")

    def takes(self, name: str) -> bool:
        """A table's own fields are refused below, which says more than calling them unknown."""
        return super().takes(name) or _needs_stacks(name)

    def build(self) -> TableDrill:
        for name in filter(_needs_stacks, self.query):
            if self.query[name]:
                raise InputError(f"The field {name} needs the table's stacks too.")
        data = self.cleaned_data
        players = data["players"] or 2
        is_for_chips = not (data["prizes"].values or data["bounties"].values or int(data["future"]))
        kind = "heads-up" if players == 2 and is_for_chips else "table"
        if self.read_rules().opens:
            kind = "raising"
        depths = self._depths(kind)
        written = list(map(amount_text, depths))
        is_a_span = len(depths) > 2 and _span(kind, depths[0], depths[-1]) == set(depths)
        text = f"{written[0]}-{written[-1]}" if is_a_span else ",".join(written)
        games = self.read_games(players, depths)
        self.check_time(games[-1], "players")
        return self.drill_of(games, text)

    def _depths(self, kind: str) -> list[float]:
        typed = self.quoted("stack")
        plain = TypedText(self.cleaned_data["stack"] or USUAL_DEPTHS).plain.strip()
        if re.fullmatch("[0-9]+,5 ?bb", plain):
            plain = plain.replace(",", ".")
        elif re.fullmatch("(?:[6-9]|[0-9]{2}),5", plain):
            self.note(f"{typed} was read as two depths. For a half, write a dot.")
        plain = re.sub(" ?(?:-|to) ?", "-", re.sub(" ?bbs?", "", plain))
        depths: set[float] = set()
        for item in re.findall(r"[^\s,;/]+", plain):
            if not _DEPTH_OR_SPAN.fullmatch(item):
                raise InputError(f"{typed} isn't depths. Write them like 8,12 or 5-15.", "stack")
            ends = sorted(map(float, item.split("-")))
            depths |= _span(kind, ends[0], ends[-1])
        deepest = DEEPEST_STACK if kind == "raising" else DEEPEST_FAST_PATH
        if not depths or min(depths) < SHALLOWEST or max(depths) > deepest:
            raise InputError(f"Depths are from 1 to {deepest} big blinds, not {typed}.", "stack")
        if len(depths) > _MOST_DEPTHS[kind]:
            raise InputError(f"A {kind} drill takes at most {_MOST_DEPTHS[kind]} depths.", "stack")
        return sorted(depths)


def _needs_stacks(name: str) -> bool:
    return name in ("sb", "bb", "field", "line", "early_folds") or bool(LOCK_FIELD.fullmatch(name))


def _span(kind: str, first: float, last: float) -> set[float]:
    steps: Iterable[int] = {"table": DEPTHS, "raising": RAISING_DEPTHS}.get(
        kind, range(SHALLOWEST, DEEPEST_FAST_PATH + 1)
    )
    return {first, last, *(float(step) for step in steps if first < step < last)}


class PostflopDrillForm(
    DealtForm[PostflopDrill], PathForm[PostflopDrill], PostflopGameForm[PostflopDrill]
):
    controls = RoundForm.controls | {"player"}

    player = ChoiceField(
        "You play", {"both": "Both", "oop": "Out of position", "ip": "In position"}
    )

    def build(self) -> PostflopDrill:
        asked = self.read_request()
        return self.drill_from(asked, self.read_place(asked.game))

    def drill_from(self, asked: PostflopRequest, place: Place) -> PostflopDrill:
        key = self.cleaned_data["player"]
        seat = PLAYER_KEYS.index(key) if key in PLAYER_KEYS else None
        if not place.players_to_come & ({0, 1} if seat is None else {seat}):
            whom = "Neither player has a" if seat is None else "That player has no"
            raise InputError(f"{whom} decision left at this point of the hand.", "player")
        return PostflopDrill(self.read_options(), asked, place.path, seat)


class ReportDrillForm(PostflopDrillForm, FlopsForm[PostflopDrill]):
    def build(self) -> PostflopDrill:
        report = self.read_report()
        game = report.solve.game
        if len(report.flops) > MOST_DRILLED_FLOPS:
            self.note(
                f"A drill solves its flops first, so it deals from {MOST_DRILLED_FLOPS} of the "
                f"report's {len(report.flops):,}, which are spread over every kind."
            )
        place = follow(game, build_tree(game, 0), report.shown.path)
        return replace(self.drill_from(report.solve, place), report=report)


class LeakDrillForm(ChosenSpotsForm[LeakDrill]):
    spot = ChoiceField(
        "Spots", {"all": "All", **SPOTS, "blinds": "Blind v blind", **POSTFLOP_SPOTS}
    )
    source = TextField("From")
    unit = TextField("Unit")
    street = ChoiceField("Street", {each: each for each in ("all", *STREETS)})
    band = ChoiceField("Depth", {each: each for each in ("all", *DEPTH_BANDS)})
    mistake = TextField("Mistake")

    def build(self) -> LeakDrill:
        options = self.read_options()
        leak = {column: self.cleaned_data[name] for column, name in LEAK_FIELDS.items()}
        leak["position"] = position_name(leak["position"] or "") or leak["position"]
        leak |= {"action": self.read_action(), "hand": options.often}
        chosen = {column: value for column, value in leak.items() if value and value != "all"}
        return LeakDrill(options, chosen)


class MissedHandsDrillForm(RoundForm[MissedHandsDrill]):
    source = TextField("From")

    def build(self) -> MissedHandsDrill:
        if self.cleaned_data["source"] != MISSED_HANDS:
            message = f"A drill's source is review or leak, not {self.quoted('source')}."
            raise InputError(message, "source")
        return MissedHandsDrill(self.read_options())


def form_for(query: QueryDict) -> type[RoundForm[Any]]:
    """Return the form of the kind of drill that a link's fields ask for."""
    if source := query.get("source", "").strip():
        return LeakDrillForm if source == "leak" else MissedHandsDrillForm
    if "oop" in query:
        return PostflopDrillForm if is_blank(query.get("flops", "")) else ReportDrillForm
    return DepthsDrillForm if is_blank(query.get("stacks", "")) else OwnTableDrillForm
