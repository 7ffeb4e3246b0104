from django.db import models
from django.urls import reverse

from apps.icm.requests import USUAL_SHOVES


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


class ShippedExample(models.Model):
    """A shipped example that has been loaded, and so never will be again, whatever became of it."""

    slug = models.SlugField(max_length=80, primary_key=True)

    def __str__(self) -> str:
        return self.slug
