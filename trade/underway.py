"""Ventures in memory: read with a fixed number of queries, and written back in a batch."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaign import bulk
from campaign.models import Campaign
from ships.models import Ship, ShipType
from trade.models import Call, Commission, LogPage, Orders, Override, Stake, Venture
from trade.rules.contract import Ending, Entry, Hold, Hull, Plan
from trade.rules.dice import Dice
from trade.worlds import freeze, system_of


@dataclass(slots=True)
class Claim:
    """A stake."""

    id: int
    character: int
    amount: int
    settled_on: int | None


class Registered(NamedTuple):
    """A ship, as her owner's register has her."""

    id: int
    name: str
    port: int
    cargo: int
    returned_on: int | None
    details: dict[str, Any]
    paid: int
    upkeep: int
    type: ShipType


def hull_of(ship: Ship | Registered) -> Hull:
    kind = ship.type
    return Hull(ship.id, ship.name, kind.price, kind.traits, ship.cargo, ship.details, kind.travels)


@dataclass(slots=True)
class Underway:
    id: int
    owner: int
    title: str
    edition: int
    dice: Dice
    state: Any = None
    chest: int = 0
    ending: Ending | None = None
    held: Hold | None = None
    due: int | None = None
    stored: bulk.Row | None = None  # its row as it was read; None if it has only now sailed
    register: dict[int, Registered] = field(default_factory=dict)  # its ships, by id
    claims: list[Claim] = field(default_factory=list)
    log: list[Entry] = field(default_factory=list)
    logged: int = 0  # how much of the log is stored
    stepped: bool = False

    @property
    def hulls(self) -> list[Hull]:
        return [hull_of(ship) for ship in self.register.values()]

    def write(self, batch: bulk.Batch, campaign_id: int) -> None:
        """Only what has changed is written."""
        now = {
            "state": self.state,
            "chest": self.chest,
            "ending": self.ending,
            "held": self.held,
            "due": self.due,
        }
        if self.stored is None:
            batch.insert(
                Venture,
                orders_id=self.id,
                campaign_id=campaign_id,
                edition_id=self.edition,
                act_id=batch.act_id,
                **now,
            )
        elif self.stepped:
            batch.update(Venture, self.id, self.stored, now)
        elif self.due != self.stored["due"]:
            batch.update(Venture, self.id, {"due": self.stored["due"]}, {"due": self.due})
        if len(self.log) > self.logged or self.dice.rolls:
            batch.insert(
                LogPage,
                venture_id=self.id,
                entries=self.log[self.logged :],
                rolls=self.dice.rolls,
                act_id=batch.act_id,
            )


def read_sailing(
    campaign: Campaign, waiting: QuerySet[Orders], day: int, act_id: int | None
) -> list[tuple[Underway, Plan[Any]]]:
    rows = list(bulk.read(waiting.order_by("id"), "id", "character", "title", "home", "body"))
    if not rows:
        return []
    edition, secret = freeze(campaign, act_id), bytes.fromhex(campaign.secret)
    ventures = {
        pk: Underway(pk, owner, title, edition, Dice(secret, pk, {}))
        for pk, owner, title, _, _ in rows
    }
    _read_belongings(campaign, ventures, waiting.values("pk"))

    read_orders = system_of(campaign).orders.model_validate
    return [
        (ventures[pk], Plan(read_orders(body), ventures[pk].hulls, home, day))
        for pk, _, _, home, body in rows
    ]


def read_choices(campaign: Campaign, batch: bulk.Batch) -> dict[int, dict[str, Any]]:
    """What owners aboard have chosen, by venture. They are marked as carried out."""
    chosen = campaign.calls.filter(last_day__gte=campaign.day, status=Call.Status.CHOSEN)
    choices = {}
    for pk, venture, choice in bulk.read(chosen, "id", "orders", "choice"):
        batch.update(Call, pk, {"status": Call.Status.CHOSEN}, {"status": Call.Status.CLOSED})
        choices[venture] = choice
    return choices


def read_ventures(campaign: Campaign, which: QuerySet[Venture]) -> list[Underway]:
    read_state, secret = system_of(campaign).state.validate_python, bytes.fromhex(campaign.secret)
    fields = (
        "pk",
        "orders__character",
        "orders__title",
        "edition",
        "state",
        "chest",
        "ending",
        "held",
        "due",
    )
    ventures = {}
    for pk, owner, title, edition, state, chest, ending, held, due in bulk.read(which, *fields):
        stored = {"state": state, "chest": chest, "ending": ending, "held": held, "due": due}
        dice = Dice(secret, pk, {})
        ventures[pk] = Underway(
            pk, owner, title, edition, dice, read_state(state), chest, ending, held, due, stored
        )
    if not ventures:
        return []
    _read_belongings(campaign, ventures, which.values("pk"))
    pages = LogPage.objects.filter(venture__in=which.values("pk"))
    for pk, entries in bulk.read(pages, "venture", "entries"):
        ventures[pk].log += entries
        ventures[pk].logged += len(entries)
    return [ventures[pk] for pk in sorted(ventures)]


def _read_belongings(
    campaign: Campaign, ventures: dict[int, Underway], ids: QuerySet[Any, Any]
) -> None:
    stakes = Stake.objects.filter(orders__in=ids)
    for pk, *stake in bulk.read(stakes, "orders", "id", "character", "amount", "settled_on"):
        ventures[pk].claims.append(Claim(*stake))
    commissions = Commission.objects.filter(orders__in=ids)
    types = campaign.ship_types.in_bulk()
    fields = (
        "orders",
        "ship",
        "ship__name",
        "ship__port",
        "ship__cargo",
        "ship__returned_on",
        "ship__details",
        "ship__paid",
        "ship__upkeep",
        "ship__type",
    )
    for pk, *ship, kind in bulk.read(commissions, *fields):
        ventures[pk].register[ship[0]] = Registered._make([*ship, types[kind]])
    overrides = Override.objects.filter(orders__in=ids)
    for pk, key, value in bulk.read(overrides, "orders", "key", "value"):
        ventures[pk].dice.overrides[key] = value


def put_to_sea(batch: bulk.Batch, venture: Underway) -> None:
    """Told, because the owner ordered it."""
    batch.update(Orders, venture.id, _WAITING, _SAILED)
    for ship in venture.register:
        batch.update(Ship, ship, IN_PORT, AT_SEA)


_WAITING, _SAILED = {"status": Orders.Status.WAITING.value}, {"status": Orders.Status.SAILED.value}
IN_PORT, AT_SEA = {"status": Ship.Status.IN_PORT.value}, {"status": Ship.Status.AT_SEA.value}
