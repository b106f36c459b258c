"""The words in which Mercator's tests tell their stories."""

from campaign.whereabouts import spot_of
from tests.imperium.play import load_dice
from tests.play import advance, fresh, gm_of, port, send
from trade.house_rules import change_terms
from trade.mercator.calls import choose, open_calls
from trade.mercator.crews import hire_crew
from trade.orders import Proposal, Seen, submit_orders
from trade.rules.dice import roll_key
from trade.rules.mercator.crew import Crew, Hands
from trade.rules.mercator.orders import Orders
from trade.rules.mercator.quay import Choice
from trade.rulings import decide

TWELVE = {"captain": 1, "helmsman": 1, "mate": 1, "senior_sailor": 1, "sailor": 8}


def dice(legs=4, **by_purpose):
    """Fair weather and empty seas, but for the rolls given for each leg."""
    rolls = {"encounter": [7] * legs, "hazard": [6] * legs}
    for purpose, values in by_purpose.items():
        rolls[purpose] = values + rolls.get(purpose, [])[len(values) :]
    return {
        roll_key(purpose, leg): value
        for purpose, values in rolls.items()
        for leg, value in enumerate(values)
    }


def offers(week, deck=2, cabin=1, tons=(), times=5):
    """The dice that make a major port offer this, in a voyage's nth week in port."""
    rolls = {
        ("deck", 0): deck,
        ("cabin", 0): cabin + 3,
        ("consignments", 0): len(tons) - 2,
        ("letter", 0): 2,
    }
    rolls |= {("tons", number): each // times for number, each in enumerate(tons)}
    return {
        roll_key(purpose, week, number=number): value for (purpose, number), value in rolls.items()
    }


WRECKED = dice(hazard=[1], navigation=[6], helm=[2], damage=[6], wreck=[6], news=[3])  # on day 14


def crewed(ship, **more):
    hire_crew(
        ship, Crew(hands=[Hands(post=post, count=count) for post, count in (TWELVE | more).items()])
    )
    return ship


def _give(ship, body, rolls):
    ship = fresh(ship)
    owner = ship.owner
    proposal = Proposal(owner, [ship], body, spot_of(owner).aboard)
    orders = submit_orders(proposal, owner.player or gm_of(owner.campaign), Seen(owner.today))
    load_dice(orders, dice() if rolls is None else rolls)
    return orders


def set_voyage(ship, stops=("Puteoli", "Ostia"), rolls=None, **limits):
    ports = [port(ship.owner.campaign, name).pk for name in stops]
    return _give(ship, Orders(aboard=False, stops=ports, **limits), rolls)


def go_aboard(ship, rolls=None, **more):
    send(ship.owner, ship)
    return _give(ship, Orders(aboard=True, **more), rolls)


def this_call(owner):
    (call,) = open_calls(fresh(owner))
    return call


def decide_in_port(owner, next_port, **choice):
    goal = port(owner.campaign, next_port).pk if next_port else None
    choose(this_call(owner), owner.player, Choice(next_port=goal, **choice))


def one_of_everything(merchant, ship):
    """A voyage with a port of call and an encounter, which ends with its owner at home."""
    campaign, gm = merchant.campaign, gm_of(merchant.campaign)
    change_terms(campaign, gm, pirates="ask the GM")
    held = set_voyage(crewed(ship), rolls=dice(encounter=[3], reaction=[12]))
    advance(campaign, weeks=2)
    decide(campaign.encounters.get(orders=held), gm, None)
    advance(campaign, weeks=2)
    orders = go_aboard(ship)
    advance(campaign, days=1)
    decide_in_port(merchant, None)
    return orders, advance(campaign, days=1)
