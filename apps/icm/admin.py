from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils.html import format_html

from apps.icm.models import Example
from apps.icm.presenters.examples import SPOT_FIELDS, work_out

if TYPE_CHECKING:
    _Admin = admin.ModelAdmin[Example]
    _Form = forms.ModelForm[Example]
else:
    _Admin, _Form = admin.ModelAdmin, forms.ModelForm

admin.site.site_header = admin.site.site_title = "pokerweb admin"


class ExampleForm(_Form):
    class Meta:
        widgets = {
            "summary": forms.Textarea({"rows": 2, "cols": 90}),
            "commentary": forms.Textarea({"rows": 16, "cols": 90}),
            **{
                name: forms.Textarea({"rows": 3, "cols": 60})
                for name in ("stacks", "prizes", "range", "bounties")
            },
        }
        help_texts = {
            "commentary": "Markdown, without HTML or images. Here and in the summary, quote figures "
            "by placeholder: {needs}, {needs_in_chips}, {risk_premium}, {bubble_factor}, {cost}, "
            "{fold}, {win}, {lose}, {split}, {risk}, {reward}, {at_risk}, {pot}, {hands}, "
            "{hands_in_chips}, {share}, {share_in_chips}, {needs_without_bounties}, {equity:AKs}; "
            "and for a seat, {chips:2}, "
            "{value:2} and {chip_value:2}.",
            "stacks": "As in the calculator: 6000,3500,2500, or one a line with names.",
            "shover": "A seat's number, from 1, or its name.",
            "bounties": "The whole bounty on each seat, in the prizes' unit; or one for all.",
            "progressive": "The share of a bounty that goes on the winner's head, like 50%.",
            "order": "Lower numbers are listed first.",
            "published": "A draft can be previewed with “View on site”, by editors only.",
        }

    def clean(self) -> None:
        super().clean()
        # A field that is blank or too long has its message already.
        if not self.errors.keys() & SPOT_FIELDS.keys():
            work_out(self.cleaned_data)


@admin.register(Example)
class ExampleAdmin(_Admin):
    form = ExampleForm
    list_display = ["title", "order", "published", "preview"]
    prepopulated_fields = {"slug": ["title"]}
    save_as = True
    fieldsets = [
        (None, {"fields": ["title", "slug", "summary", "commentary", "order", "published"]}),
        ("The spot", {"fields": list(SPOT_FIELDS)}),
    ]

    def preview(self, example: Example) -> str:
        label = "View" if example.published else "Preview the draft"
        return format_html('<a href="{}">{}</a>', example.get_absolute_url(), label)

    def save_model(self, request: HttpRequest, obj: Example, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        for note in work_out(form.cleaned_data).notes:
            messages.warning(request, note)
