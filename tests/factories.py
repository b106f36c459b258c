"""Factories make rows by the same deeds as the pages, so the books always balance."""

from functools import partial

import factory
from factory.django import DjangoModelFactory, Password

from campaign.calendars.ready import CALENDARS
from campaign.characters import add_character
from campaign.models import User
from ships.shipyard import buy_ships
from trade.founding import found_campaign

PASSWORD = "a fair wind for Barduk"


def coast_from(date, calendar="coast"):
    return CALENDARS[calendar].beginning_on(date)


def _join(campaign, name, home, player, social_class):
    if player:
        campaign.members.get_or_create(user=player)
    return add_character(
        campaign, name, campaign.ports.get(name=home), player, social_class=social_class
    )


def _buy(owner, name, size):
    by = owner.player or owner.campaign.members.filter(is_gm=True)[0].user
    return buy_ships(owner, by, owner.campaign.ship_types.get(name__istartswith=size), [name])[0]


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    name = factory.Sequence("Person {}".format)
    email = factory.Sequence("person{}@example.org".format)
    password = Password(PASSWORD)


class CampaignFactory(factory.Factory):
    class Meta:
        model = found_campaign

    by = factory.SubFactory(UserFactory, may_found=True)
    name = "Western Sea"
    system = "dragon"
    preset = "published"

    reckoning = coast_from("1 Thaw 412")
    starting_purse = 100_000


ImperiumFactory = partial(
    CampaignFactory,
    name="Mare Nostrum",
    system="imperium",
    reckoning=coast_from("1 June 712", "roman"),
)


MercatorFactory = partial(
    CampaignFactory,
    name="Navicularii",
    system="mercator",
    reckoning=coast_from("1 June 712", "roman"),
)


class CharacterFactory(factory.Factory):
    class Meta:
        model = _join

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence("Merchant {}".format)
    home = factory.LazyAttribute(lambda it: it.campaign.home_port.name)
    social_class = ""
    player = factory.SubFactory(UserFactory)


class ShipFactory(factory.Factory):
    class Meta:
        model = _buy

    owner = factory.SubFactory(CharacterFactory)
    name = factory.Sequence("Ship {}".format)
    size = factory.LazyAttribute(
        lambda it: "sailing" if it.owner.campaign.system == "mercator" else "small"
    )
