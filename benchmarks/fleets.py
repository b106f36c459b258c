"""A campaign of thirty players with as many voyages as a benchmark wants."""

from dataclasses import replace
from itertools import cycle
from random import Random

from django.db import connection, transaction

from campaign.bulk import Batch
from campaign.calendars import CALENDARS
from campaign.characters import add_character
from campaign.ids import random_id
from campaign.ledger import book
from campaign.models import Campaign, Character, PurseEntry, User
from ships.models import Ship
from trade.clock import advance_clock
from trade.founding import found_campaign
from trade.models import Commission, Orders, OrdersVersion, Stake
from trade.orders import Appraisal, appraise
from trade.rules.contract import WEEK, Strict
from trade.rules.dragon.orders import Orders as SailingOrders

PLAYERS = 30
LONGEST_VOYAGE = 52 * WEEK


class Fleets:
    """Ships and orders are stored in bulk, as the deeds would store them; ticks are real."""

    def __init__(self, players: int = PLAYERS) -> None:
        self.random = Random(0)
        self.gm = self._user("GM")
        calendar = CALENDARS["coast"].reckoning
        self.campaign: Campaign = found_campaign(
            self.gm,
            name="Benchmark",
            system="dragon",
            preset="published",
            world="coast",
            reckoning=calendar.beginning_on(calendar.read("1 Thaw 412")),
            starting_purse=10**11,
        )
        self.ports = list(self.campaign.ports.all())
        self.type = self.campaign.ship_types.all()[0]
        for number, home in zip(range(players), cycle(self.ports)):
            player = self._user(f"Player {number}")
            self.campaign.members.create(user=player)
            add_character(self.campaign, f"Merchant {number}", home, player)
        self.appraised: dict[tuple[int, int], tuple[Strict, Appraisal]] = {}

    def _user(self, name: str) -> User:
        return User.objects.create(name=name, email=f"{random_id()}@example.org")

    def tick(self, days: int) -> None:
        advance_clock(self.campaign, self.gm, days, self.campaign.revision)

    def age(self, voyages: int, at_once: int) -> None:
        for done in range(0, voyages, at_once):
            self.order(min(at_once, voyages - done))
            self.tick(LONGEST_VOYAGE)

    @transaction.atomic
    def order(self, count: int) -> None:
        """Put that many ships under orders, buying those that are lacking."""
        owners = self.campaign.characters.in_bulk()
        idle = Ship.objects.filter(owner__campaign=self.campaign, status=Ship.Status.IN_PORT)
        ships = list(idle.exclude(commissions__orders__status=Orders.Status.WAITING)[:count])
        Commission.objects.filter(ship__in=[ship.pk for ship in ships]).update(is_latest=False)
        batch = Batch()
        for owner, _ in zip(cycle(owners.values()), range(count - len(ships))):
            ships.append(self._buy(batch, owner))
        for ship in ships:
            ship.owner, ship.type = owners[ship.owner_id], self.type
            self._give_orders(batch, ship)
        batch.write()

    def _buy(self, batch: Batch, owner: Character) -> Ship:
        ship = Ship(owner=owner, type=self.type, port_id=owner.home_id)
        ship.name = f"Ship {ship.pk % 10**6}"
        batch.insert(
            Ship, **{field.attname: getattr(ship, field.attname) for field in Ship._meta.fields}
        )
        book(batch, owner, owner.today, PurseEntry.Kind.HULL, -self.type.price, "Bought", ship.pk)
        return ship

    def _give_orders(self, batch: Batch, ship: Ship) -> None:
        owner, pk, day = ship.owner, random_id(), self.campaign.day
        body, (outlay, summary, quote) = self._some_orders(ship)
        given = {"status": Orders.Status.WAITING, "day": day, "body": body, "summary": summary}
        batch.insert(
            Orders,
            id=pk,
            campaign_id=self.campaign.pk,
            character_id=owner.pk,
            home_id=ship.port_id,
            title=ship.name,
            version=1,
            earliest=day + quote.earliest,
            latest=day + quote.latest,
            **given,
        )
        at = OrdersVersion().at
        batch.insert(
            OrdersVersion, orders_id=pk, quote=quote, note="", by_id=owner.player_id, at=at, **given
        )
        batch.insert(Commission, orders_id=pk, ship_id=ship.pk, is_latest=True)
        batch.insert(Stake, orders_id=pk, character_id=owner.pk, amount=outlay, settled_on=None)
        book(batch, owner, day, PurseEntry.Kind.STAKE, -outlay, "Orders given", pk)

    def _some_orders(self, ship: Ship) -> tuple[Strict, Appraisal]:
        """One of a dozen plans from her port. The quote's days are counted from sailing."""
        key = ship.port_id, self.random.randrange(12)
        if key not in self.appraised:
            body = self._plan(ship)
            appraisal, day = appraise(ship, body), self.campaign.day
            quote = appraisal.quote
            quote = replace(quote, earliest=quote.earliest - day, latest=quote.latest - day)
            self.appraised[key] = body, appraisal._replace(quote=quote)
        return self.appraised[key]

    def _plan(self, ship: Ship) -> Strict:
        """One to three stops within three weeks of home; half re-buy, and a third set a margin."""
        home = next(port for port in self.ports if port.pk == ship.port_id)
        near = [port.pk for port in self.ports if 0 < abs(port.position - home.position) <= 3]
        return SailingOrders.model_validate(
            {
                "stops": self.random.sample(near, self.random.randint(1, 3)),
                "cargo": self.random.randrange(5_000, 10_001, 500),
                "rebuy": self.random.choice([0, 10_000]),
                "min_margin": self.random.choice([None, None, 5]),
            }
        )


def settle_database() -> None:
    """What a database does for itself between game nights."""
    with connection.cursor() as cursor:
        cursor.execute(
            "VACUUM ANALYZE"
            if connection.vendor == "postgresql"
            else "PRAGMA wal_checkpoint(TRUNCATE)"
        )
