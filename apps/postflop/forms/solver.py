"""The postflop solver's form: a game, and what the page shows of its solution."""

from dataclasses import replace

from django.forms import BoundField

from apps.postflop.forms.games import PostflopGameForm
from apps.postflop.forms.nodes import NodeForm
from apps.postflop.requests import (
    PostflopRequest,
)
from apps.web.fields import (
    BoardField,
    ChoiceField,
)
from apps.web.links import Preset
from pokermath.cards.deck import cards_text
from pokermath.errors import InputError
from pokermath.postflop.browse.study_spots import CHIPS_PER_BLIND, STUDY_SPOTS
from pokermath.postflop.game import (
    CHIPS_ALONE,
    PostflopGame,
    PostflopLock,
)
from pokermath.ranges.starters import BIG_BLIND_CALL, BUTTON_OPEN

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
    def pot_presets(self) -> list[Preset]:
        return self.address.presets(_POT_PRESETS)

    @property
    def lock_fields(self) -> list[BoundField]:
        return [self[name] for name in self._lock_names]

    def build(self) -> PostflopRequest:
        asked = self.read_request()
        is_compared = self.cleaned_data["compare"] == "chips" and asked.game.payouts != CHIPS_ALONE
        return self.with_view(replace(asked, is_compared=is_compared))
