"""Starting Django for a command, with faults of the setting-up put plainly."""

from collections.abc import Iterator
from contextlib import contextmanager


class StartupError(Exception):
    """The command cannot run, for a reason that the host can mend."""


@contextmanager
def plain_errors() -> Iterator[None]:
    from django.core.exceptions import ImproperlyConfigured
    from django.db import DatabaseError

    try:
        yield
    except DatabaseError as error:
        raise StartupError(f"the database cannot be used: {error}") from error
    except (ImproperlyConfigured, OSError) as error:
        raise StartupError(error) from error


def set_up_existing() -> None:
    """For commands that read what `serve` has stored."""
    import django
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    with plain_errors():
        django.setup()
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise StartupError(
                f"{connection.settings_dict['NAME']} is empty or out of date. "
                "Check ARGOSY_DATA and DATABASE_URL, or run `argosy serve` once."
            )
