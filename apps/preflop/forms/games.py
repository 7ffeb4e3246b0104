"""The two ways to give a game: a table of one's own, or equal stacks. Drills take both too."""

import re
from collections.abc import Sequence
from dataclasses import replace

from django.forms import BoundField
from django.http import QueryDict

from apps.jobs.answers import check_time_limit
from apps.preflop.forms.antes import AntesForm
from apps.preflop.forms.trees import TreeForm, cuts_of
from apps.preflop.words import STAGE_NAMES, describe_action
from apps.web.fields import (
    AmountField,
    ChoiceField,
    PrizesField,
    RangeField,
    StacksField,
    TextField,
    WholeNumberField,
)
from apps.web.forms import Request
from apps.web.links import Preset
from apps.web.payout_fields import LOBBY_FIELDS
from apps.web.tournament_forms import LobbyForm
from apps.web.tournaments import PAYOUT_PRESETS, PAYOUTS, Note
from pokermath.amounts import AmountList
from pokermath.errors import InputError
from pokermath.preflop.game import PreflopGame, PreflopLock, locks_of, tells_suits_apart
from pokermath.preflop.seat_names import all_in_path
from pokermath.preflop.solver.iteration import seconds_to_solve
from pokermath.preflop.tree.lines import play_line, read_steps, step_of
from pokermath.preflop.tree.nodes import Tree, sizes_differ, tree_of
from pokermath.preflop.tree.rules import DEEPEST_STACK, Rules
from pokermath.table.positions import position_name, seats_called
from pokermath.table.pots import tidy
from pokermath.table.table import FEWEST_SEATS, MOST_SEATS, Table
from pokermath.text import quote
from pokermath.value.rake import MOST_RAKE

LOCK_FIELD = re.compile(r"lock([0-9][0-9v]{0,11})|lock-([a-z0-9.-]{1,200})")
_MOST_LOCKS = 200
_FOLDED_CARDS = {"count": "Count", "ignore": "Ignore"}
_CHART_PAYOUTS = {
    "Chips": {"prizes": ""},
    "Sit-and-go bubble": {"players": "4", "prizes": PAYOUTS["50/30/20"]},
    "Final table": {"players": "9", "prizes": PAYOUTS["Final table"]},
    "Satellite": {"players": "5", "prizes": PAYOUTS["4 seats"]},
}
_USUAL_ENTRANTS = "1000"
_NO_RAKE = {"rake": "", "rake_cap": ""}


def _note_nothing_at_stake(table: Table, note: Note) -> None:
    are_all_paid = len(table.prizes) >= len(table.stacks) + len(table.field)
    if are_all_paid and len(set(table.prizes)) == 1 and not table.bounties:
        note("Everyone left gets the same prize, so nothing is at stake and any play is as good.")


def _note_other_seating(stacks: AmountList, table: Table, note: Note) -> None:
    """The order of the list is the order of action, whatever its labels or its seat numbers say."""
    order = "the list is in order of action, with the blinds last."
    for seat, name in enumerate(stacks.names):
        is_a_position = len(name) > 1 and position_name(name)
        if is_a_position and seat not in seats_called(name, table.positions):
            note(f"{quote(name)} sits in the {table.positions[seat]} here, since {order}")
            return
    if any(column.heading.casefold() == "seat" for column in stacks.columns):
        note(f"Seat numbers weren't used: {order}")


class LineField(TextField):
    def read(self, text: str) -> tuple[str, ...]:
        self.steps = read_steps(text)
        return self.steps


