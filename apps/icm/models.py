from functools import cached_property, lru_cache

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import models
from django.urls import reverse
from django.utils.safestring import SafeString

from apps.icm.presenters import commentary
from apps.icm.presenters.report import IcmReport
from apps.icm.requests import USUAL_SHOVES, IcmRequest, icm_request
from apps.web.fields import AmountField, PrizesField, RangeField, StacksField, TextField
from apps.web.links import Address
from apps.web.tournament_forms import PlayersField
from apps.web.tournaments import Note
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
    bounties = models.TextField(blank=True, default="")
    progressive = models.CharField(max_length=60, blank=True, default="")
    field_bounties = models.CharField(max_length=60, blank=True, default="")
    left = models.CharField("players left", max_length=60, blank=True, default="")
    average = models.CharField("average stack", max_length=60, blank=True, default="")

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

    @cached_property
    def report(self) -> IcmReport | None:
        """None if the spot or its text can't be read, which the admin prevents."""
        return _report_of(tuple(self._typed.items()), self.summary, self.commentary)

    @property
    def notes(self) -> list[str]:
        """How doubtful input was read."""
        notes: list[str] = []
        if self.report:
            self._read_spot(notes.append)
        return list(dict.fromkeys(notes))

    @property
    def summary_text(self) -> str:
        return commentary.filled_in(self.summary, self.report) if self.report else self.summary

    @property
    def commentary_html(self) -> SafeString:
        assert self.report
        return commentary.rendered(self.commentary, self.report)

    def clean(self) -> None:
        # A blank field has its message already.
        if self.stacks and self.prizes:
            self._checked_report()

    @property
    def _typed(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in SPOT_FIELDS}

    def _checked_report(self) -> IcmReport:
        """Or raise ValidationError, with the messages by field."""
        asked = self._read_spot(note=lambda _: None)
        if not asked.call:
            raise ValidationError({"shover": "An example needs a shover and a caller."})
        report = IcmReport(asked, Address(reverse("icm"), self._typed))
        faults = {}
        for name, fill in (("summary", commentary.filled_in), ("commentary", commentary.rendered)):
            try:
                fill(getattr(self, name), report)
            except InputError as error:
                faults[name] = str(error)
        if faults:
            raise ValidationError(faults)
        return report

    def _read_spot(self, note: Note) -> IcmRequest:
        read, faults = {}, {}
        for name, kind in SPOT_FIELDS.items():
            field = kind(name)
            try:
                read[name] = field.clean(getattr(self, name))
            except ValidationError as error:
                faults[name] = error
            for text in field.notes:
                note(text)
        if faults:
            raise ValidationError(faults)
        try:
            return icm_request(read, self._typed, note)
        except InputError as error:
            raise ValidationError({error.field or NON_FIELD_ERRORS: str(error)}) from None


@lru_cache(maxsize=64)
def _report_of(spot: tuple[tuple[str, str], ...], summary: str, text: str) -> IcmReport | None:
    """Examples seldom change, and their list works out every one."""
    try:
        return Example(**dict(spot), summary=summary, commentary=text)._checked_report()
    except ValidationError:
        return None


class ShippedExample(models.Model):
    """A shipped example that has been loaded, and so never will be again, whatever became of it."""

    slug = models.SlugField(max_length=80, primary_key=True)

    def __str__(self) -> str:
        return self.slug
