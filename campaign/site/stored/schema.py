"""Which version of Argosy a database is at, and moving it forward."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Version = dict[str, str]  # each app's last migration
GAME_APPS = "campaign", "ships", "trade"
APPS = *GAME_APPS, "account"  # sessions and the cache are not worth keeping
MIGRATION_LOCK = 0xA46057  # any number, the same in every process


class StoredError(ValueError):
    """Stored data that cannot be used, for a reason that is fit to show."""


@cache
def _our_migrations() -> MigrationLoader:
    return MigrationLoader(None)


def stored_version() -> Version:
    applied = sorted(MigrationRecorder(connection).applied_migrations())
    return {app: name for app, name in applied if app in APPS}


def is_anothers() -> bool:
    """Whether some other Django project keeps its tables here."""
    ours = _our_migrations().migrated_apps
    return any(app not in ours for app, _ in MigrationRecorder(connection).applied_migrations())


def our_version() -> Version:
    return {app: name for app, name in _our_migrations().graph.leaf_nodes() if app in APPS}


def check_is_known(version: Version, what: str) -> None:
    if not version.items() <= _our_migrations().graph.nodes.keys():
        raise StoredError(f"{what} is from a newer Argosy than this one. Upgrade Argosy first.")


def models_at(version: Version) -> dict[str, type[Model]]:
    apps = _our_migrations().project_state(list(version.items())).apps
    return {
        model._meta.label: model for model in apps.get_models() if model._meta.app_label in APPS
    }


@contextmanager
def changing_tables() -> Iterator[None]:
    """One transaction. Alone, Django can be killed between making a change and recording it."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        yield


def migrate(to: Version | None = None) -> None:
    with changing_tables():
        if connection.vendor == "postgresql":  # which alters no table while its checks are put off
            with connection.cursor() as cursor:
                cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        executor = MigrationExecutor(connection)
        executor.migrate(list(to.items()) if to else executor.loader.graph.leaf_nodes())


def drop_tables() -> None:
    """Only Argosy's, should the database hold others."""
    loader = MigrationLoader(connection)
    applied = [each for each in loader.applied_migrations if each in loader.graph.nodes]
    models = loader.project_state(applied).apps.get_models(include_auto_created=True)
    ours = {model._meta.db_table for model in models} | {"argosy_cache", "django_migrations"}
    with connection.schema_editor() as editor:
        for table in ours.intersection(connection.introspection.table_names()):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


@contextmanager
def snapshot() -> Iterator[None]:
    """Read one moment's data, without holding up a site that is in use."""
    if connection.in_atomic_block:
        yield
        return
    is_sqlite = connection.vendor == "sqlite"  # whose atomic() would take the write lock
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
