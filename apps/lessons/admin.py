from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin
from django.core.validators import RegexValidator
from django.http import HttpRequest

from apps.lessons.building import check_link, forget_its_solves, kind_of
from apps.lessons.models import FinishedStep, Lesson, Step
from pokermath.errors import InputError

if TYPE_CHECKING:
    _Admin = admin.ModelAdmin[Lesson]
    _Form = forms.ModelForm[Step]
    _Inline = admin.StackedInline[Step, Lesson]
else:
    _Admin, _Form, _Inline = admin.ModelAdmin, forms.ModelForm, admin.StackedInline


class StepForm(_Form):
    class Meta:
        widgets = {"link": forms.Textarea({"rows": 2, "cols": 90})}
        help_texts = {
            "text": "Markdown, without HTML or images.",
            "link": "Empty for a note. Otherwise the link of a worked example, a tool, a drill or "
            "a hand, from its first slash. Changing it discards this step's results.",
        }

    def clean_link(self) -> str:
        link: str = self.cleaned_data["link"].strip()
        if "link" in self.changed_data:
            self.instance.kind = kind_of(link)
            try:
                check_link(Step(kind=self.instance.kind, link=link))
            except InputError as error:
                raise forms.ValidationError(str(error)) from None
        return link

    def save(self, commit: bool = True) -> Step:
        if self.instance.pk and "link" in self.changed_data:
            self.instance.questions.all().delete()
            FinishedStep.objects.filter(step=self.instance).delete()
            forget_its_solves(self.instance)
            self.instance.saved = None
        return super().save(commit)


class StepInline(_Inline):
    model, form, extra = Step, StepForm, 0
    fields = ["order", "title", "text", "link"]


@admin.register(Lesson)
class LessonAdmin(_Admin):
    """Editors can list a lesson or remove it. No page here shows a student."""

    list_display = ["title", "coach_name", "state", "is_listed"]
    list_editable = ["is_listed"]
    list_filter = ["state", "is_listed"]
    list_select_related = ["coach__user"]
    fields = ["title", "code", "state", "is_listed"]
    inlines = [StepInline]

    @admin.display(description="Coach")
    def coach_name(self, lesson: Lesson) -> str:
        return str(lesson.coach.user) if lesson.coach else "This site"

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if field and db_field.name == "code":
            field.validators.append(RegexValidator("[A-Z]", "Use no capitals.", inverse_match=True))
        return field

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """The usual page would list every student by name."""
        return [f"{each}, with its results" for each in objs], {}, set(), []
