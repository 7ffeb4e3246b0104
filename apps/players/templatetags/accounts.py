from django import template

register = template.Library()


@register.simple_tag(takes_context=True)
def is_signed_in(context: template.Context) -> bool:
    """Return whether the browser holds a session, which only signing in gives it.

    Asking for the user would make every page wait on the database, and the calculators work without one.
    """
    session = getattr(context.get("request"), "session", None)
    return session is not None and bool(session.session_key)
