import pytest

from tests.factories import ImperiumFactory


@pytest.fixture
def campaign(db):
    """It begins on 1 June: day 30 is 1 July, and day 61 is 1 August."""
    return ImperiumFactory()
