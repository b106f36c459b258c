"""Ventures in memory: read with a fixed number of queries, and written back in a batch."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from msgspec import Raw, json

from campaign import bulk
from campaign.encoding import from_json, to_json
from campaign.models import Campaign
from campaign.prepared import Rows, prepared
from ships.models import Ship, ShipType, ship_types_of
from trade.models import Call, Commission, LogPage, Orders, Override, Stake, Venture
from trade.models.told import chosen_calls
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
    paid: int
    upkeep: int
    type: ShipType
    details_as_text: str

    @property
    def details(self) -> Any:
        return from_json(self.details_as_text)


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
    state: Any = None  # Raw text, except while the rules have it in hand
    chest: int = 0
    ending: Ending | None = None
    held: Hold | None = None
    due: int | None = None
    stored: bulk.Row | None = None  # its row as it was read; None if it has only now sailed
    register: dict[int, Registered] = field(default_factory=dict)  # its ships, by id
    claims: list[Claim] = field(default_factory=list)
    log: list[Raw] = field(default_factory=list)  # each an Entry, which is small as text
    logged: int = 0  # how much of the log is stored
    stepped: bool = False

    @property
    def hulls(self) -> list[Hull]:
        return [hull_of(ship) for ship in self.register.values()]

    def entries(self, first: int = 0) -> list[Entry]:
        return [from_json(each) for each in self.log[first:]]

    def pack(self) -> None:
        if not isinstance(self.state, Raw):
            self.state = Raw(to_json(self.state))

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


@prepared
def _waiting(campaign: Campaign) -> Rows:
    waiting = Orders.objects.filter(campaign=campaign, status=Orders.Status.WAITING)
    return waiting.order_by("id").values_list("id", "character", "title", "home", "body")


def read_sailing(
    campaign: Campaign, only: Orders | None, day: int, act_id: int | None
) -> list[tuple[Underway, Plan[Any]]]:
    rows = [row for row in _waiting(campaign) if only is None or row[0] == only.pk]
    if not rows:
        return []
    edition, secret = freeze(campaign, act_id), bytes.fromhex(campaign.secret)
    ventures = {
        pk: Underway(pk, owner, title, edition, Dice(secret, pk, {}))
        for pk, owner, title, _, _ in rows
    }
    _read_belongings(campaign, ventures)
    read_orders = system_of(campaign).orders.model_validate
    return [
        (ventures[pk], Plan(read_orders(body), ventures[pk].hulls, home, day))
        for pk, _, _, home, body in rows
    ]


@prepared
def _chosen(campaign: Campaign, day: int) -> Rows:
    return chosen_calls(campaign, day).values_list("id", "orders", "choice")


def read_choices(campaign: Campaign, batch: bulk.Batch) -> dict[int, dict[str, Any]]:
    """What owners aboard have chosen, by venture. They are marked as carried out."""
    choices = {}
    for pk, venture, choice in _chosen(campaign, campaign.day):
        batch.update(Call, pk, {"status": Call.Status.CHOSEN}, {"status": Call.Status.CLOSED})
        choices[venture] = choice
    return choices


def _as_read(ventures: QuerySet[Venture]) -> Rows:
    about = "pk", "orders__character", "orders__title", "edition"
    return ventures.values_list(
        *about, Cast("state", TextField()), "chest", "ending", "held", "due"
    )


@prepared
def _due(campaign: Campaign, day: int) -> Rows:
    return _as_read(Venture.objects.filter(campaign=campaign, due__lte=day))


@prepared
def _named(ids: list[int]) -> Rows:
    return _as_read(Venture.objects.filter(pk__in=ids))


@prepared
def _logs(ids: list[int]) -> Rows:
    return LogPage.objects.filter(venture__in=ids).values_list(
        "venture", Cast("entries", TextField())
    )


def read_ventures(campaign: Campaign, due_by: int | None, named: list[int]) -> list[Underway]:
    secret = bytes.fromhex(campaign.secret)
    rows = ([] if due_by is None else _due(campaign, due_by)) + (_named(named) if named else [])
    ventures = {}
    for pk, owner, title, edition, state, chest, ending, held, due in rows:
        stored = {"state": Raw(state), "chest": chest, "ending": ending, "held": held, "due": due}
        dice = Dice(secret, pk, {})
        ventures[pk] = Underway(
            pk, owner, title, edition, dice, stored["state"], chest, ending, held, due, stored
        )
    if not ventures:
        return []
    _read_belongings(campaign, ventures)
    for pk, text in _logs(list(ventures)):
        entries = json.decode(text, type=list[Raw])
        ventures[pk].log += entries
        ventures[pk].logged += len(entries)
    return [ventures[pk] for pk in sorted(ventures)]


@prepared
def _stakes(ids: list[int]) -> Rows:
    stakes = Stake.objects.filter(orders__in=ids)
    return stakes.values_list("orders", "id", "character", "amount", "settled_on")


@prepared
def _ships(ids: list[int]) -> Rows:
    fields = [f"ship__{name}" for name in Registered._fields[:-1]]
    commissions = Commission.objects.filter(orders__in=ids)
    return commissions.values_list("orders", *fields, Cast("ship__details", TextField()))


@prepared
def _overrides(ids: list[int]) -> Rows:
    return Override.objects.filter(orders__in=ids).values_list("orders", "key", "value")


def _read_belongings(campaign: Campaign, ventures: dict[int, Underway]) -> None:
    ids, types = list(ventures), {each.pk: each for each in ship_types_of(campaign)}
    for pk, *stake in _stakes(ids):
        ventures[pk].claims.append(Claim(*stake))
    for pk, *ship, kind, details in _ships(ids):
        ventures[pk].register[ship[0]] = Registered._make([*ship, types[kind], details])
    for pk, key, value in _overrides(ids):
        ventures[pk].dice.overrides[key] = value


def put_to_sea(batch: bulk.Batch, venture: Underway) -> None:
    """Told, because the owner ordered it."""
    batch.update(Orders, venture.id, _WAITING, _SAILED)
    for ship in venture.register:
        batch.update(Ship, ship, IN_PORT, AT_SEA)


_WAITING, _SAILED = {"status": Orders.Status.WAITING.value}, {"status": Orders.Status.SAILED.value}
IN_PORT, AT_SEA = {"status": Ship.Status.IN_PORT.value}, {"status": Ship.Status.AT_SEA.value}
