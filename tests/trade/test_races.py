"""Deeds done at the same moment, each in its own thread and connection."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.core.exceptions import ValidationError
from django.db import connection

from campaign.ledger import grant
from campaign.mail.worker import send_due
from campaign.site.audit import audit
from tests.factories import CharacterFactory, ShipFactory
from tests.play import HOME_ON_DAY_21, advance, fresh, sail
from trade.clock import advance_clock

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*deeds):
    """How many were done; the rest were refused."""
    start = Barrier(len(deeds))

    def attempt(deed):
        try:
            start.wait()
            deed()
        except ValidationError:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(deeds)) as threads:
        return sum(threads.map(attempt, deeds))


def test_eight_simultaneous_ticks_make_one(campaign, gm, merchant, ship):
    sail(ship, dice=HOME_ON_DAY_21)
    assert at_once(*(partial(advance_clock, fresh(campaign), gm, 21, 0) for _ in range(8))) == 1
    assert (fresh(campaign).day, merchant.reports.count()) == (21, 1)
    assert audit()["faults"] == []


def test_simultaneous_orders_cannot_spend_one_purse_twice(gm, merchant):
    ships = [ShipFactory(owner=merchant) for _ in range(6)]
    grant(merchant, gm, 15_000 - merchant.purse, "enough for one cargo")
    assert at_once(*(partial(sail, ship) for ship in ships)) == 1
    assert fresh(merchant).purse == 5_000
    assert audit()["faults"] == []


def test_simultaneous_clicks_make_one_set_of_orders(campaign, merchant, ship):
    assert at_once(*[partial(sail, ship)] * 4) == 4
    assert (campaign.orders.count(), fresh(merchant).purse) == (1, 85_000)


def test_no_order_slips_in_half_way_through_a_tick(campaign, gm, merchant):
    ships = [ShipFactory(owner=merchant) for _ in range(6)]
    at_once(
        partial(advance_clock, fresh(campaign), gm, 3, 0), *(partial(sail, ship) for ship in ships)
    )
    assert set(campaign.orders.values_list("status", "day")) <= {("sailed", 0), ("waiting", 3)}
    assert audit()["faults"] == []


def test_several_workers_send_each_letter_once(campaign, mail_on, mailoutbox):
    for _ in range(6):
        sail(ShipFactory(owner=CharacterFactory(campaign=campaign)), dice=HOME_ON_DAY_21)
    advance(campaign, weeks=3)
    at_once(*[send_due] * 4)
    assert len(mailoutbox) == len({each.extra_headers["Message-ID"] for each in mailoutbox}) == 6
