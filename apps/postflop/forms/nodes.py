"""The fields that choose a point in a solved game, and what a page shows of it."""

import re
from dataclasses import replace

from django.forms import BoundField
from django.http import QueryDict

from apps.postflop.forms.games import PathField
from apps.postflop.requests import (
    COLOURS,
    PLAYER_KEYS,
    LockEdit,
    NodeRequest,
    PostflopRequest,
)
from apps.postflop.work import study_request
from apps.web.fields import (
    ChoiceField,
    HandField,
    TextField,
)
from apps.web.forms import Request, ToolForm
from apps.web.links import Address
from pokermath.errors import InputError
from pokermath.postflop.browse.study_spots import StudySpot
from pokermath.postflop.game import (
    PostflopGame,
)
from pokermath.postflop.tree.nodes import build_tree
from pokermath.postflop.tree.paths import Place, follow
from pokermath.text import quote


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
