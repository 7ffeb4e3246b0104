import gzip
import json
from io import BytesIO

import pytest
from django.apps import apps
from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.auth.models import Group, Permission, User
from django.contrib.contenttypes.models import ContentType

from apps.icm.models import Example, ShippedExample
from apps.operations.backups import restore_backup, write_backup
from apps.operations.backups.schema import (
    LEFT_OUT,
    carried_models,
    latest_migrations,
    models_at,
    relations,
)
from apps.trainer.models import Attempt, MissedHand, Round
from tests.programs import ROOT

RELEASED = ROOT / "tests/released/8908dfb/backup.jsonl.gz"
# A backup begins a transaction of its own.
outside_a_transaction = pytest.mark.django_db(transaction=True)


def lines_of(packed):
    return [json.loads(line) for line in gzip.decompress(packed).splitlines()]


def back_up():
    write_backup(file := BytesIO())
    return lines_of(file.getvalue())


def restore(lines):
    return restore_backup(BytesIO(gzip.compress("\n".join(map(json.dumps, lines)).encode())))


def test_no_installed_model_is_missed():
    carried = {model._meta.label_lower for model in carried_models(models_at(latest_migrations()))}
    assert carried | LEFT_OUT == {model._meta.label_lower for model in apps.get_models()}
    assert not carried & LEFT_OUT


def test_a_model_comes_after_all_that_it_refers_to():
    known = {Permission, ContentType}  # by name
    for model in carried_models(apps):
        known.add(model)
        assert {field.related_model for field in relations(model)} <= known


def test_the_first_releases_backup_restores_whole():
    restore(lines_of(RELEASED.read_bytes()))
    assert [model.objects.count() for model in (User, Round, Attempt, MissedHand)] == [
        1,
        20,
        130,
        69,
    ]
    assert Example.objects.get(slug="heads-up").title == "Our own heads-up"
    assert not Example.objects.filter(slug="winner-takes-all").exists()


def test_the_first_format_names_groups_and_permissions():
    header, user, *rest, end = lines_of(RELEASED.read_bytes())
    fields = {"name": "Editors", "permissions": [["change_example", "icm", "example"]]}
    group = {"model": "auth.group", "pk": 7, "fields": fields}
    user["fields"]["groups"] = [["Editors"]]
    restore([header, group, user, *rest, {"rows": end["rows"] + 1}])
    assert User.objects.get().get_all_permissions() == {"icm.change_example"}


@outside_a_transaction
def test_permissions_and_the_admins_log_survive_new_numbers():
    editor, group = User.objects.create(username="editor"), Group.objects.create(name="Editors")
    editor.groups.add(group)
    group.permissions.add(Permission.objects.get(codename="change_example"))
    dropped = ContentType.objects.create(app_label="icm", model="dropped")
    LogEntry.objects.create(user=editor, content_type=dropped, action_flag=ADDITION)
    lines = back_up()
    ContentType.objects.all().delete()
    ContentType.objects.clear_cache()
    restore(lines)
    assert User.objects.get().get_all_permissions() == {"icm.change_example"}
    assert LogEntry.objects.get().content_type.model == "dropped"
    assert back_up() == lines


@outside_a_transaction
def test_an_example_shipped_since_the_backup_arrives():
    for model in (Example, ShippedExample):
        model.objects.filter(slug="heads-up").delete()
    restore(back_up())
    assert Example.objects.filter(slug="heads-up").exists()


@pytest.mark.parametrize(
    "later",
    [
        {"version": 3},
        {"migrations": {"icm": "9999_later"}},
        {"migrations": {"new": "0001_initial"}},
    ],
)
def test_a_later_releases_backup_is_refused(later):
    header = {"format": "pokerweb backup", "version": 2, "migrations": latest_migrations()}
    with pytest.raises(ValueError, match="a later release"):
        restore([header | later, {"rows": 0}])


def test_a_damaged_older_backup_changes_nothing():
    User.objects.create(username="here")
    header = {"format": "pokerweb backup", "version": 2, "migrations": {"icm": "0001_initial"}}
    with pytest.raises(ValueError, match="rows are missing"):
        restore([header, {"rows": 1}])
    assert User.objects.get().username == "here"
