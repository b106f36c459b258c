"""Starting Django for a command, with faults of the setting-up put plainly."""

from collections.abc import Iterator
from contextlib import contextmanager


class StartupError(Exception):
    """The command cannot run, for a reason that the host can mend."""


@contextmanager
def plain_errors() -> Iterator[None]:
    from django.core.exceptions import ImproperlyConfigured
    from django.db import DatabaseError, OperationalError, connection

    from campaign.site.stored.backups import way_back
    from campaign.site.stored.schema import StoredError

    try:
        yield
    except DatabaseError as error:
        lines = [f"the database {connection.settings_dict['NAME']} cannot be used: {error}"]
        lines += [] if isinstance(error, OperationalError) else [way_back()]  # if it is damaged
        raise StartupError("\n".join(lines).strip()) from error
    except OSError as error:
        raise StartupError(f"{error.filename or 'a file'}: {error.strerror}") from error
    except (ImproperlyConfigured, StoredError) as error:
        raise StartupError(error) from error


def set_up_existing() -> None:
    """For commands that read what `serve` has stored."""
    import django
    from django.db import connection

    from campaign.site.stored import schema

    with plain_errors():
        django.setup()
        schema.check_is_known(version := schema.stored_version(), "The database")
        if version != schema.our_version():
            raise StartupError(
                f"{connection.settings_dict['NAME']} is empty or out of date. "
                "Check ARGOSY_DATA and DATABASE_URL, or run `argosy serve` once."
            )
