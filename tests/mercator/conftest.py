import pytest

from campaign.site.audit import audit
from tests.factories import MercatorFactory, ShipFactory
from tests.mercator.play import crewed
from trade.rules.dice import Dice


@pytest.fixture
def campaign(db):
    yield MercatorFactory()
    assert audit()["faults"] == []


@pytest.fixture
def ship(merchant):
    """A sailing ship at Ostia, with twelve hands who cost 340 a month."""
    return crewed(ShipFactory(owner=merchant, name="Gull"))


@pytest.fixture
def any_offers(monkeypatch):
    """Lets a test load a die past its faces, for a port that offers round figures."""
    monkeypatch.setattr(Dice, "override", lambda dice, _, key, __: dice.overrides.get(key))
