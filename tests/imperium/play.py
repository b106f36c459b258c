"""The words in which Imperium's tests tell their stories."""

from tests.play import fresh, gm_of, port
from trade.imperium.umpiring import change_world
from trade.models import Override
from trade.orders import Proposal, Seen, submit_orders
from trade.rules.imperium.orders import Orders

ALL_SAFE = {"hazard_fleet/0/0/0": 90, "pirate_fleet/1/0/0": 90}
ALL_LOST = {"hazard_fleet/0/0/0": 5}
FIRST_SINKS = ALL_SAFE | {
    "hazard_fleet/0/0/0": 50,
    "hazard_ship/0/0/0": 1,
    "fate/0/0/0": 2,
    "hazard_ship/0/1/0": 100,
}


def venture(owner, ships, area="Africa", dice=None, goods="standard", invest=1_000):
    """`ships` are his own, or types of ship to hire. Africa pays 0.7 on each coin."""
    owner, is_own = fresh(owner), hasattr(ships[0], "owner")
    campaign, loads = owner.campaign, invest if isinstance(invest, list) else [invest] * len(ships)
    body = Orders(
        area=port(campaign, area).pk,
        goods=goods,
        carrier="own" if is_own else "hired",
        ships=[{"hull": ship.pk, "invest": load} for ship, load in zip(ships, loads, strict=True)],
    )
    proposal = Proposal(owner, ships if is_own else [], body)
    orders = submit_orders(proposal, owner.player or gm_of(campaign), Seen(owner.today))
    load_dice(orders, dice or {})
    return orders


def load_dice(orders, dice):
    act = orders.campaign.acts.earliest("at")
    Override.objects.bulk_create(
        Override(orders=orders, key=key, value=value, act=act) for key, value in dice.items()
    )


def change(campaign, day=None, **areas):
    changes = {port(campaign, name).pk: facts for name, facts in areas.items()}
    return change_world(
        campaign, gm_of(campaign), fresh(campaign).day if day is None else day, changes
    )


def answers(owner, ships=(), area="Africa", **typed):
    """The order form, filled in."""
    loads = {f"load_{ship.pk}": "1000" for ship in ships}
    given = {"written_on": fresh(owner).today, "nonce": "1", "goods": "standard", "carrier": "own"}
    return given | {"area": port(owner.campaign, area).pk if area else ""} | loads | typed
