from campaign.characters import add_character
from campaign.ledger import grant
from campaign.models import User
from campaign.site.demo.table import Table
from ships.models import Ship
from trade.moving import move
from trade.rules.contract import WEEK
from trade.rules.dragon.orders import Orders


class WesternSea(Table):
    name = "The Western Sea"
    system = "dragon"
    preset = "fair-winds"
    purse = 40_000

    def play(self, one: User, two: User) -> None:
        self.rolls: dict[int, list[int]] = {}
        maren, idris = (
            self.join(one, "Maren Voss", "Barduk"),
            self.join(two, "Idris Kael", "Ombara"),
        )
        abbey = add_character(self.campaign, "The Abbey of Tides", self.ports["Aldermouth"], None)
        gull, heron = self.buy(maren, "Grey Gull", "Heron")
        lantern, amber = self.buy(idris, "Lantern", "Amber Wake")
        (psalm,) = self.buy(abbey, "Psalm")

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
        self.send(self.buy(maren, "Second Chance")[0], ["Isenvik"], [35], cargo=7_500)
        self.weeks(5)
        self.send(gull, ["Skarn", "Dromhavn"], [], rebuy=10_000, min_margin=5)

    def send(self, ship: Ship, stops: list[str], rolls: list[int], **orders: int) -> None:
        calls = [self.ports[stop].pk for stop in stops]
        body = Orders.model_validate({"stops": calls, "cargo": 10_000} | orders)
        self.rolls[self.order(ship.owner, [ship], body).pk] = rolls

    def weeks(self, count: int) -> None:
        for _ in range(count):
            days = WEEK
            if self.campaign.orders.filter(status="waiting").exists():
                self.tick(1)  # a roll can be set only once she has sailed
                days -= 1
            for venture in self.campaign.ventures.filter(ending__isnull=True):
                rolls, made = self.rolls[venture.pk], venture.state["calls"]
                if made < len(rolls):
                    self.set_roll(venture, rolls[made])
            self.tick(days)
