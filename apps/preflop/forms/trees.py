"""Which actions a tree offers: a preset, with any of its sizes changed."""

import re
from dataclasses import replace
from typing import Any, ClassVar

from django.forms import BoundField
from django.http import QueryDict

from apps.preflop.words import TREE_NAMES
from apps.web.fields import ChoiceField, TextField
from apps.web.forms import Request, ToolForm
from apps.web.links import Preset
from pokermath.errors import InputError
from pokermath.preflop.tree.nodes import Tree, tree_of
from pokermath.preflop.tree.rules import TREES, USUAL, Rules, Sizes
from pokermath.table.table import Table
from pokermath.text import TypedText, quote

_MOST_SIZES, _SMALLEST, _LARGEST = 4, 2, 100
_AS_PRESET = {"preset": "As preset"}
_SIZED = {
    "opens": "An open to {:g} bb",
    "blind_opens": "A blind's raise to {:g} bb",
    "reraises": "A 3-bet of {:g}x",
    "fourbets": "A 4-bet of {:g}x",
}
_OWN = (*_SIZED, "limps", "calls")


class RaiseSizesField(TextField):
    """Sizes in big blinds, or multiples of the raise faced; or none."""

    def __init__(self, label: str, like: str) -> None:
        super().__init__(label)
        self.like = like

    def read(self, text: str) -> Sizes:
        plain = TypedText(text).plain.strip()
        if plain == USUAL:
            return USUAL
        if plain in ("none", "no", "0"):
            return ()
        if re.fullmatch(r"([0-9]),(?:\1|[0-9]?5|50) ?(?:x|bb)?", plain):
            raise InputError(
                f"{quote(text)} could be one size or two. Write a dot, or a space between."
            )
        entries = re.findall(r"[^\s,;/]+", re.sub(r"(?<=[0-9]) ?(?:bbs?|[x×])", " ", plain))
        if not entries or not all(
            re.fullmatch(r"[0-9]{1,3}(?:\.[0-9]{0,6})?", each) for each in entries
        ):
            raise InputError(f"{quote(text)} isn't sizes. Write them like {self.like}, or none.")
        sizes = sorted({round(float(each), 2) for each in entries})
        if sizes[0] < _SMALLEST or sizes[-1] > _LARGEST:
            raise InputError(f"A size is from {_SMALLEST} to {_LARGEST}, not as in {quote(text)}.")
        if len(sizes) > _MOST_SIZES:
            raise InputError(f"That is {len(sizes)} sizes, and the most is {_MOST_SIZES}.")
        return tuple(sizes)


class TreeForm(ToolForm[Request]):
    usual_tree: ClassVar[str] = "shove"  # or empty, if `tree_by_default` chooses

    tree = ChoiceField("Actions", TREE_NAMES)
    opens = RaiseSizesField("Open to, in bb", "2, or 2 2.5")
    blind_opens = RaiseSizesField("SB or over a limp", "3")
    reraises = RaiseSizesField("3-bet by", "3x")
    fourbets = RaiseSizesField("4-bet by", "2.2x")
    limps = ChoiceField(
        "Who may limp",
        _AS_PRESET | {"none": "Nobody", "sb": "SB", USUAL: "SB, or behind", "all": "Anyone"},
    )
    calls = ChoiceField(
        "Who may flat",
        _AS_PRESET
        | {"none": "Nobody", "closing": "The last", USUAL: "As is usual", "all": "Anyone, always"},
    )
    flops = ChoiceField("Called pots", {"realised": "Played out", "showdown": "Checked down"})

    def __init__(self, query: QueryDict, raw_query: str = "") -> None:
        super().__init__(query, raw_query)
        tree = self.fields["tree"]
        assert isinstance(tree, ChoiceField)
        tree.blank = tree.initial = self.usual_tree

    @property
    def tree_presets(self) -> list[Preset]:
        """Return a link for each preset tree, which clears any sizes that were typed."""
        cleared = dict.fromkeys(_OWN, "")
        trees = {
            label: "" if name == self.usual_tree else name for name, label in TREE_NAMES.items()
        }
        trees |= {} if self.usual_tree else {"By depth": ""}
        return [self.address.preset(label, tree=name, **cleared) for label, name in trees.items()]

    def tree_by_default(self) -> str:
        return self.usual_tree

    @property
    def size_fields(self) -> list[BoundField]:
        return [self[name] for name in (*_OWN, "flops")]

    @property
    def has_own_sizes(self) -> bool:
        return any(field.name in self.address.fields for field in self.size_fields)

    def read_rules(self, line: tuple[str, ...] = (), early_folds: int = 0) -> Rules:
        rules = self.typed_rules(bool(line))
        return replace(rules, line=line, early_folds=early_folds).simplified()

    def typed_rules(self, has_a_line: bool) -> Rules:
        data = self.cleaned_data
        own: dict[str, Any] = {
            name: data[name] for name in _OWN if data[name] not in (None, "preset")
        }
        preset = TREES[data["tree"] or self.tree_by_default()]
        if own.get("opens") and not preset.opens:
            preset = replace(TREES["full"], limps="none")
        if has_a_line and not preset.opens:  # someone must be able to call a real raise
            preset = replace(preset, calls="closing")
        return replace(preset, **own, flops=data["flops"])

    def check_tree(self, table: Table, rules: Rules) -> None:
        """Raise InputError if it is too large, saying what to cut."""
        try:
            tree = tree_of(table, rules)
        except InputError as error:
            if error.code != "too_large":
                raise
            raise InputError(f"{error} {cuts_of(rules)}", "tree", code=error.code) from None
        self._note_unused_sizes(tree)

    def _note_unused_sizes(self, tree: Tree) -> None:
        typed = {
            field: sizes for field in _SIZED if isinstance(sizes := self.cleaned_data[field], tuple)
        }
        unused = [(field, size) for field, sizes in typed.items() for size in sizes]
        for node in tree.decisions.values() if unused else ():
            offered = tree.rules.raises_by_size(node.betting)
            unused = [each for each in unused if each not in offered]
        for field, size in unused:
            why = "a raise of over 35% of the effective stack counts as all-in"
            if not tree.rules.opens:
                why = "with no size to open to, every raise is all-in"
            elif field == "fourbets" and not tree.rules.reraises:
                why = "with no size to 3-bet to, every re-raise is all-in"
            elif field == "opens" and len(tree.table.stacks) == 2:
                why = f"heads-up the button is the SB, whose size is “{self['blind_opens'].label}”"
            self.note(f"{_SIZED[field].format(size)} isn't in this tree: {why}.")


def cuts_of(rules: Rules) -> str:
    """Suggest ways to make a tree smaller, the most effective first."""
    sizes = [each for field in _SIZED if (each := getattr(rules, field)) != USUAL]
    cuts = {
        "letting only the last player call a raise": rules.calls in ("all", USUAL),
        "letting only the small blind limp": rules.limps == "all",
        "one size of each kind": any(each[1:] for each in sizes),
        "no 4-bet short of all-in": bool(rules.fourbets),
        "no re-raise short of all-in": bool(rules.reraises),
        "fewer seats": True,
    }
    return f"Try {', or '.join([cut for cut, applies in cuts.items() if applies][:3])}."
