"""Random campaigns, begun in autumn so that they meet the ice."""

from contextlib import suppress

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.models import PurseEntry, Report, Stay
from campaign.site.audit import audit
from campaign.worlds import ready_world
from ships.models import Ship
from tests.factories import CampaignFactory, CharacterFactory, ShipFactory, coast_from
from tests.play import advance, fresh, gm_of, rolled_back, sail, send
from trade.models import Cargo, LogPage, Venture
from trade.moving import drop_plan, set_own_date
from trade.orders import cancel_orders, latest_orders

PORTS = st.sampled_from([place.name for place in ready_world("coast").map.places[:6]])
WHO, WHICH = st.integers(0, 1), st.integers(0, 3)
ORDERS = st.fixed_dictionaries(
    {
        "stops": st.lists(PORTS, min_size=1, max_size=2, unique=True),
        "cargo": st.integers(1, 10_000),
    },
    optional={
        "rebuy": st.integers(0, 10_000),
        "min_margin": st.integers(0, 30),
        "keep_unsold": st.booleans(),
    },
)
DEEDS = st.one_of(
    st.tuples(st.just("sail"), WHICH, ORDERS),
    st.tuples(st.just("cancel"), WHICH),
    st.tuples(st.just("tick"), st.integers(1, 30)),
    st.tuples(
        st.just("move"),
        WHO,
        st.none() | PORTS,
        st.integers(-10, 20),
        st.none() | st.integers(1, 20),
    ),
    st.tuples(st.just("drop"), WHO),
    st.tuples(st.just("board"), WHO, WHICH),
    st.tuples(st.just("lag"), WHO, st.none() | st.integers(0, 10)),
)
GAMES = st.tuples(
    st.binary(min_size=8, max_size=8),
    st.lists(ORDERS, min_size=4, max_size=4),
    st.lists(DEEDS, max_size=10),
)


class Game:
    def __init__(self):
        self.campaign = CampaignFactory(reckoning=coast_from("10 Gales 412"))
        self.owners = [
            CharacterFactory(campaign=self.campaign, home=home) for home in ("Dromhavn", "Barduk")
        ]
        self.ships = [ShipFactory(owner=owner) for owner in self.owners * 2]

    def play(self, secret, first_orders, deeds):
        self.campaign.refresh_from_db()
        self.campaign.secret = secret.hex()
        self.campaign.save()
        for name, *args in [*(("sail", *each) for each in enumerate(first_orders)), *deeds]:
            with suppress(ValidationError):
                getattr(self, name)(*args)

    def sail(self, ship, orders):
        sail(self.ships[ship], **orders)

    def cancel(self, ship):
        if orders := latest_orders(self.ships[ship]):
            cancel_orders(orders, gm_of(self.campaign))

    def tick(self, days):
        advance(self.campaign, days=days)

    def move(self, who, place, after, lasting):
        day = max(self.campaign.day + after, 0)
        send(self.owners[who], place, first_day=day, home_on=lasting and day + lasting)

    def drop(self, who):
        if stay := self.owners[who].stays.last():
            drop_plan(self.owners[who], gm_of(self.campaign), stay.day)

    def board(self, who, ship):
        send(self.owners[who], self.ships[ship])

    def lag(self, who, days):
        day = None if days is None else max(self.campaign.day - days, 0)
        set_own_date([self.owners[who]], gm_of(self.campaign), day)


@pytest.fixture
def game(db):
    return Game()


def logs():
    found = {}
    for page in LogPage.objects.all():
        entries, rolls = found.setdefault(page.venture_id, ([], []))
        entries += page.entries
        rolls += page.rolls
    return found


def all_that_happened():
    reports = Report.objects.values_list("character", "day", "headline", "log", "accounts")
    return {
        "logs": logs(),
        "ventures": list(
            Venture.objects.order_by("pk").values_list("state", "chest", "ending", "held", "due")
        ),
        "cargoes": sorted(Cargo.objects.values_list("venture", "day", "cost", "fate", "price")),
        "entries": list(
            PurseEntry.objects.order_by("id").values_list("character", "day", "balance")
        ),
        "reports": sorted(map(repr, reports)),
        "ships": list(Ship.objects.values()),
        "stays": list(Stay.objects.values_list("character", "day", "port", "aboard")),
    }


@settings(max_examples=25)
@given(GAMES)
def test_one_tick_of_28_days_equals_28_of_one(game, story):
    with rolled_back():
        game.play(*story)
        with rolled_back():
            game.tick(28)
            at_once = all_that_happened()
        for _ in range(28):
            game.tick(1)
        assert all_that_happened() == at_once


@settings(max_examples=40)
@given(GAMES)
def test_money_is_conserved(game, story):
    """What was granted or won in the markets is in a purse, a hull, a chest, or waiting orders."""
    with rolled_back():
        game.play(*story)
        game.tick(35)

        money = [
            line for entries, _ in logs().values() for entry in entries for line in entry["money"]
        ]
        won = sum(amount for label, amount in money if label != "From the owner's purse")
        in_purses = sum(fresh(owner).purse for owner in game.owners)
        in_chests = sum(Venture.objects.exclude(due=None).values_list("chest", flat=True))
        assert 2 * 100_000 + won == in_purses + in_chests + 4 * 5_000
        assert audit()["faults"] == []


def test_a_result_does_not_depend_on_what_other_ships_did(game):
    orders = sail(game.ships[0], ["Skarn", "Isenvik"], rebuy=10_000)
    with rolled_back():
        game.tick(200)
        alone = logs()[orders.pk]
    for ship in game.ships[1:]:
        sail(ship, ["Skarn"])
    game.tick(200)
    assert logs()[orders.pk] == alone
