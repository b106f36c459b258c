"""One campaign in a file, to move it to another server or to practise on."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import AutoField, F, Model, Q

from campaign.deeds import record
from campaign.ids import random_id
from campaign.invitations import invite
from campaign.models import Calendar, Campaign, Character, Schedule, User
from campaign.models.accounts import FORMER
from campaign.models.base import Public
from campaign.models.campaigns import new_secret
from campaign.site.audit import faults_of
from campaign.site.stored import archives, schema
from campaign.site.stored.archives import Heading, Rows
from campaign.site.stored.schema import StoredError
from trade.founding import check_may_found_another
from trade.models import Edition

MOST_BYTES = 500 * 2**20  # once unpacked
LEFT_BEHIND = {"User", "Member", "Invitation", "Letter", "Token", "Upload"}
_ID = re.compile(rb"(?<![\d.])\d{10,19}(?![\d.])")


def _tables() -> dict[str, type[Model]]:
    ours = (model for app in schema.APPS[:3] for model in apps.get_app_config(app).get_models())
    return {m._meta.label: m for m in ours if m.__name__ not in LEFT_BEHIND}


def _way_to_campaign(model: type[Model]) -> str:
    if model in (Campaign, Calendar):
        return "pk" if model is Campaign else "campaign"
    link = next(each for each in model._meta.fields if each.is_relation and not each.null)
    assert isinstance(link.related_model, type)
    return f"{link.name}__{_way_to_campaign(link.related_model)}"


def save(campaign: Campaign, file: IO[bytes]) -> None:
    """Authors go by name alone."""

    def tables() -> Iterator[Rows]:
        authors = Q(pk__in=[])
        for model in archives.in_order(_tables().values()):
            rows = model._base_manager.filter(**{_way_to_campaign(model): campaign.pk})
            authors |= Q(pk__in=rows.values("by")) if hasattr(model, "by") else Q()
            for some in archives.rows_of(rows):
                if model is Character:
                    some = some._replace(rows=[row | {"player_id": None} for row in some.rows])
                yield some
        for table, named in archives.rows_of(User.objects.filter(authors), "id", "name"):
            yield Rows(table, [row | {"email": f"{row['id']}{FORMER}"} for row in named])

    with schema.snapshot():
        players = campaign.characters.exclude(player=None).values_list("pk", "player__email")
        heading = Heading(argosy="campaign", version=schema.our_version(), players=dict(players))
        archives.write(file, heading, tables())


def load(file: IO[bytes], by: User, *, as_practice: bool) -> Campaign:
    """One that has moved keeps its ids, and so its dice. A practice copy has new ones."""
    heading, _ = archives.read(archives.lines_of(file, MOST_BYTES))
    if heading.argosy != "campaign":
        raise StoredError("That is a backup of a whole server. `argosy restore` loads it.")
    with _up_to_date(file, heading) as current, _as_damaged():
        ids = _new_ids(current, keep=not as_practice)
        with transaction.atomic():
            check_may_found_another(by)
            campaign = _insert(current, ids)
            campaign.members.create(user=by, is_gm=True)
            connection.check_constraints([model._meta.db_table for model in _tables().values()])
            if fault := next(faults_of(campaign), None):
                raise StoredError(f"The campaign in that file does not add up. {fault}.")
            _settle_in(campaign, by, {} if as_practice else heading.players, as_practice)
    return campaign


@contextmanager
def _as_damaged() -> Iterator[None]:
    try:
        yield
    except StoredError:
        raise
    except (LookupError, TypeError, ValueError, OverflowError, DataError, IntegrityError) as error:
        raise StoredError("The file is damaged.") from error


@contextmanager
def _up_to_date(file: IO[bytes], heading: Heading) -> Iterator[IO[bytes]]:
    """An older file is migrated in a database of its own."""
    if heading.version == schema.our_version():
        yield file
        return
    for _ in archives.lines_of(file, MOST_BYTES):
        pass
    with TemporaryDirectory() as folder:
        with (path := Path(folder, "campaign")).open("wb") as old:
            file.seek(0)
            shutil.copyfileobj(file, old)
        apart = {
            "ARGOSY_DATA": folder,
            "DATABASE_URL": "",
            "DJANGO_SETTINGS_MODULE": "campaign.site.settings",
        }
        for step in ["restore", "--campaign"], ["backup"]:
            command = [sys.executable, "-m", "campaign.site", *step, str(path)]
            if subprocess.run(command, env=os.environ | apart, capture_output=True).returncode:
                raise StoredError("The file is damaged.")
        with path.open("rb") as current:
            yield current


def _new_ids(file: IO[bytes], keep: bool) -> dict[int, int]:
    ids, tables = dict[int, int](), _tables()
    for table, rows in archives.read(archives.lines_of(file, MOST_BYTES))[1]:
        if table == User._meta.label:
            ids |= {row["id"]: random_id() for row in rows}
        elif issubclass(tables[table], Public):
            ids |= {row["id"]: row["id"] if keep else random_id() for row in rows}
        if tables.get(table) is Campaign and keep and Campaign.objects.filter(pk=rows[0]["id"]):
            raise StoredError("That campaign is on this server already. Load a practice copy.")
    return ids


def _insert(file: IO[bytes], ids: dict[int, int]) -> Campaign:
    """Ids are changed in the text, since logs and states hold them too."""
    changed = {b"%d" % old: b"%d" % new for old, new in ids.items() if old != new}
    tables, own = _tables(), set(ids.values())
    counted: dict[Any, dict[int, int]] = {Calendar: {}, Edition: {}}
    campaigns: list[Model] = []
    lines = map(partial(_ID.sub, lambda id: changed.get(id[0], id[0])), archives.lines_of(file))
    for table, rows in archives.read(lines)[1]:
        model = tables.get(table, User)
        olds = [row.pop("id") for row in rows] if isinstance(model._meta.pk, AutoField) else []
        _link(model, rows, own, counted)
        made = archives.insert(model, [*map(_as_former, rows)] if model is User else rows)
        if model in counted:
            counted[model] |= {old: new.pk for old, new in zip(olds, made, strict=True)}
        campaigns += made if model is Campaign else []
    (campaign,) = campaigns
    return Campaign.objects.get(pk=campaign.pk)


def _link(
    model: type[Model],
    rows: list[dict[str, Any]],
    own: set[int],
    counted: dict[Any, dict[int, int]],
) -> None:
    """No row may point outside the file."""
    for link in (each for each in model._meta.fields if each.is_relation):
        for row in rows:
            if link.related_model in counted:
                row[link.attname] = counted[link.related_model][row[link.attname]]
            elif row[link.attname] is not None and row[link.attname] not in own:
                raise StoredError("The file is damaged.")


def _as_former(row: dict[str, Any]) -> dict[str, Any]:
    email = f"{row['id']}{FORMER}"
    return {"id": row["id"], "name": row["name"], "email": email, "password": make_password(None)}


def _settle_in(campaign: Campaign, by: User, players: dict[int, str], as_practice: bool) -> None:
    """Its last tick cannot be undone, since what that overwrote is kept by the old ids."""
    changes: dict[str, Any] = {"deeds": F("deeds") + 1}
    if as_practice:
        name = f"{campaign.name.removesuffix(' (practice)')[:65]} (practice)"
        changes |= {"name": name, "is_practice": True, "secret": new_secret()}
    Campaign.objects.filter(pk=campaign.pk).update(**changes)
    Schedule.objects.filter(campaign=campaign).update(is_paused=True)
    campaign.refresh_from_db()
    record(campaign, by, "Loaded the campaign from a file")
    for character in campaign.characters.filter(pk__in=players):
        if players[character.pk] == by.email:
            campaign.characters.filter(pk=character.pk).update(player=by)
        else:
            with suppress(ValidationError):  # past the hourly limit, the GM invites the rest
                invite(campaign, by, email=players[character.pk], character=character)
