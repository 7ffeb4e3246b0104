"""A model's rows, to and from Django's serialised form.

A content type or a permission has another number in each database, so rows refer to it by name.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from django.core.serializers import python

from apps.operations.backups.schema import relations

Row = dict[str, Any]

_BATCH = 500
_NAME_FIELDS = {
    "auth.permission": ("codename", "content_type__app_label", "content_type__model"),
    "contenttypes.contenttype": ("app_label", "model"),
}


def read_rows(model: Any) -> Iterator[Row]:
    for batch in _batches(model._base_manager.order_by("pk").iterator(_BATCH)):
        rows = python.Serializer().serialize(batch)
        _convert_references(model, rows, _name_of)
        yield from rows


def insert_rows(model: Any, rows: Iterable[Row]) -> int:
    """Returns the number of rows."""

    class Deserializer(python.Deserializer):
        @staticmethod
        def _get_model_from_node(label: str) -> Any:
            return model  # Django would take today's model of that name

    # A bulk insert would lose many-to-many links, and stamp automatic dates afresh.
    one_by_one = model._meta.many_to_many or any(
        getattr(field, "auto_now", False) or getattr(field, "auto_now_add", False)
        for field in model._meta.fields
    )
    count = 0
    for batch in _batches(rows):
        _convert_references(model, batch, _number_of)
        if one_by_one:
            for each in Deserializer(batch):
                each.save()
        else:
            model._base_manager.bulk_create(each.object for each in Deserializer(batch))
        count += len(batch)
    return count


def _batches(items: Iterable[Any]) -> Iterator[list[Any]]:
    remaining = iter(items)
    while batch := list(islice(remaining, _BATCH)):
        yield batch


def _convert_references(model: Any, rows: list[Row], convert: Callable[[Any, Any], Any]) -> None:
    for field in relations(model):
        target = field.related_model
        if target._meta.label_lower not in _NAME_FIELDS:
            continue
        for row in rows:
            value = row["fields"][field.name]
            if field.many_to_many:
                row["fields"][field.name] = [convert(target, each) for each in value]
            elif value is not None:
                row["fields"][field.name] = convert(target, value)


def _name_of(model: Any, number: int) -> Any:
    return model.objects.values_list(*_NAME_FIELDS[model._meta.label_lower]).get(pk=number)


def _number_of(model: Any, name: list[str]) -> Any:
    """It is made if need be, as it is for a model that has since been renamed or dropped."""
    if model._meta.label_lower == "contenttypes.contenttype":
        return model.objects.get_or_create(app_label=name[0], model=name[1])[0].pk
    codename, *type_name = name
    content_type = _number_of(model.content_type.field.related_model, type_name)
    permission, _ = model.objects.get_or_create(
        codename=codename, content_type_id=content_type, defaults={"name": codename}
    )
    return permission.pk
