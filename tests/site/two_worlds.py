"""Playing several worlds from one snapshot, and watching each as a player would."""

import re
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import combinations, count
from random import Random
from unittest.mock import patch

import time_machine
from django.apps import apps
from django.core import mail
from django.core.cache import caches
from django.db import connection
from django.utils import timezone

from campaign import deeds, ids
from campaign.invitations import invite
from campaign.mail.digests import post_digests
from campaign.mail.worker import send_due
from campaign.models import Campaign
from campaign.readdressing import readdress
from tests.factories import CharacterFactory, ShipFactory
from tests.play import (
    Bot,
    advance,
    api_orders,
    client_of,
    every_sunday,
    fresh,
    gm_of,
    rolled_back,
    url,
)
from tests.site.addresses import PARAMETERS, address, lived_in
from trade.models import Venture
from trade.turns import remind

# A table that is not named here is Truth.
TOLD = [
    "User",
    "Calendar",
    "Campaign",
    "Member",
    "Character",
    "Stay",
    "Picture",
    "Port",
    "Route",
    "Closure",
    "Condition",
    "Call",
    "StakeOffer",
    "Invitation",
    "Letter",
    "PurseEntry",
    "Report",
    "ShipType",
    "Ship",
    "Orders",
    "OrdersVersion",
    "Commission",
    "Stake",
    "Schedule",
    "ShipOffer",
    "Token",
]
TRUTH = [
    model._meta.db_table
    for app in ("campaign", "ships", "trade")
    for model in apps.get_app_config(app).get_models()
    if model.__name__ not in TOLD
]


def refuse_truth(execute, sql, params, many, context):
    named = [table for table in TRUTH if re.search(rf"\b{table}\b", sql)]
    assert not named, f"A player's request read Truth: {sql}"
    return execute(sql, params, many, context)


def guarded_digests(*args, **more):
    with connection.execute_wrapper(refuse_truth):
        post_digests(*args, **more)


class Watcher:
    """A player who tries everything, and changes nothing."""

    def __init__(self, character, requests):
        self.character, self.requests = character, requests
        self.client = client_of(character.player)
        self.client.defaults["HTTP_AUTHORIZATION"] = Bot(character.campaign, character).headers[
            "Authorization"
        ]
        self.cookies = deepcopy(self.client.cookies)

    def look(self):
        seen = [self.ask(*request) for request in self.requests()]
        letters = [each for each in mail.outbox if each.to == [self.character.player.email]]
        return seen + [
            (each.subject, each.body, each.alternatives, each.extra_headers) for each in letters
        ]

    def ask(self, method, path, data=None, headers=None):
        self.client.cookies = deepcopy(self.cookies)
        caches["api"].clear()  # the clock stands still, so the rate would be passed
        kind = {"content_type": "application/json"} if data and path.startswith("/api/") else {}
        same_ids = patch.object(ids, "randbits", Random(0).getrandbits)
        with rolled_back(), same_ids, connection.execute_wrapper(refuse_truth):
            response = getattr(self.client, method)(path, data, headers=headers, **kind)
        return (
            path,
            response.status_code,
            dict(response.headers),
            str(response.cookies),
            response.content,
        )


@dataclass
class Day:
    truth: list
    told: bool
    owner_sees: list
    fellow_sees: list


@contextmanager
def fixed_clock_and_tokens():
    with (
        time_machine.travel(datetime(2030, 1, 1, tzinfo=UTC), tick=False),
        patch("django.middleware.csrf._get_new_csrf_string", return_value="c" * 32),
    ):
        yield


