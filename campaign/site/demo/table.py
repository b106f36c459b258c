from campaign.calendars.ready import CALENDARS
from campaign.invitations import accept, invite
from campaign.models import Character, User
from ships.models import Ship
from ships.shipyard import buy_ships
from trade.clock import advance_clock
from trade.founding import found_campaign
from trade.models import Orders, Venture
from trade.orders import Proposal, Seen, submit_orders
from trade.rules.systems import SYSTEMS
from trade.rules.tables import Strict
from trade.rulings import set_next_roll


class Table:
    """A GM and players at a table. He enters the rolls that the story needs."""

    name: str
    system: str
    preset = "published"
    purse: int

    def __init__(self, gm: User) -> None:
        calendar = CALENDARS[SYSTEMS[self.system].setting.calendar]
        self.gm = gm
        self.campaign = found_campaign(
            gm,
            name=self.name,
            system=self.system,
            preset=self.preset,
            reckoning=calendar.beginning_on(),
            starting_purse=self.purse,
        )
        self.ports = {port.name: port for port in self.campaign.ports.all()}

    def join(self, player: User, name: str, home: str, social_class: str = "") -> Character:
        accept(invite(self.campaign, self.gm), player, name, self.ports[home], social_class)
        return self.campaign.characters.get(name=name)

    def buy(self, owner: Character, *names: str, size: int = 0) -> list[Ship]:
        return buy_ships(
            owner,
            owner.player or self.gm,
            self.campaign.ship_types.exclude(travels="road")[size],
            names,
        )

    def order(self, owner: Character, ships: list[Ship], body: Strict) -> Orders:
        proposal = Proposal(owner, ships, body)
        return submit_orders(proposal, owner.player or self.gm, Seen(self.campaign.day))

    def set_roll(self, venture: Venture, value: int) -> None:
        set_next_roll(venture, self.gm, value, self.campaign.revision)

    def tick(self, days: int) -> None:
        advance_clock(self.campaign, self.gm, days, self.campaign.revision)
