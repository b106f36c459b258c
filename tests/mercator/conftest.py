import pytest

from campaign.site.audit import audit
from tests.factories import MercatorFactory, ShipFactory
from tests.mercator.play import crewed


@pytest.fixture
def campaign(db):
    yield MercatorFactory()
    assert audit()["faults"] == []


@pytest.fixture
def ship(merchant):
    """A sailing ship at Ostia, with twelve hands who cost 340 a month."""
    return crewed(ShipFactory(owner=merchant, name="Gull"))
