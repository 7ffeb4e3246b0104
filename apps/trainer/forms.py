"""A drill's link. It has the fields of the tool that it drills, and a few of its own."""

import re
from typing import Any

from apps.core.fields import (
    ChoiceField,
    HandField,
    StacksField,
    TextField,
    WholeNumberField,
)
from apps.core.links import Preset
from apps.core.tournaments import prizes_in_play
from apps.pushfold.forms import (
    LARGEST_BB_ANTE,
    AntePresets,
    describe_antes,
)
from apps.pushfold.solved import action_of
from apps.pushfold.table_forms import CHART_PAYOUTS, TableForm
from apps.trainer.spots import Setup
from pokermath.cards.combos import CLASS_NAMES
from pokermath.errors import InputError
from pokermath.pushfold.heads_up import DEEPEST, SHALLOWEST
from pokermath.pushfold.presets import DEPTHS
from pokermath.pushfold.tree import Decision, Tree
from pokermath.table.table import FEWEST_SEATS, MOST_SEATS, Table, positions
from pokermath.text import TypedText, is_blank, listed

USUAL_DEPTHS = "5-15"
_MOST_DEPTHS = {"heads-up": 60, "table": 8}
_DEPTH_OR_SPAN = re.compile(r"[0-9]{1,3}(?:\.[0-9]+)?(?:-[0-9]{1,3}(?:\.[0-9]+)?)?")
LEAK_FIELDS = {"unit": "unit", "band": "depth_band", "position": "position", "mistake": "mistake"}


