"""A lived-in campaign, played by the same deeds that the pages call."""

from django.contrib.auth.hashers import make_password
from django.db import transaction

from campaign.calendars import CALENDARS
from campaign.characters import add_character
from campaign.invitations import accept, invite
from campaign.ledger import grant
from campaign.mail.outbox import recall
from campaign.models import Campaign, Character, User
from ships.models import Ship
from ships.shipyard import buy_ship
from trade.clock import advance_clock
from trade.founding import found_campaign
from trade.models import Venture
from trade.moving import move
from trade.orders import submit_orders
from trade.rules.contract import WEEK
from trade.rules.dragon.orders import Orders
from trade.rulings import set_next_roll

# The .invalid domain is reserved, so no letter can reach a stranger.
ACCOUNTS = {
    "gm@demo.invalid": "Demo GM",
    "one@demo.invalid": "Demo player one",
    "two@demo.invalid": "Demo player two",
}


@transaction.atomic
def demo_accounts() -> list[User]:
    """The demo's GM and players. Their campaign is played when they are first asked for."""
    accounts = User.objects.filter(email__in=ACCOUNTS).order_by("email")
    if not accounts.exists():
        gm, *players = (
            User.objects.create(email=email, name=name, password=make_password(None))
            for email, name in ACCOUNTS.items()
        )
        User.objects.filter(pk=gm.pk).update(may_found=True)
        _Table(gm).play(*players)
    return list(accounts)


class _Table:
    """The GM enters each roll on the table, so that the story is the same every time."""

    def __init__(self, gm: User) -> None:
        calendar = CALENDARS["coast"]
        self.gm = gm
        self.campaign: Campaign = found_campaign(
            gm,
            name="The Western Sea",
            system="dragon",
            preset="fair-winds",
            world="coast",
            reckoning=calendar.reckoning.beginning_on(calendar.reckoning.read(calendar.start)),
            starting_purse=40_000,
        )
        self.ports = {port.name: port for port in self.campaign.ports.all()}
        self.rolls: dict[int, list[int]] = {}

    def play(self, one: User, two: User) -> None:
        maren, idris = (
            self.join(one, "Maren Voss", "Barduk"),
            self.join(two, "Idris Kael", "Ombara"),
        )
        abbey = add_character(self.campaign, "The Abbey of Tides", self.ports["Aldermouth"], None)
        gull, heron = self.buy(maren, "Grey Gull"), self.buy(maren, "Heron")
        lantern, amber = self.buy(idris, "Lantern"), self.buy(idris, "Amber Wake")
        psalm = self.buy(abbey, "Psalm")

        self.send(gull, ["Dromhavn", "Aldermouth"], [62, 44, 71], rebuy=10_000)
        self.send(heron, ["Zhu'ur"], [97])
        self.send(lantern, ["Barduk"], [83, 30])
        self.send(psalm, ["Saltmarch"], [55, 12], cargo=6_000)
        self.weeks(14)
        grant(idris, self.gm, 2_500, "a share of the wyrm's hoard")
        self.send(gull, ["Tal Qesh"], [78, 52], rebuy=10_000)
        self.send(lantern, ["Saltmarch"], [8, 66], min_margin=10)
        move([idris], self.gm, None, note="in the Sunken Temple")
        self.weeks(8)
        self.send(psalm, ["Ombara"], [99], cargo=8_000)
        self.send(amber, ["Aldermouth", "Skarn"], [41, 58], rebuy=5_000)
        self.send(self.buy(maren, "Second Chance"), ["Isenvik"], [35], cargo=7_500)
        self.weeks(5)
        self.send(gull, ["Skarn", "Dromhavn"], [], rebuy=10_000, min_margin=5)
        recall(self.campaign.letters.all())

    def join(self, player: User, name: str, home: str) -> Character:
        accept(invite(self.campaign, self.gm), player, name, self.ports[home])
        return self.campaign.characters.get(name=name)

    def buy(self, owner: Character, name: str) -> Ship:
        small = self.campaign.ship_types.all()[0]
        return buy_ship(owner, owner.player or self.gm, small, name)

    def send(self, ship: Ship, stops: list[str], rolls: list[int], **orders: int) -> None:
        ship = Ship.objects.get(pk=ship.pk)
        calls = [self.ports[stop].pk for stop in stops]
        body = Orders.model_validate({"stops": calls, "cargo": 10_000} | orders)
        given = submit_orders(ship, ship.owner.player or self.gm, body, self.campaign.day, "")
        self.rolls[given.pk] = rolls

    def weeks(self, count: int) -> None:
        for _ in range(count):
            days = WEEK
            if self.campaign.orders.filter(status="waiting").exists():
                self.tick(1)  # a roll can be set only once she has sailed
                days -= 1
            for venture in Venture.objects.filter(campaign=self.campaign, ending__isnull=True):
                rolls, made = self.rolls[venture.pk], venture.state["calls"]
                if made < len(rolls):
                    set_next_roll(venture, self.gm, rolls[made], self.campaign.revision)
            self.tick(days)

    def tick(self, days: int) -> None:
        advance_clock(self.campaign, self.gm, days, self.campaign.revision)