class Stage:
    """A subclass gives the orders, loads the dice, and lists the forms that the owner tries."""

    def __init__(self, campaign, merchant, ship):
        self.campaign, self.merchant, self.ship = campaign, merchant, ship
        self.values = lived_in(merchant)
        every_sunday(campaign)
        send_due()
        self.spare = ShipFactory(owner=merchant)
        self.orders = self.give_orders()
        fellow = self.give_fellow()
        self.owner = Watcher(merchant, self.owners_requests)
        self.fellow = Watcher(fellow, lambda: [("get", "/"), *self.pages(character_id=fellow.pk)])

    def give_fellow(self):
        return CharacterFactory(campaign=self.campaign)

    def pages(self, **others):
        """Every page that names one of these rows."""
        named = [name for name in PARAMETERS if others.keys() & set(PARAMETERS[name])]
        return [("get", address(name, self.values | others)) for name in named]

    def owners_requests(self):
        ship, spare, merchant = self.ship, self.spare, self.merchant
        values = self.values | {
            "ship_id": ship.pk,
            "orders_id": self.orders.pk,
            "venture_id": self.orders.pk,
        }
        today = fresh(merchant).today
        hull = {"nonce": "1", "type": ship.type_id}
        return [
            *((method, address(name, values)) for name in PARAMETERS for method in ("get", "post")),
            *self.pages(ship_id=spare.pk, orders_id=self.values["orders_id"]),
            *self.forms(),
            ("get", address("ledger_file", values | {"format": "xlsx"})),
            *(
                ("post", address(name, values), {"orders": api_orders(each)} | more)
                for each in (ship, spare)
                for name, more in [("api:quote", {}), ("api:give_orders", {"day": today})]
            ),
            ("get", url("fortune", merchant), {"all": ""}),
            ("post", url("change_email"), {"email": "new@example.org", "password": "wrong"}),
            ("delete", address("api:cancel", values)),
            ("post", url("orders", self.orders), {"repeats": 3, "keep": 0}),
            ("post", url("shipyard", merchant), hull | {"name": ship.name}),
            ("post", url("shipyard", merchant), hull | {"name": "New"}),
        ]

    def write_to_him(self):
        """Each kind of invitation, and word of a change of address, which is then changed back."""
        player = self.merchant.player
        with (
            patch.object(ids, "randbits", Random(0).getrandbits),
            patch("secrets.token_urlsafe", side_effect=["t" * 32, "u" * 32]),
        ):
            invite(self.campaign, gm_of(self.campaign), email=player.email)
            back = {"character": self.merchant, "has_moved": True}
            invite(self.campaign, gm_of(self.campaign), email=player.email, **back)
            with connection.execute_wrapper(refuse_truth):
                readdress(player, "elsewhere@example.org")
                readdress(fresh(player), player.email)

    def play(self, secret, dice, step, each_day=lambda day: None):
        """The days of one world, up to and including that on which he is told."""
        days, letters = [], list(mail.outbox)
        with rolled_back():
            Campaign.objects.update(secret=secret.encode().hex())
            self.load_dice(dice)
            for day in count(step, step):
                with (
                    patch.object(ids, "randbits", Random(day).getrandbits),
                    patch.object(deeds, "post_digests", guarded_digests),
                ):
                    advance(self.campaign, days=step)
                each_day(day)
                if day == step:
                    self.write_to_him()
                with (
                    time_machine.travel(timezone.now() + timedelta(hours=day), tick=False),
                    connection.execute_wrapper(refuse_truth),
                ):
                    remind(self.campaign)
                    send_due()
                told = self.merchant.reports.filter(subject=self.orders.pk).exists()
                truth = list(
                    Venture.objects.filter(pk=self.orders.pk).values(
                        "state", "ending", "held", "due"
                    )
                )
                days.append(Day(truth, told, self.owner.look(), self.fellow.look()))
                if told:
                    break
        for letter in "address has changed", "loaded here from a saved file":
            assert any(letter in str(each) for each in days[-1].owner_sees)
        mail.outbox[:] = letters
        return days


def compare(worlds):
    for one, other in combinations(worlds, 2):
        *untold, (last, other_last) = zip(one, other, strict=False)
        assert any(day.truth != other_day.truth for day, other_day in untold)
        for day, other_day in untold:
            for seen, other_seen in zip(day.owner_sees, other_day.owner_sees, strict=True):
                assert seen == other_seen
            assert day.fellow_sees == other_day.fellow_sees
        assert last.owner_sees != other_last.owner_sees
        assert last.fellow_sees == other_last.fellow_sees