class GameForm(TreeForm[Request], LobbyForm[Request]):
    """The fields that a table of one's own and a table of equal stacks both take."""

    folded_cards = ChoiceField("Folded cards", _FOLDED_CARDS)
    stage = ChoiceField("Stage", {"none": "None", **STAGE_NAMES})
    starting_stack = AmountField("Starting stack")
    starting_bounty = AmountField("Starting bounty")
    rake = AmountField("Rake, %")
    rake_cap = AmountField("Rake cap, in bb")
    future = ChoiceField(
        "Later hands to play out", {"0": "None", "1": "The next hand", "2": "The next two"}
    )

    @property
    def stage_presets(self) -> list[Preset]:
        """Prizes for more than one table are kept. Any others give way to a typical tournament's."""
        prizes = self.fields["prizes"]
        assert isinstance(prizes, PrizesField)
        is_known = (
            self.query.get("entrants") or len((prizes.amounts or prizes.blank).values) > MOST_SEATS
        )
        others = {} if is_known else {"entrants": _USUAL_ENTRANTS, "prizes": ""}
        others |= {name: "" for name in ("left", "average", "field") if name in self.fields}
        stages = {
            name: {"stage": stage, **others, **_NO_RAKE} for stage, name in STAGE_NAMES.items()
        }
        return self.address.presets({"None": {"stage": ""}, **stages})

    def payouts_of_one_table(self, choices: dict[str, dict[str, str]]) -> list[Preset]:
        """Bounties are in the prizes' unit, so they don't outlast them."""
        has_prizes = self.query.get("prizes") or self.query.get("entrants")
        lobby, bounties = dict.fromkeys(LOBBY_FIELDS, ""), {"bounties": ""} if has_prizes else {}
        return self.address.presets(
            {
                name: own | lobby | _NO_RAKE | ({} if own["prizes"] else bounties)
                for name, own in choices.items()
            }
        )

    def table_of(
        self, stacks: AmountList, small: float, big: float, ante: float, bb_ante: float
    ) -> Table:
        payouts = self.read_payouts(stacks, big)
        table = payouts.for_table(Table(stacks.values, small, big, ante, bb_ante))
        _note_nothing_at_stake(table, self.note)
        return self._raked(table)

    def _raked(self, table: Table) -> Table:
        rake, cap = self.percentage("rake", 0, 0, MOST_RAKE), self.cleaned_data["rake_cap"]
        if cap and cap.unit not in ("", "bb"):
            raise InputError(
                f"The cap is in big blinds, not {self.quoted('rake_cap')}.", "rake_cap"
            )
        if cap and not rake:
            self.note("There is no rake, so its cap wasn't used.")
        if rake and self.cleaned_data.get("future", "0") != "0":
            raise InputError("A cash game has no later hands to play out. Choose None.", "future")
        chips = tidy(cap.value * table.big_blind) if cap and rake else None
        return replace(table, rake=rake, rake_cap=chips) if rake else table

    def game_of(
        self, table: Table, rules: Rules, locks: tuple[PreflopLock, ...] = ()
    ) -> PreflopGame:
        data = self.cleaned_data
        return PreflopGame(
            table, rules, locks, data["folded_cards"] == "count", int(data["future"])
        )

    def check_time(self, game: PreflopGame, field: str) -> None:
        if game.future:
            cheaper, field = "Play out fewer later hands, or seat fewer players.", "future"
        else:
            cheaper = cuts_of(game.rules)
        check_time_limit(seconds_to_solve(game), cheaper, field)


