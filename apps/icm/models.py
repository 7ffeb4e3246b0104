from functools import cached_property

from django.core.exceptions import ValidationError
from django.db import models
from django.http import QueryDict
from django.urls import reverse
from django.utils.safestring import SafeString

from apps.core.links import query_string
from apps.icm import commentary
from apps.icm.forms import USUAL_SHOVES, IcmForm
from apps.icm.report import Report
from pokermath.errors import InputError

SPOT_FIELDS = ("stacks", "prizes", "shover", "caller", "pot", "range")


class ExampleQuerySet(models.QuerySet["Example"]):
    def published(self) -> "ExampleQuerySet":
        return self.filter(published=True)


class Example(models.Model):
    """A worked ICM spot. Only its inputs are stored, as the calculator takes them."""

    title = models.CharField(max_length=120)
    slug = models.SlugField(max_length=80, unique=True)
    summary = models.CharField(max_length=300)
    commentary = models.TextField(blank=True)

    stacks = models.TextField()
    prizes = models.TextField()
    shover = models.CharField(max_length=60)
    caller = models.CharField(max_length=60)
    pot = models.CharField(max_length=60, blank=True)
    range = models.TextField("shoving range", blank=True, default=USUAL_SHOVES)

    order = models.IntegerField(default=100)
    published = models.BooleanField(default=False)

    objects = ExampleQuerySet.as_manager()

    class Meta:
        ordering = ["order", "title"]
        verbose_name = "worked example"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("icm-example", args=[self.slug])

    def spot_form(self) -> IcmForm:
        return IcmForm(QueryDict(query_string({name: getattr(self, name) for name in SPOT_FIELDS})))

    @cached_property
    def report(self) -> Report | None:
        """None if the spot can't be read, which the admin prevents."""
        form = self.spot_form()
        return Report(form) if not self.faults(form) else None

    @property
    def summary_text(self) -> str:
        return commentary.filled_in(self.summary, self.report) if self.report else self.summary

    @property
    def commentary_html(self) -> SafeString:
        assert self.report
        return commentary.rendered(self.commentary, self.report)

    def faults(self, form: IcmForm) -> dict[str, list[str]]:
        if not form.is_valid():
            return form.api_errors()
        if not form.call:
            return {"shover": ["An example needs a shover and a caller."]}
        faults = {}
        for name, fill in (("summary", commentary.filled_in), ("commentary", commentary.rendered)):
            try:
                fill(getattr(self, name), Report(form))
            except InputError as error:
                faults[name] = [str(error)]
        return faults

    def clean(self) -> None:
        # A blank field has its message already.
        if self.stacks and self.prizes and (faults := self.faults(self.spot_form())):
            raise ValidationError(faults)


class ShippedExample(models.Model):
    """A shipped example that has been loaded, and so never will be again, whatever became of it."""

    slug = models.SlugField(max_length=80, primary_key=True)

    def __str__(self) -> str:
        return self.slug
