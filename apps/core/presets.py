"""Buttons that fill in several fields at once. Without scripts they are links."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from apps.core.forms import ToolForm
from apps.core.links import link


@dataclass(frozen=True)
class Preset:
    label: str
    link: str
    fields_json: str
    is_current: bool


def presets(form: ToolForm, choices: Mapping[str, Mapping[str, str]]) -> list[Preset]:
    return [preset(form, label, **fields) for label, fields in choices.items()]


def preset(form: ToolForm, label: str, /, **fields: str) -> Preset:
    typed = form.typed()
    is_current = all(typed.get(name, "") == text for name, text in fields.items())
    return Preset(label, link(form.page, **{**typed, **fields}), json.dumps(fields), is_current)
