"""Real hands in templates."""

from django import template

from apps.review.words import cost_text

register = template.Library()
register.filter(cost_text)
