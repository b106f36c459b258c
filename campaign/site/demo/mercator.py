from campaign.models import Character, User
from campaign.site.demo.table import Table
from ships.models import Ship
from trade.house_rules import change_terms
from trade.mercator.calls import choose, open_calls
from trade.mercator.crews import hire_crew
from trade.mercator.harbour import join_guild, write_sheet
from trade.models import Override
from trade.moving import move
from trade.orders import Proposal, Seen, submit_orders
from trade.partners import accept_stake, propose
from trade.rules.contract import WEEK
from trade.rules.dice import roll_key
from trade.rules.mercator.arms import Kit
from trade.rules.mercator.crew import POSTS, Crew, Hands
from trade.rules.mercator.orders import Orders
from trade.rules.mercator.quay import Quay, captains_choice
from trade.rules.mercator.sheets import roll_sheet

NOTHING, PIRATES, NO_HAZARD = 7, 3, 6


class Navicularii(Table):
    name = "Navicularii"
    system = "mercator"
    purse = 30_000

    def play(self, one: User, two: User) -> None:
        livia, hanno = (
            self.join(one, "Livia Secunda", "Ostia"),
            self.join(two, "Hanno the Younger", "Ostia"),
        )
        change_terms(self.campaign, self.gm, pirates="ask the GM")
        write_sheet(livia, "Livia Secunda 687AB9 Age 30 3 terms 400d Admin-2, Streetwise-1 Dagger")
        join_guild(hanno)
        europa, halcyon = (
            self.fit_out(hanno, "Europa", "Sailing ship"),
            self.fit_out(livia, "Halcyon", "Coastal trader"),
        )

        self.set_voyage(europa, ["Carthago", "Ostia"], [NOTHING, NOTHING], partner=livia)
        self.tick(4 * WEEK)
        self.set_voyage(
            europa,
            ["Puteoli", "Syracusae", "Carthago", "Ostia"],
            [NOTHING, PIRATES, NOTHING, NOTHING],
        )
        move([livia], self.gm, halcyon)
        aboard = Orders(aboard=True, capital=3_000)
        self.load_dice(
            submit_orders(
                Proposal(livia, [halcyon], aboard, halcyon.pk), one, Seen(self.campaign.day)
            ).pk,
            [NOTHING, NOTHING],
        )
        self.tick(2 * WEEK)
        (call,) = open_calls(livia)
        quay, massilia = Quay.model_validate(call.shown), self.ports["Massilia"].pk
        choose(call, one, captains_choice(quay, quay.offers, aboard, massilia, is_own=True))
        self.tick(2 * WEEK)

    def fit_out(self, owner: Character, name: str, kind: str) -> Ship:
        kinds = [each.name for each in self.campaign.ship_types.all()]
        (ship,) = self.buy(owner, name, size=kinds.index(kind))
        hands = [
            Hands(post=post, skill=2, sheet=roll_sheet(f"{ship.pk}/{post}/2", terms.skill, 2))
            for post, terms in POSTS.items()
            if terms.skill and post != "rowing_master"
        ]
        hands += [
            Hands(post="sailor", count=ship.type.traits["crew"] - 3),
            Hands(post="guard", count=3),
        ]
        hire_crew(
            ship, Crew(hands=hands, guards_kit=Kit(weapon="spear", armour="leather", shield=True))
        )
        return ship

    def set_voyage(
        self, ship: Ship, stops: list[str], encounters: list[int], partner: Character | None = None
    ) -> None:
        ship.refresh_from_db(fields=["details"])
        ports = [self.ports[name].pk for name in stops]
        body = Orders(aboard=False, stops=ports, named=ports[:-1], size="large", capital=3_000)
        orders = self.order(ship.owner, [ship], body)
        self.load_dice(orders.pk, encounters)
        if partner:
            propose(orders, self.gm, partner, 1_000)
            accept_stake(partner.stake_offers.get(), orders.version)

    def load_dice(self, orders: int, encounters: list[int]) -> None:
        act = self.campaign.acts.latest("at")
        Override.objects.bulk_create(
            Override(orders_id=orders, key=roll_key(purpose, leg), value=value, act=act)
            for leg, met in enumerate(encounters)
            for purpose, value in (("encounter", met), ("hazard", NO_HAZARD), ("reaction", 4))
        )
