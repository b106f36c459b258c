"""One short voyage, under whichever system."""

from tests.factories import ShipFactory
from tests.imperium import play as imperium
from tests.mercator import play as mercator
from tests.play import HOME_ON_DAY_21, LOST_ON_DAY_7, fresh, gm_of, sail
from trade.clock import advance_clock

ALL_OVER = 120  # days


def ready_ship(owner, name):
    ship = ShipFactory(owner=owner, name=name)
    return mercator.crewed(ship) if owner.campaign.system == "mercator" else ship


def voyage(ship, fate="home"):
    """With no `fate`, the dice fall as they will."""
    system = ship.owner.campaign.system
    if system == "dragon":
        return sail(ship, dice={"home": HOME_ON_DAY_21, "lost": LOST_ON_DAY_7}.get(fate))
    if system == "imperium":
        dice = {"home": imperium.ALL_SAFE, "lost": imperium.ALL_LOST}.get(fate)
        return imperium.venture(ship.owner, [ship], dice=dice)
    dice = {"home": mercator.dice(), "lost": mercator.WRECKED}.get(fate, {})
    return mercator.set_voyage(ship, rolls=dice)


def tick(campaign, days=ALL_OVER, **more):
    campaign.refresh_from_db()
    return advance_clock(campaign, gm_of(campaign), days, campaign.revision, True, **more)


def seen(campaign):
    return {"revision": fresh(campaign).revision}


def results(character):
    told = character.reports.filter(kind__in=["return", "loss"]).order_by("day")
    return list(told.values_list("kind", flat=True))