class OwnTableForm(GameForm[Request]):
    """A table in the stacks' own unit."""

    field_order = ["stacks", "sb", "bb", "ante", "bb_ante", "prizes", "field"]
    field_for = {"small_blind": "sb", "big_blind": "bb"}

    stacks = StacksField("Stacks, blinds last", missing="Give the stacks, like 12,8,20.")
    sb = AmountField("Small blind")
    bb = AmountField("Big blind")
    ante = AmountField("Ante each")
    bb_ante = AmountField("Big-blind ante")
    prizes = PrizesField("Prizes left")
    field = StacksField("Stacks at other tables")
    line = LineField("What really happened")
    early_folds = WholeNumberField("Folds that aren't solved", 0, MOST_SEATS)

    def __init__(self, query: QueryDict, raw_query: str = "") -> None:
        super().__init__(query, raw_query)
        self._lock_fields: dict[str, RangeField] = {}  # by name
        self.locking: dict[str, str] = {}  # their names, by the path of the action
        for number, name in enumerate([*filter(LOCK_FIELD.fullmatch, query)][:_MOST_LOCKS], 1):
            self.fields[name] = self._lock_fields[name] = RangeField(f"Locked range {number}")

    def takes(self, name: str) -> bool:
        return name in self.fields

    @property
    def lock_fields(self) -> list[BoundField]:
        return [self[name] for name in self._lock_fields]

    @property
    def payout_presets(self) -> list[Preset]:
        return self.payouts_of_one_table({"Chips only": {"prizes": ""}, **PAYOUT_PRESETS})

    def read_game(self, is_graded: bool = False) -> PreflopGame:
        """If it `is_graded`, the line ends with a real player's own action."""
        table = self.read_table()
        rules = self.read_rules(self.real_steps(table), self.cleaned_data["early_folds"] or 0)
        rules = rules.before_the_last_action(table) if is_graded else rules
        self.check_tree(table, rules)
        self.locking = fields = self._lock_fields_by_path(tree_of(table, rules))
        try:
            ranges = {path: self.cleaned_data[field] for path, field in fields.items()}
            game = self.game_of(table, rules, locks_of(ranges))
        except InputError as error:  # beside the field as it was typed
            typed = fields.get((error.field or "").removeprefix("lock-"))
            raise InputError(str(error), typed, code=error.code) from None
        for node, action in game.tree.follow(rules.line):
            if (lock := game.locked.get(node.children[action])) and not any(lock.weights):
                message = "This locks an action that really happened to no hands at all."
                raise InputError(message, fields[lock.name])
        self.check_time(game, "stacks")
        return game

    def real_steps(self, table: Table) -> tuple[str, ...]:
        """Return the line as the tree names it. For example, a raise of everything is all-in."""
        history = play_line(table, self.cleaned_data["line"] or ()).history
        return tuple(step_of(action, table) for _, action in history)

    def read_table(self) -> Table:
        data = self.cleaned_data
        if data["stacks"].is_hand_history:
            raise InputError(
                "These seats of a hand history aren't in the order of action, so they would put "
                "players in the wrong positions. Paste the whole hand into the solver's page, or list "
                "the stacks with the blinds last.",
                "stacks",
                code="hand_history",
            )
        big = self._chips("bb", 1.0, percent_of=None)
        small = self._chips("sb", big / 2, percent_of=big)
        if data["bb"] and not data["sb"] and big != 1:
            self.note(f"No small blind was given, so it is half of the big blind, {small:,g}.")
        if "bb" in (data["stacks"].unit, data["field"].unit) and big != 1:
            raise InputError("The stacks are in big blinds, so the big blind must be 1.", "bb")
        ante, bb_ante = (self._chips(name, 0.0, percent_of=big) for name in ("ante", "bb_ante"))
        table = self.table_of(data["stacks"], small, big, ante, bb_ante)
        _note_other_seating(data["stacks"], table, self.note)
        if min(table.stacks) > DEEPEST_STACK * big:
            self.note(f"Every stack is over {DEEPEST_STACK} big blinds. Are the blinds right?")
        return table

    def _chips(self, name: str, default: float, percent_of: float | None) -> float:
        """Read a blind or an ante, which may also be given as a share of the big blind."""
        amount = self.cleaned_data[name]
        if amount and percent_of is not None and amount.unit in ("%", "bb"):
            return float(f"{amount.value * percent_of / (100 if amount.unit == '%' else 1):.15g}")
        if amount and amount.unit == "%":
            raise InputError(f"{self.quoted(name)} is a percentage. Give it in chips.", name)
        return self.number(name, default)

    def _lock_fields_by_path(self, tree: Tree) -> dict[str, str]:
        """Map the path of each locked action to the name of the field that locks it."""
        fields: dict[str, str] = {}
        for field, own in self._lock_fields.items():
            if (held := self.cleaned_data[field]) is RangeField.blank:
                continue
            if not (path := self._locked_path(tree, field)):
                own.caption = "Set aside."
                self.note(f"This tree has no action for {field}, so that lock is set aside.")
                continue
            if path in fields:
                raise InputError(f"This locks the same action as {fields[path]}. Keep one.", field)
            fields[path] = field
            if path in tree.lockable:
                # Its name counts seats, so it means another position once one is added or removed.
                own.caption = f"At this table: {describe_action(tree, tree.lockable[path])}."
            if tells_suits_apart(held):
                self.note(
                    f"Suits aren't told apart here, so {field} plays each hand at its mean weight."
                )
        return fields

    def _locked_path(self, tree: Tree, field: str) -> str | None:
        """On a page, a lock follows a change of sizes. Return None if its action is gone."""
        if not field.startswith("lock-"):
            return all_in_path(tree, field.removeprefix("lock"))
        path = field.removeprefix("lock-")
        if path in tree.lockable or self.is_for_api:
            return path
        nearest = "-".join(tree.nearest(tuple(path.split("-"))))
        if nearest not in tree.lockable:
            return None
        if sizes_differ(nearest.split("-"), path.split("-")):
            self.note(f"That size is gone, so {field} now locks {nearest}.")
        return nearest


class EqualStacksForm(GameForm[Request], AntesForm[Request]):
    """Tables of equal stacks, in big blinds. A form adds `stack`, for the depth or depths."""

    field_order = ["players", "stack"]
    field_for = {"stacks": "stack"}

    players = WholeNumberField("Players", FEWEST_SEATS, MOST_SEATS)
    prizes = PrizesField("Prizes")

    @property
    def payout_presets(self) -> list[Preset]:
        return self.payouts_of_one_table(_CHART_PAYOUTS)

    @property
    def has_custom_prizes(self) -> bool:
        is_preset = any(preset.is_current for preset in self.payout_presets)
        return bool(self.query.get("prizes")) and not is_preset

    def read_games(self, players: int, depths: Sequence[float]) -> list[PreflopGame]:
        ante, bb_ante = self.read_antes(min(depths))
        tables = [
            self.table_of(AmountList((depth,) * players, (), "bb"), 0.5, 1.0, ante, bb_ante)
            for depth in depths
        ]
        rules = self.read_rules()
        self.check_tree(max(tables, key=lambda table: table.stacks), rules)
        return [self.game_of(table, rules) for table in tables]
