"""One campaign in a file, to move it to another server or to practise on."""

import logging
import os
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, NamedTuple

from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import connection, transaction
from django.db.models import AutoField, CharField, Model, Q
from msgspec import convert

from campaign.bulk import Row, in_lots
from campaign.deeds import record
from campaign.encoding import to_json
from campaign.ids import random_id
from campaign.invitations import invite
from campaign.models import (
    Act,
    Calendar,
    Campaign,
    Character,
    Overwritten,
    Port,
    Schedule,
    Stay,
    User,
)
from campaign.models.accounts import FORMER
from campaign.models.base import Public
from campaign.models.campaigns import new_secret
from campaign.site.audit import faults_of
from campaign.site.stored import archives, schema
from campaign.site.stored.archives import Heading, Rows
from campaign.site.stored.schema import StoredError
from ships.models import Ship
from trade.exporting import world_of
from trade.founding import check_may_found_another, founded_already
from trade.models import Edition, Orders, Venture
from trade.rules.contract import Ending
from trade.worlds import system_of

logger = logging.getLogger(__name__)
MOST_BYTES = 500 * 2**20  # once unpacked
LEFT_BEHIND = {"User", "Member", "Invitation", "Letter", "Token", "Upload", "Overwritten"}
# An undo writes whatever was kept as overwritten, so no act from a file can be undone.
NEVER_CARRIED: dict[type[Model], Row] = {
    Character: {"player_id": None},
    Act: {"deeds": None},
}
Ids = dict[Any, dict[int, int]]  # by model: the file's, and ours
_ID = re.compile(rb"(?<![\d.])\d{10,19}(?![\d.])")


def _of_the_game(version: schema.Version) -> schema.Version:
    return {app: name for app, name in version.items() if app in schema.GAME_APPS}


def _tables() -> dict[str, type[Model]]:
    ours = (model for app in schema.GAME_APPS for model in apps.get_app_config(app).get_models())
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
                yield some._replace(rows=[row | NEVER_CARRIED.get(model, {}) for row in some.rows])
        for table, named in archives.rows_of(User.objects.filter(authors), "id", "name"):
            yield Rows(table, [*map(_as_former, named)])

    with schema.snapshot():
        players = campaign.characters.exclude(player=None).values_list("pk", "player__email")
        awaited = campaign.invitations.filter(is_open=True, character__isnull=False).exclude(
            email=""
        )
        heading = Heading(
            argosy="campaign",
            version=_of_the_game(schema.our_version()),
            players=dict([*awaited.order_by("at").values_list("character", "email"), *players]),
        )
        archives.write(file, heading, tables())


class Loaded(NamedTuple):
    campaign: Campaign
    uninvited: list[str]  # each character whose player could not be invited back, with the address


def load(file: IO[bytes], by: User, *, as_practice: bool, once: int | None = None) -> Loaded:
    """One that has moved keeps its ids, and so its dice. A practice copy has new ones.

    A repeat with the same `once` gives the practice copy that it made.
    """
    heading, _ = archives.read(archives.lines_of(file, MOST_BYTES))
    if heading.argosy != "campaign":
        raise StoredError("That is a backup of a whole server. `argosy restore` loads it.")
    with _up_to_date(file, heading) as current, archives.as_damaged():
        ids = _new_ids(current, keep=not as_practice)
        with transaction.atomic():
            if made := founded_already(by, once):
                return Loaded(made, [])
            if once and as_practice:
                ids[Campaign] = dict.fromkeys(ids[Campaign], once)
            check_may_found_another(by)
            campaign = _insert(current, ids)
            campaign.members.create(user=by, is_gm=True)
            connection.check_constraints([model._meta.db_table for model in _tables().values()])
            _check_opens(campaign)
            _check_keeps_to_itself(campaign)
            _settle_in(campaign, by, as_practice)
            uninvited = _invite_back(campaign, by, {} if as_practice else heading.players)
    logger.info("Account %s loaded campaign %s", by.pk, campaign.pk)
    return Loaded(campaign, uninvited)


@contextmanager
def _up_to_date(file: IO[bytes], heading: Heading) -> Iterator[IO[bytes]]:
    """An older file is migrated in a database of its own."""
    if _of_the_game(heading.version) == _of_the_game(schema.our_version()):
        yield file
        return
    archives.check_size(file, MOST_BYTES)
    with TemporaryDirectory() as folder:
        with (path := Path(folder, "campaign")).open("wb") as old:
            file.seek(0)
            shutil.copyfileobj(file, old)
        apart = {
            "ARGOSY_DATA": folder,
            "DATABASE_URL": "",
            "DJANGO_SETTINGS_MODULE": "campaign.site.settings",
        }
        for step in ["restore", "--campaign", path], ["backup", new := Path(folder, "new")]:
            command = [sys.executable, "-m", "campaign.site", *map(str, step)]
            if subprocess.run(command, env=os.environ | apart, capture_output=True).returncode:
                raise StoredError("That older file could not be brought up to date.")
        with new.open("rb") as current:
            yield current


def _carried(lines: Iterator[bytes]) -> Iterator[Rows]:
    """Migrating an older file can make rows for an undo, which no file may bring."""
    return (each for each in archives.read(lines)[1] if each.table != Overwritten._meta.label)


