from campaign.models import Character, User
from campaign.site.demo.table import Table
from ships.models import Ship
from trade.imperium.umpiring import change_world
from trade.rules.imperium.areas import corn_key
from trade.rules.imperium.orders import Load, Orders, most_carried
from trade.rules.imperium.terms import GoodsName
from trade.worlds import terms_of


class MareNostrum(Table):
    name = "Mare Nostrum"
    system = "imperium"
    purse = 40_000

    def play(self, one: User, two: User) -> None:
        marcus = self.join(one, "Marcus Caecilius", "Roma", "plebeian")
        aulus = self.join(two, "Aulus Postumius", "Roma", "patrician")
        self.buy(marcus, "Fortuna", "Isis", "Castor")
        self.buy(marcus, "Minerva", size=1)
        self.send(marcus, "Africa", "standard")
        self.send(aulus, "Sicilia", "luxury", hired=2)
        self.change(
            Sicilia={"patrol_ships": 12}, Roma={"corn": {corn_key(self.campaign.reckoning, 0): "2"}}
        )
        self.month()

        self.buy(marcus, "Pollux", "Victoria")
        self.send(marcus, "Aegyptus", "bulk")
        self.send(aulus, "Cyrenaica", "bulk", hired=4)
        self.month()

        self.buy(marcus, "Concordia", "Spes")
        self.send(aulus, "Hispania", "standard", hired=3)
        self.send(marcus, "Asia", "standard", own=2)
        self.tick(12)
        self.buy(marcus, "Salus")
        self.send(aulus, "Syria", "luxury", hired=1)
        self.change(Syria={"state": "war"}, Judaea={"war_on_route": True})

    def send(
        self, owner: Character, area: str, goods: GoodsName, hired: int = 0, own: int = 9
    ) -> None:
        ships = [] if hired else list(owner.ships.filter(status=Ship.Status.IN_PORT)[:own])
        small = self.campaign.ship_types.all()[0]
        hulls = [(ship.pk, ship.type) for ship in ships] + [(small.pk, small)] * hired
        loads = [
            Load(hull=pk, invest=most_carried(terms_of(self.campaign), kind.price, goods))
            for pk, kind in hulls
        ]
        port = self.ports[area].pk
        body = Orders(area=port, goods=goods, carrier="hired" if hired else "own", ships=loads)
        self.order(owner, ships, body)

    def change(self, **areas: dict[str, object]) -> None:
        changes = {self.ports[name].pk: facts for name, facts in areas.items()}
        change_world(self.campaign, self.gm, self.campaign.day, changes)

    def month(self) -> None:
        """Each ship takes her own chance with the weather."""
        end = self.campaign.reckoning.month_after(self.campaign.day)
        self.tick(1)
        for venture in self.campaign.ventures.filter(ending__isnull=True):
            self.set_roll(venture, 48)
        self.tick(end - self.campaign.day)
