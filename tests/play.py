"""The words in which tests tell their stories."""

import re
from contextlib import contextmanager
from datetime import time
from html import unescape
from pathlib import Path

from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from campaign.tokens import make_token
from trade.clock import advance_clock
from trade.models import Override
from trade.moving import move
from trade.orders import Proposal, Seen, latest_orders, submit_orders
from trade.rules.dice import roll_key
from trade.rules.dragon.orders import MOST_STOPS, Orders
from trade.turns import set_schedule

CASES = sorted((Path(__file__).parent / "cases").glob("*.toml"))

# From Barduk to its neighbour and back, with 10,000.
HOME_ON_DAY_21 = {"arrival": [62, 50], "delay": [1]}  # and 10,425 in the chest
HOME_ON_DAY_42 = {"arrival": [62, 50], "delay": [4]}
LOST_ON_DAY_7 = {"arrival": [95], "news": [1]}  # and word comes on day 28


def gm_of(campaign):
    return campaign.members.filter(is_gm=True)[0].user


def port(campaign, name):
    return campaign.ports.get(name=name)


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def sail(ship, stops=("Saltmarch",), dice=None, **orders):
    """Give orders. `dice` lists results by purpose, as a rehearsal does."""
    ship = fresh(ship)
    owner, campaign = ship.owner, ship.owner.campaign
    calls = [port(campaign, stop).pk for stop in stops]
    body = Orders.model_validate({"stops": calls, "cargo": 10_000} | orders)
    given = submit_orders(
        Proposal(owner, [ship], body),
        owner.player or gm_of(campaign),
        Seen(owner.today, stamp_of(ship)),
    )
    load_dice(given, dice or {})
    return given


def stamp_of(ship):
    orders = latest_orders(ship)
    return orders.stamp if orders else ""


def load_dice(orders, dice):
    act = orders.campaign.acts.earliest("at")
    by_leg = dice | {"news": dice.get("news", []) * (MOST_STOPS + 1)}
    Override.objects.bulk_create(
        Override(orders=orders, key=roll_key(purpose, leg), value=value, act=act)
        for purpose, values in by_leg.items()
        for leg, value in enumerate(values)
    )


def advance(campaign, weeks=0, days=0):
    campaign.refresh_from_db()
    return advance_clock(campaign, gm_of(campaign), weeks * 7 + days, campaign.revision)


def send(character, place, **when):
    campaign = character.campaign
    place = port(campaign, place) if isinstance(place, str) else place
    return move([character], gm_of(campaign), place, **when)


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


class Bot:
    """Calls the API for a character, or else for the GM."""

    def __init__(self, campaign, character=None):
        member = campaign.members.get(user=character.player if character else gm_of(campaign))
        self.headers = {"Authorization": f"Bearer {make_token(member, 'Bot', character)}"}

    def call(self, method, path, body=None):
        sent = {"data": body, "content_type": "application/json"} if body else {}
        return getattr(Client(), method)(path, headers=self.headers, **sent)

    def get(self, path):
        return self.call("get", f"/api/{path}")

    def post(self, path, **body):
        return self.call("post", f"/api/{path}", body)


def api_orders(ship):
    """A short voyage under any system, as the API takes it."""
    system = ship.owner.campaign.system
    load = {"hull": str(ship.pk), "invest": 500}
    return {"system": system} | {
        "dragon": {"ship": str(ship.pk), "stops": ["Saltmarch"], "cargo": 10_000},
        "imperium": {"area": "Sicilia", "goods": "bulk", "carrier": "own", "ships": [load]},
        "mercator": {"ship": str(ship.pk), "stops": ["Puteoli"]},
    }[system]


def every_sunday(campaign, **terms):
    usual = {"count": 1, "unit": "week", "weekdays": [6], "at": time(18), "zone": "Europe/Berlin"}
    return set_schedule(campaign, gm_of(campaign), **usual | terms)


def url(name, *rows):
    return reverse(name, args=[row.pk for row in rows])


def words(response):
    """What a person would read on the page."""
    return " ".join(unescape(strip_tags(re.sub("</d[td]>", " ", response.text))).split())


def answers(ship, stops=("Saltmarch",), **typed):
    """The order form, filled in."""
    owner = fresh(ship).owner
    calls = [port(owner.campaign, stop).pk for stop in stops]
    return {
        "written_on": owner.today,
        "replacing": stamp_of(ship),
        "stops": calls,
        "cargo": "10000",
    } | typed
