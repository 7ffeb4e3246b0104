from django import template

from apps.pushfold.forms.charts import ChartsForm

register = template.Library()


@register.simple_tag
def chart_controls() -> str:
    """The names of the fields that the pages of charts hand to one another, which is all of them."""
    return " ".join(ChartsForm.base_fields)
