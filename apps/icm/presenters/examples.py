"""Working out an example from the inputs and the text that its editor typed."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.utils.safestring import SafeString

from apps.icm.models import Example
from apps.icm.presenters import commentary
from apps.icm.presenters.report import IcmReport
from apps.icm.requests import IcmRequest, icm_request
from apps.web.fields import AmountField, PrizesField, RangeField, StacksField, TextField
from apps.web.links import Address, path_of
from apps.web.tournament_forms import PlayersField
from pokermath.errors import InputError

# The fields that hold the spot, and the kind of input that the calculator reads each as.
SPOT_FIELDS: dict[str, type[TextField]] = {
    "stacks": StacksField,
    "prizes": PrizesField,
    "shover": TextField,
    "caller": TextField,
    "pot": AmountField,
    "range": RangeField,
    "bounties": StacksField,
    "progressive": AmountField,
    "field_bounties": AmountField,
    "left": PlayersField,
    "average": AmountField,
}


EXAMPLE_FIELDS = (*SPOT_FIELDS, "summary", "commentary")


@dataclass(frozen=True)
class WorkedExample:
    report: IcmReport
    summary: str
    commentary: SafeString
    notes: list[str]  # how doubtful input was read


def work_out(typed: Mapping[str, str]) -> WorkedExample:
    """Return the example with its figures, or raise ValidationError with the messages by field."""
    spot = {name: typed.get(name, "") for name in SPOT_FIELDS}
    asked, notes = _read_spot(spot)
    if not asked.call:
        raise ValidationError({"shover": "An example needs a shover and a caller."})
    report = IcmReport(asked, Address(path_of("icm"), spot))
    texts, faults = {}, {}
    for name, fill in (("summary", commentary.filled_in), ("commentary", commentary.rendered)):
        try:
            texts[name] = fill(typed.get(name, ""), report)
        except InputError as error:
            faults[name] = str(error)
    if faults:
        raise ValidationError(faults)
    return WorkedExample(report, texts["summary"], SafeString(texts["commentary"]), notes)


def _read_spot(spot: Mapping[str, str]) -> tuple[IcmRequest, list[str]]:
    read, faults, notes = {}, {}, list[str]()
    for name, kind in SPOT_FIELDS.items():
        field = kind(name)
        try:
            read[name] = field.clean(spot[name])
        except ValidationError as error:
            faults[name] = error
        notes += field.notes
    if faults:
        raise ValidationError(faults)
    try:
        return icm_request(read, spot, notes.append), list(dict.fromkeys(notes))
    except InputError as error:
        raise ValidationError({error.field or NON_FIELD_ERRORS: str(error)}) from None


def worked(example: Example) -> WorkedExample | None:
    """Return None if its spot or its text can't be read, which the admin prevents."""
    return _worked(**{name: getattr(example, name) for name in EXAMPLE_FIELDS})


@lru_cache(maxsize=64)  # examples seldom change, and their list works out every one
def _worked(**typed: str) -> WorkedExample | None:
    try:
        return work_out(typed)
    except ValidationError:
        return None
