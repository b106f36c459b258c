"""Tests here run under every rule system, unless they are marked `sea_trade`."""

import pytest

from tests.factories import CampaignFactory, ImperiumFactory, MercatorFactory
from tests.hand.play import ready_ship

SYSTEMS = {"dragon": CampaignFactory, "imperium": ImperiumFactory, "mercator": MercatorFactory}


def pytest_generate_tests(metafunc):
    if "campaign" in metafunc.fixturenames:
        only_one = metafunc.definition.get_closest_marker("sea_trade")
        metafunc.parametrize("campaign", ["dragon"] if only_one else SYSTEMS, indirect=True)


@pytest.fixture
def campaign(db, request):
    campaign = SYSTEMS[request.param]()
    campaign.secret = "ab"
    campaign.save()
    return campaign


@pytest.fixture
def ship(merchant):
    return ready_ship(merchant, "Gull")
