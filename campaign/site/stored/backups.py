"""A whole installation in one file, which either database can load."""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from tempfile import mkstemp
from time import time
from typing import IO

from django.conf import settings
from django.core.management.color import no_style
from django.db import connection
from django.utils import timezone

from campaign.site.stored import archives, schema
from campaign.site.stored.schema import StoredError

logger = logging.getLogger(__name__)
SUFFIX = ".argosy-backup"
IN_USE = {"campaign.User", "campaign.Campaign"}
KEPT = {"daily": 7, "weekly": 8, "stop": 3, "upgrade": 5}
PAUSED = (
    "The server was restored from a backup made before the last deadline, so turns are paused. "
    "Resume them under Turns, once your players have checked their orders."
)


def is_in_use() -> bool:
    models = schema.models_at(schema.stored_version())
    return any(models[name]._base_manager.exists() for name in IN_USE & models.keys())


def back_up(path: Path) -> None:
    """At whatever version the database is. The file appears whole, or not at all."""
    if not path.parent.is_dir() or path.is_dir():
        raise StoredError(f"{path} must name a file, in a folder that exists.")
    if path.exists() and not _is_backup(path):
        raise StoredError(f"{path} is there already, and is no backup.")
    with schema.snapshot(), _replacing(path) as file:
        if not is_in_use():
            raise StoredError("There are no accounts to save. Check ARGOSY_DATA and DATABASE_URL.")
        version = schema.stored_version()
        models = archives.in_order(schema.models_at(version).values())
        tables = (model._base_manager.all() for model in models)
        heading = archives.Heading(argosy="backup", version=version)
        archives.write(file, heading, chain.from_iterable(map(archives.rows_of, tables)))


def _is_backup(path: Path) -> bool:
    with suppress(StoredError), path.open("rb") as file:
        return archives.read(archives.lines_of(file))[0].argosy == "backup"
    return False


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    handle, name = mkstemp(dir=path.parent, suffix=".part")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


def restore(file: IO[bytes]) -> int:
    """Gives how many schedules it paused, whose turns would have run without the latest orders."""
    heading, tables = archives.read(archives.lines_of(file))
    with schema.changing_tables():
        restore_as_it_was(heading, tables)
        schema.migrate()
        from trade.turns import pause_overdue

        return pause_overdue(PAUSED)


def restore_as_it_was(heading: archives.Heading, tables: Iterable[archives.Rows]) -> None:
    models = schema.models_at(heading.version)
    with archives.as_damaged(), schema.changing_tables(), connection.cursor() as cursor:
        _check_is_empty()
        schema.drop_tables()
        schema.migrate(heading.version)
        if connection.vendor == "postgresql":
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        for table, rows in tables:
            archives.insert(models[table], rows)
        for sql in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(sql)
        connection.check_constraints()


def _check_is_empty() -> None:
    version = schema.stored_version()
    schema.check_is_known(version, "The database")
    if is_in_use() or schema.is_anothers():
        raise StoredError(
            f"{connection.settings_dict['NAME']} is in use, and is left as it is. "
            "Set ARGOSY_DATA to a new folder, or DATABASE_URL to a new database."
        )


def keep(kind: str, name: str) -> None:
    """One backup of that name in the data folder, and only the latest few of its kind."""
    folder = settings.DATA_FOLDER / "backups"
    if (path := folder / f"{kind}-{name}{SUFFIX}").exists() or not is_in_use():
        return
    folder.mkdir(parents=True, exist_ok=True)
    for part in folder.glob("*.part"):  # left by a crash
        if part.stat().st_mtime < time() - 24 * 60 * 60:
            part.unlink()
    back_up(path)
    logger.info("Backed up to %s", path)
    ours = (
        each for each in folder.iterdir() if re.fullmatch(rf"{kind}-[-\dW]+{SUFFIX}", each.name)
    )
    for old in sorted(ours)[: -KEPT[kind]]:
        old.unlink()


def keep_backups() -> None:
    now = timezone.now()
    keep("daily", f"{now:%Y-%m-%d}")
    keep("weekly", f"{now:%G-W%V}")


def keep_the_present(kind: str) -> None:
    keep(kind, f"{timezone.now():%Y-%m-%d-%H%M%S}")


def way_back() -> str:
    """For a host whose SQLite database is damaged or gone."""
    kept = list((settings.DATA_FOLDER / "backups").glob(f"*{SUFFIX}"))
    if not kept or connection.vendor != "sqlite":
        return ""
    newest = max(kept, key=lambda path: path.stat().st_mtime)
    return (
        "To go back to the newest backup, stop the server, move the files "
        f'{connection.settings_dict["NAME"]}* elsewhere, and run: argosy restore "{newest}"'
    )


def upgrade() -> None:
    """Bring the database to this version. SQLite's is backed up first."""
    version = schema.stored_version()
    schema.check_is_known(version, "The database")
    if version and version != schema.our_version() and connection.vendor == "sqlite":
        keep_the_present("upgrade")
    schema.migrate()
