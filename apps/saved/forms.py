from typing import Any

from django import forms

from apps.saved.models import LONGEST_NOTE, LONGEST_TITLE, Saved
from apps.web.fields import LONGEST_FIELD, PrizesField, RangeField
from apps.web.tournaments import prizes_text

LONGEST_LINK = 8 * LONGEST_FIELD


class TitleForm(forms.Form):
    title = forms.CharField(
        max_length=LONGEST_TITLE, error_messages={"required": "Give it a title."}
    )
    note = forms.CharField(max_length=LONGEST_NOTE, required=False)

    def clean_title(self) -> str:
        return " ".join(self.cleaned_data["title"].split())


class SavedSpotForm(TitleForm):
    link = forms.CharField(
        max_length=LONGEST_LINK,
        error_messages={
            "required": "There is no spot to save. Press Save on a tool's page.",
            "max_length": "This spot has too much text to save.",
        },
    )


class NamedForm(TitleForm):
    """A range or payouts, from the field that its dialog was opened by."""

    def __init__(self, data: Any, kind: str) -> None:
        super().__init__(data)
        self.fields["title"].error_messages["required"] = "Give it a name."
        missing = f"The field is empty. Type the {kind} first."
        if kind == Saved.Kind.RANGE:
            self.fields["text"] = RangeField("Range", missing=missing)
        else:
            self.fields["text"] = prizes = PrizesField("Payouts", missing=missing)
            prizes.column = data.get("column", "")

    @property
    def text(self) -> str:
        """A range stays as it was typed. Payouts may have been a table, with a column chosen."""
        read = self.cleaned_data["text"]
        if isinstance(self.fields["text"], RangeField):
            return str(self.data["text"].strip())
        return prizes_text(read.values, read.unit)
