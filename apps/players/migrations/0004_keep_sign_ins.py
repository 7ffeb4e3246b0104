"""A session names the module that signed it in, and that module has moved."""

from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations


def rename_backend(apps: Any, _: Any) -> None:
    sessions, store = apps.get_model("sessions", "Session").objects, SessionStore()
    for key, encoded in sessions.exclude(session_data="").values_list("pk", "session_data"):
        if "_auth_user_backend" in (data := store.decode(encoded)):
            data["_auth_user_backend"] = "apps.players.backends.ThrottledBackend"
            sessions.filter(pk=key).update(session_data=store.encode(data))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_player"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(rename_backend, migrations.RunPython.noop)]