def _new_ids(file: IO[bytes], keep: bool) -> Ids:
    ids: Ids = defaultdict(dict)
    tables = _tables() | {User._meta.label: User}
    for table, rows in _carried(archives.lines_of(file, MOST_BYTES)):
        if issubclass(model := tables[table], Public):
            keeps = keep and model is not User
            ids[model] |= {row["id"]: row["id"] if keeps else random_id() for row in rows}
    if Campaign.objects.filter(pk__in=ids[Campaign].values()).exists():
        raise StoredError(
            "That campaign is on this server already. Load a practice copy, "
            "or delete the campaign first to go back to this file."
        )
    return ids


def _insert(file: IO[bytes], ids: Ids) -> Campaign:
    """Ids are changed in the text, since logs and states hold them too."""
    changed = {b"%d" % old: b"%d" % new for each in ids.values() for old, new in each.items()}
    lines = map(partial(_ID.sub, lambda id: changed.get(id[0], id[0])), archives.lines_of(file))
    links: Ids = defaultdict(
        dict, {model: {pk: pk for pk in its.values()} for model, its in ids.items()}
    )
    links[Venture], tables = links[Orders], _tables()
    for table, rows in _carried(lines):
        if (model := tables.get(table, User)) is User:
            User.objects.bulk_create(
                User(password=make_password(None), **_as_former(row)) for row in rows
            )
            continue
        _fit(model, rows, links)
        olds = [row.pop("id") for row in rows] if isinstance(model._meta.pk, AutoField) else []
        if model in (Calendar, Edition):  # other rows need their new ids
            made = (model._default_manager.create(**row).pk for row in rows)
            links[model] |= dict(zip(olds, made, strict=True))
        else:
            archives.insert(model, rows)
    (pk,) = links[Campaign]
    return Campaign.objects.get(pk=pk)


def _fit(model: type[Model], rows: list[Row], links: Ids) -> None:
    """No row may point outside the file, or hold what a form would have refused as too long."""
    fields = model._meta.fields
    targets = {field.attname: field.related_model for field in fields if field.is_relation}
    targets |= {"aboard": Ship} if model is Stay else {}
    lengths = {f.attname: f.max_length for f in fields if isinstance(f, CharField) and f.max_length}
    columns = {field.attname for field in fields}
    for row in rows:
        if row.keys() != columns or any(len(row[name]) > most for name, most in lengths.items()):
            raise StoredError("The file is damaged.")
        row |= NEVER_CARRIED.get(model, {})
        row |= {name: links[to][row[name]] for name, to in targets.items() if row[name] is not None}


def _as_former(row: Row) -> Row:
    return {"id": row["id"], "name": row["name"][:60], "email": f"{row['id']}{FORMER}"}


def _check_opens(campaign: Campaign) -> None:
    """Each of these raises, if it cannot be read."""
    campaign.date(campaign.day)
    bytes.fromhex(campaign.secret)
    world_of(campaign)
    for schedule in Schedule.objects.filter(campaign=campaign):
        schedule.timetable.next_after(schedule.next_at)
    if fault := next(faults_of(campaign), None):
        raise StoredError(f"The campaign in that file does not add up. {fault}.")


def _check_keeps_to_itself(campaign: Campaign) -> None:
    """A tick makes rows from the ids in these, and no foreign key says whose they must be."""
    read_state = system_of(campaign).state.validate_python
    open_ones = campaign.ventures.exclude(due=None).values_list("state", "ending")
    held = [(read_state(state), convert(ending, Ending | None)) for state, ending in open_ones]
    charts = list(Edition.objects.filter(campaign=campaign).values_list("ports"))
    named = {int(each) for each in _ID.findall(to_json([held, charts]))}
    strangers = (
        Port.objects.exclude(campaign=campaign),
        Ship.objects.exclude(owner__campaign=campaign),
    )
    for some in in_lots(list(named)):
        if any(rows.filter(pk__in=some).exists() for rows in strangers):
            raise StoredError("The file is damaged.")


def _settle_in(campaign: Campaign, by: User, as_practice: bool) -> None:
    if as_practice:
        name = f"{campaign.name.removesuffix(' (practice)')[:65]} (practice)"
        Campaign.objects.filter(pk=campaign.pk).update(
            name=name, is_practice=True, secret=new_secret()
        )
    Schedule.objects.filter(campaign=campaign).update(is_paused=True, notice="")
    campaign.refresh_from_db()
    record(campaign, by, "Loaded the campaign from a file")


def _invite_back(campaign: Campaign, by: User, players: dict[int, str]) -> list[str]:
    """Past the hourly limit, the GM must invite the rest, so the history keeps their addresses."""
    uninvited = []
    for character in campaign.characters.filter(pk__in=players):
        if (email := players[character.pk]) == by.email:
            campaign.characters.filter(pk=character.pk).update(player=by)
            continue
        try:
            validate_email(email)
            invite(campaign, by, email=email, character=character, has_moved=True)
        except ValidationError:
            uninvited.append(f"{character} ({email[:254]})")
    if uninvited:
        record(campaign, by, f"Did not invite the players of {', '.join(uninvited)}")
    return uninvited