class DrillForm(AntePresets, TableForm):
    """With `stacks` it drills the solver's table, and else equal stacks at each depth."""

    page = "trainer"
    example = {"stack": USUAL_DEPTHS}

    stacks = StacksField("Stacks")
    players = WholeNumberField("Players", FEWEST_SEATS, MOST_SEATS)
    stack = TextField("Depths, in bb")

    action = ChoiceField("Decisions", {"both": "Both", "shove": "Shove", "call": "Call"})
    position = TextField("Positions")
    decision = TextField("Decision")
    hand = HandField("Hand to see often")
    mode = ChoiceField("Hands", {"real": "As they come", "close": "Close decisions"})
    length = ChoiceField("Round", {"10": "10", "25": "25", "50": "50", "endless": "Endless"}, "25")
    clock = WholeNumberField("Shot clock, in seconds", 0, 120)

    # Drills from the visitor's own history.
    source = TextField("From")
    unit = TextField("Unit")
    band = TextField("Depth")
    mistake = TextField("Mistake")

    @property
    def is_own_table(self) -> bool:
        return not is_blank(self.query.get("stacks", ""))

    @property
    def is_from_history(self) -> bool:
        return bool(self.query.get("source"))

    @property
    def is_review(self) -> bool:
        return self.query.get("source") == "review"

    @property
    def carried_fields(self) -> list[Any]:
        """Those that this kind of drill has no control for, but must carry along."""
        shown = {"length", "clock"} | (set() if self.is_review else {"mode"})
        if not self.is_from_history:
            shown |= {"action", "position"}
            shown |= (
                set() if self.is_own_table else {"players", "stack", "ante", "bb_ante", "prizes"}
            )
        return [field for field in self if field.name not in shown]

    @property
    def payout_presets(self) -> list[Preset]:
        return self.address.presets(CHART_PAYOUTS)

    def build(self) -> None:
        data = self.cleaned_data
        hands = [CLASS_NAMES[at] for at in data["hand"].class_weights.nonzero()[0]]
        self.often = "".join(hands)
        self.setups: list[Setup] = []
        self._note_unused()
        if self.is_from_history:
            self._build_from_history()
            return
        if self.is_own_table:
            super().build()
            self.setups = [Setup(self.table, self.locks)]
        else:
            self.setups = [Setup(table) for table in self._equal_tables()]
        self.positions = self._positions()
        self.decisions = [self._chosen(setup) for setup in self.setups]
        if not any(self.decisions):
            field = next((name for name in ("decision", "position") if data[name]), "action")
            raise InputError("This table has no such decision to drill.", field)
        self.title = self._title()

    def _note_unused(self) -> None:
        source, unused = self.cleaned_data["source"], {"unit", "band", "mistake"}
        if source:
            used = {"hand", "action", "mode", *LEAK_FIELDS} if source == "leak" else set()
            unused = set(self.fields) - {"source", "length", "clock", *used}
        elif self.is_own_table:
            unused |= {"players", "stack"}
        if given := [name for name, text in self.typed().items() if text and name in unused]:
            self.note(f"This kind of drill doesn't use {listed(given)}.")

    def _build_from_history(self) -> None:
        data = self.cleaned_data
        if data["source"] not in ("review", "leak"):
            raise InputError(
                f"A drill's source is review or leak, not {self.quoted('source')}.", "source"
            )
        self.leak = {column: data[name] for name, column in LEAK_FIELDS.items() if data[name]}
        self.leak |= {"action": data["action"]} if data["action"] != "both" else {}
        self.leak |= {"hand": self.often} if self.often else {}
        about = [text for column, text in self.leak.items() if column != "unit"]
        self.title = (
            "Review of missed hands"
            if data["source"] == "review"
            else f"Leak: {', '.join(about) or 'all'}"
        )

    def _equal_tables(self) -> list[Table]:
        players = self.cleaned_data["players"] or 2
        prizes = prizes_in_play(self, players)
        ante, bb_ante = (self._chips(name, 0.0, percent_of=1.0) for name in ("ante", "bb_ante"))
        for name in ("sb", "bb", "field", *self.lock_names):
            if self.query.get(name):
                raise InputError(f"The field {name} needs the table's stacks too.", name)
        depths = self._depths("heads-up" if players == 2 and not prizes else "table")
        if ante >= depths[0]:
            raise InputError(
                f"An ante of {self.quoted('ante')} leaves nothing of {depths[0]:g} bb.", "ante"
            )
        if bb_ante > LARGEST_BB_ANTE:
            raise InputError(f"A big-blind ante is at most {LARGEST_BB_ANTE} bb here.", "bb_ante")
        try:
            return [Table((depth,) * players, 0.5, 1.0, ante, bb_ante, prizes) for depth in depths]
        except InputError as error:
            raise InputError(
                str(error), "stack" if error.field == "stacks" else error.field
            ) from None

    def _depths(self, kind: str) -> list[float]:
        plain = TypedText(self.cleaned_data["stack"] or USUAL_DEPTHS).plain.strip()
        if re.fullmatch("[0-9]+,5 ?bb", plain):
            plain = plain.replace(",", ".")
        elif re.fullmatch("(?:[6-9]|[0-9]{2}),5", plain):
            self.note(f"{self.quoted('stack')} was read as two depths. For a half, write a dot.")
        depths: list[float] = []
        for item in re.findall(
            "[^\\s,;/]+", re.sub(" ?(?:-|to) ?", "-", re.sub(" ?bbs?", "", plain))
        ):
            if not _DEPTH_OR_SPAN.fullmatch(item):
                raise InputError(
                    f"{self.quoted('stack')} isn't depths. Write them like 8,12 or 5-15.", "stack"
                )
            ends = sorted(map(float, item.split("-")))
            steps = DEPTHS if kind == "table" else range(SHALLOWEST, DEEPEST + 1)
            depths += [*ends, *(float(step) for step in steps if ends[0] < step < ends[-1])]
        depths = sorted(set(depths))
        if not depths or depths[0] < SHALLOWEST or depths[-1] > DEEPEST:
            raise InputError(
                f"Depths are from 1 to 100 big blinds, not {self.quoted('stack')}.", "stack"
            )
        if len(depths) > _MOST_DEPTHS[kind]:
            raise InputError(f"A {kind} drill takes at most {_MOST_DEPTHS[kind]} depths.", "stack")
        return depths

    def _positions(self) -> list[str]:
        known = positions(len(self.setups[0].table.stacks))
        wanted = TypedText(self.cleaned_data["position"] or "").plain.upper()
        named = re.findall("[^ ,;/]+", re.sub(r"UTG ?\+? ?([1-3])", r"UTG+\1", wanted))
        if set(named) - set(known):
            message = (
                f"The positions here are {listed(list(known))}, not {self.quoted('position')}."
            )
            raise InputError(message, "position")
        return named

    def _chosen(self, setup: Setup) -> list[Decision]:
        data, named = self.cleaned_data, positions(len(setup.table.stacks))
        return [
            decision
            for decision in Tree(setup.table).decisions
            if data["action"] in ("both", action_of(decision))
            and data["decision"] in (None, decision.name)
            and (not self.positions or named[decision.seat] in self.positions)
        ]

    def _title(self) -> str:
        table, action = self.setups[0].table, self.cleaned_data["action"]
        seats = len(table.stacks)
        stacks = [stack / table.big_blind for setup in self.setups for stack in setup.table.stacks]
        depths = dict.fromkeys(f"{depth:.3g}" for depth in (min(stacks), max(stacks)))
        parts = [
            "Heads-up" if seats == 2 else f"{seats} players",
            f"{(' and ' if len(self.setups) == 2 else ' to ').join(depths)} bb",
            describe_antes(table.ante / table.big_blind, table.bb_ante / table.big_blind),
            f"ICM with {len(table.prizes)} paid" if table.prizes else "",
            listed(self.positions),
            "" if action == "both" else f"{action}s",
        ]
        return ", ".join(filter(None, parts))
