"""The rows of every app, read and written through the models as the migrations describe them.

So an app needs no code here, and a backup is loaded into the very schema that it came from.
"""

import base64
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

Model = type[models.Model]
Schema = list[tuple[str, str]]
"""The latest migration of each app."""

# These rows are about one server, not about anybody's work.
NOT_CARRIED = {"accounts.failedlogin", "accounts.submission", "jobs.installation", "jobs.worker"}
BATCH = 5000


def present_schema() -> Schema:
    loader = MigrationLoader(connection)
    applied = {key for key in loader.applied_migrations if key[0] in _apps()}
    applied &= loader.graph.nodes.keys()
    followed = {
        parent.key
        for key in applied
        for parent in loader.graph.node_map[key].parents
        if parent.key[0] == key[0]
    }
    return sorted(applied - followed)


def is_known(schema: Schema) -> bool:
    return set(schema) <= MigrationLoader(None).graph.nodes.keys()


def models_of(schema: Schema) -> dict[str, Model]:
    registry = MigrationLoader(None).project_state(schema).apps
    return {
        model._meta.label_lower: model
        for model in registry.get_models(include_auto_created=True)
        if model._meta.app_label in _apps() and model._meta.label_lower not in NOT_CARRIED
        if model._meta.managed and not model._meta.proxy
    }


def hold_work() -> bool:
    """Whether there is any row but the user that a first visit makes."""
    for label, model in models_of(present_schema()).items():
        rows = model._base_manager.all()
        if label == settings.AUTH_USER_MODEL.lower():
            rows = rows.exclude(username="local", password__startswith="!")
        if rows.exists():
            return True
    return False


def rebuild(schema: Schema) -> None:
    """Gives a database without work the tables of an earlier release, or of this one."""
    if present_schema() != schema:
        for targets in ([(app, None) for app, _ in present_schema()], schema):
            MigrationExecutor(connection).migrate(targets)


@contextmanager
def snapshot() -> Iterator[None]:
    """Inside it, every query sees the same moment, and nobody else has to wait."""
    begin = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ"}
    with connection.cursor() as cursor:
        cursor.execute(begin[connection.vendor])
        try:
            cursor.execute("SELECT count(*) FROM django_migrations")  # The first read fixes it.
            cursor.fetchall()
            yield
        finally:
            cursor.execute("ROLLBACK")


def dump(model: Model) -> Iterator[bytes]:
    columns = [field.attname for field in _stored_fields(model)]
    rows = model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH)
    encode = json.JSONEncoder(default=_as_text).encode
    yield f"{encode(columns)}\n".encode()
    while batch := list(islice(rows, BATCH)):
        yield "".join(f"{encode(row)}\n" for row in batch).encode()


def load(model: Model, lines: Iterable[bytes]) -> None:
    """Replaces the table's rows. Unlike saving, this sets no dates and sends no signals."""
    rows = map(json.loads, lines)
    by_name = {field.attname: field for field in _stored_fields(model)}
    fields = [by_name[name] for name in next(rows)]
    database = transaction.get_connection()
    table = database.ops.quote_name(model._meta.db_table)
    columns = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
    insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"

    def prepared(field: models.Field, value: Any) -> Any:
        if value is None and field.null:
            return None
        return field.get_db_prep_value(field.to_python(value), database)

    with database.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table}")
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, [list(map(prepared, fields, row)) for row in batch])
        for statement in database.ops.sequence_reset_sql(no_style(), [model]):
            cursor.execute(statement)


def _apps() -> set[str]:
    return {name.removeprefix("webapp.") for name in settings.PROJECT_APPS}


def _stored_fields(model: Model) -> list[models.Field]:
    return [field for field in model._meta.local_concrete_fields if not field.generated]


def _as_text(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)
