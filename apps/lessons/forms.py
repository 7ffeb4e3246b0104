from typing import Any

from django import forms

from apps.lessons.models import LONGEST_NAME, Lesson
from apps.saved.forms import LONGEST_LINK
from apps.saved.models import LONGEST_TITLE

_LONGEST_TEXT = 20_000


class LineField(forms.CharField):
    """One line, with single spaces."""

    def __init__(self, label: str, longest: int, missing: str = "") -> None:
        messages = {"required": missing}
        super().__init__(
            label=label, max_length=longest, required=bool(missing), error_messages=messages
        )

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class LessonForm(forms.Form):
    title = LineField("Title", LONGEST_TITLE, "Give the lesson a title.")


class StepForm(forms.Form):
    title = LineField("Title", LONGEST_TITLE, "Give the step a title.")
    text = forms.CharField(label="Your note, in Markdown", max_length=_LONGEST_TEXT, required=False)


class NewStepForm(StepForm):
    """A step from the page that a coach is on, for one of their lessons or for a new one."""

    link = forms.CharField(
        max_length=LONGEST_LINK,
        error_messages={
            "required": "There is nothing to add. Press Add to a lesson on a tool's page.",
            "max_length": "This spot has too much text to add.",
        },
    )
    lesson = forms.ModelChoiceField(
        Lesson.objects.none(),
        required=False,
        error_messages={"invalid_choice": "That lesson is deleted. Choose another."},
    )
    new_lesson = LineField("Or start a new lesson, called", LONGEST_TITLE)
    only_show = forms.BooleanField(required=False)

    def __init__(self, lessons: Any, data: Any = None, **options: Any) -> None:
        super().__init__(
            data, auto_id="step-%s", **options
        )  # the page under its dialog has IDs too
        self.fields["lesson"].queryset = lessons  # type: ignore[attr-defined]
        if not lessons:
            self.fields["new_lesson"].label = "Start a new lesson, called"

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["lesson"] or self.cleaned_data["new_lesson"]):
            self.add_error("new_lesson", "Give the new lesson a title.")


class NameForm(forms.Form):
    name = LineField("Your name", LONGEST_NAME, "Type a name that your coach will know.")
