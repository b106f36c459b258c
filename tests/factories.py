"""Factories make rows by the same deeds as the pages, so the books always balance."""

import factory
from factory.django import DjangoModelFactory, Password

from campaign.calendars import CALENDARS
from campaign.characters import add_character
from campaign.models import User
from ships.shipyard import buy_ship
from trade.founding import found_campaign

PASSWORD = "a fair wind for Barduk"


def coast_from(date):
    reckoning = CALENDARS["coast"].reckoning
    return reckoning.beginning_on(reckoning.read(date))


def _join(campaign, name, home, player):
    if player:
        campaign.members.get_or_create(user=player)
    return add_character(campaign, name, campaign.ports.get(name=home), player)


def _buy(owner, name, size):
    by = owner.player or owner.campaign.members.filter(is_gm=True)[0].user
    return buy_ship(owner, by, owner.campaign.ship_types.get(name__istartswith=size), name)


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
    world = "coast"
    reckoning = coast_from("1 Thaw 412")
    starting_purse = 100_000


class CharacterFactory(factory.Factory):
    class Meta:
        model = _join

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence("Merchant {}".format)
    home = "Barduk"
    player = factory.SubFactory(UserFactory)


class ShipFactory(factory.Factory):
    class Meta:
        model = _buy

    owner = factory.SubFactory(CharacterFactory)
    name = factory.Sequence("Ship {}".format)
    size = "small"
