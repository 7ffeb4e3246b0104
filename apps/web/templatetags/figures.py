from inspect import getmembers, isfunction

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal

from apps.web import figures

register = template.Library()
register.filter(ordinal)
for _name, _function in getmembers(figures, isfunction):
    if _function.__module__ == figures.__name__:
        register.filter(_function)
