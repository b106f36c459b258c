"""A campaign of thirty players with as many voyages as a benchmark wants."""

from collections import defaultdict
from dataclasses import replace
from itertools import cycle
from random import Random
from typing import Any

from django.db import connection, transaction

from benchmarks.plans import HABITS
from campaign.bulk import Batch
from campaign.calendars.ready import CALENDARS
from campaign.characters import add_character
from campaign.ids import random_id
from campaign.ledger import book
from campaign.models import Campaign, Character, PurseEntry, User
from ships.models import Ship
from trade.clock import advance_clock
from trade.founding import found_campaign
from trade.models import Commission, Orders
from trade.orders import Appraisal, Proposal
from trade.rules.contract import WEEK, World
from trade.rules.quote import Quote
from trade.rules.systems import SYSTEMS
from trade.standing import give_in_bulk
from trade.worlds import world_known_on

PLAYERS = 30


class Fleets:
    """Ships and orders are stored in bulk, as the deeds would store them; ticks are real."""

    def __init__(self, system: str, players: int = PLAYERS) -> None:
        self.random, self.habit = Random(0), HABITS[system]
        self.quote: Quote | None = None
        self.repeats = 0
        self.gm = self._user("GM")
        calendar = CALENDARS[SYSTEMS[system].setting.calendar]
        self.campaign: Campaign = found_campaign(
            self.gm,
            name="Benchmark",
            system=system,
            preset=next(iter(SYSTEMS[system].presets)),
            reckoning=calendar.beginning_on(),
            starting_purse=10**11,
        )
        self.ports = list(self.campaign.ports.all())
        self.type = self.campaign.ship_types.get(name__startswith=self.habit.ship_type)
        homes = [port for port in self.ports if port.can_be_home]
        for number, home in zip(range(players), cycle(homes)):
            player = self._user(f"Player {number}")
            self.campaign.members.create(user=player)
            add_character(self.campaign, f"Merchant {number}", home, player)

    def _user(self, name: str) -> User:
        return User.objects.create(name=name, email=f"{random_id()}@example.org")

    def tick(self, days: int) -> None:
        advance_clock(self.campaign, self.gm, days, self.campaign.revision)

    def age(self, voyages: int, at_once: int) -> None:
        for done in range(0, voyages, at_once):
            self.order(min(at_once, voyages - done))
            self.tick(self.habit.longest_weeks * WEEK)

    @transaction.atomic
    def order(self, count: int) -> None:
        """Give that many sets of orders, buying the ships that are lacking."""
        owners, batch = self.campaign.characters.in_bulk(), Batch()
        in_port = Ship.objects.filter(owner__campaign=self.campaign, status=Ship.Status.IN_PORT)
        idle = defaultdict(list)
        for ship in in_port.exclude(commissions__orders__status=Orders.Status.WAITING):
            ship.type = self.type
            idle[ship.owner_id].append(ship)
        world, reused = world_known_on(self.campaign, self.campaign.day), []
        for owner, _ in zip(cycle(owners.values()), range(count)):
            ships = [idle[owner.pk].pop() for _ in idle[owner.pk][: self.habit.ships]]
            reused += [ship.pk for ship in ships]
            ships += [self._buy(batch, owner) for _ in range(self.habit.ships - len(ships))]
            proposal = Proposal(owner, ships, self.habit.orders(self.random, self.ports, ships))
            self._give_orders(batch, world, proposal)
        Commission.objects.filter(ship__in=reused).update(is_latest=False)
        batch.write()

    def _buy(self, batch: Batch, owner: Character) -> Ship:
        ship = Ship(owner=owner, type=self.type, port_id=owner.home_id, details=self.habit.details)
        ship.paid, ship.upkeep = self.type.price, self.type.upkeep
        ship.name = f"Ship {ship.pk % 10**6}"
        batch.insert(
            Ship, **{field.attname: getattr(ship, field.attname) for field in Ship._meta.fields}
        )
        book(batch, owner, owner.today, PurseEntry.Kind.HULL, -self.type.price, "Bought", ship.pk)
        return ship

    def _give_orders(self, batch: Batch, world: World[Any], proposal: Proposal) -> None:
        """No tick reads a quote, so one serves for all."""
        system, plan = SYSTEMS[self.campaign.system], proposal.plan
        self.quote = self.quote or system.quote(world, plan)
        quote = replace(
            self.quote, earliest=plan.day, latest=plan.day + self.habit.longest_weeks * WEEK
        )
        appraisal = Appraisal(system.check(world, plan), *system.describe(world, plan), quote)
        give_in_bulk(batch, random_id(), proposal, appraisal, self.repeats, keep=0)


def settle_database() -> None:
    """What a database does for itself between game nights."""
    with connection.cursor() as cursor:
        cursor.execute(
            "VACUUM ANALYZE"
            if connection.vendor == "postgresql"
            else "PRAGMA wal_checkpoint(TRUNCATE)"
        )
