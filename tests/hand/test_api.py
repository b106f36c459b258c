import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.test import Client

from campaign.models import Token
from tests.hand.play import ready_ship, tick, voyage
from tests.play import Bot, api_orders, fresh, url

MANUAL = Path(__file__).parents[2] / "docs" / "api.md"


@pytest.fixture
def bot(campaign, merchant):
    return Bot(campaign, merchant)


def test_a_whole_voyage_with_every_write_retried(campaign, merchant, ship, bot):
    gm, his = Bot(campaign), f"characters/{merchant.pk}"
    day, purse = bot.get("campaign").json()["today"]["day"], fresh(merchant).purse
    quote = bot.post(f"{his}/quotes", orders=api_orders(ship)).json()

    given = [bot.post(f"{his}/orders", orders=api_orders(ship), day=day).json() for _ in range(2)]
    assert given[0] == given[1]
    assert fresh(merchant).purse == purse - quote["outlay"]

    asked = {"days": 365, "revision": gm.get("campaign").json()["revision"], "house_rule": True}
    ticks = [gm.post("ticks", **asked).json() for _ in range(2)]
    assert ticks[0] == ticks[1]
    assert fresh(campaign).day == day + 365
    assert gm.post("ticks", **asked | {"days": 7}).status_code == 409

    assert given[0]["id"] in [each["orders"] for each in bot.get(f"{his}/reports").json()["items"]]
    assert bot.get(f"{his}/ledger").json()["items"][0]["balance"] == fresh(merchant).purse


def test_cancelling_twice_refunds_once(merchant, ship, bot):
    purse, orders = fresh(merchant).purse, voyage(ship)
    for _ in range(2):
        assert bot.call("delete", f"/api/orders/{orders.pk}").json()["status"] == "cancelled"
    assert fresh(merchant).purse == purse


@pytest.mark.sea_trade
@pytest.mark.parametrize(
    ("change", "day", "why"),
    [
        ({"stops": ["Atlantis"]}, 7, "Atlantis"),
        ({"cargo": 10_001}, 7, "10,000"),
        ({"ship": "1"}, 7, "be in port"),
        ({"crago": 1}, 7, "crago"),
        ({}, 0, "moved"),
    ],
)
def test_bad_orders_are_refused_with_the_cause(campaign, merchant, ship, bot, change, day, why):
    tick(campaign, 7)
    response = bot.post(
        f"characters/{merchant.pk}/orders", orders=api_orders(ship) | change, day=day
    )
    assert response.status_code == 422
    assert why in response.text
    assert not campaign.orders.exists()


@pytest.mark.sea_trade
def test_lists_are_paged(merchant, bot, monkeypatch):
    monkeypatch.setattr("campaign.paging.PAGE_SIZE", 2)
    for number in range(3):
        ready_ship(merchant, f"Ship {number}")
    pages = [bot.get(f"characters/{merchant.pk}/ships?page={n}").json() for n in (1, 2)]
    assert [(len(page["items"]), page["next_page"]) for page in pages] == [(2, 2), (1, None)]


@pytest.mark.sea_trade
def test_a_token_is_shown_once_stored_hashed_and_revoked(campaign, merchant, as_player):
    page = url("tokens", campaign)
    assert not as_player.post(page, {"name": "Bot", "role": "gm"}).context["secret"]
    secret = as_player.post(page, {"name": "Bot", "role": merchant.pk}).context["secret"]
    assert secret not in as_player.get(page).text + str(Token.objects.values().get())

    bearer = Client(headers={"Authorization": f"Bearer {secret}"})
    assert bearer.get("/api/campaign").status_code == 200
    as_player.post(url("revoke_token", Token.objects.get()))
    assert bearer.get("/api/campaign").status_code == 401


@pytest.mark.sea_trade
def test_a_token_dies_with_its_makers_role(campaign, merchant, bot):
    gm = Bot(campaign)
    campaign.characters.update(player=None)
    campaign.members.update(is_gm=False)
    assert [each.get("campaign").status_code for each in (bot, gm)] == [401, 401]


@pytest.mark.sea_trade
def test_a_flood_is_refused(bot):
    statuses = [bot.get("ship-types").status_code for _ in range(601)]
    assert statuses[-2:] == [200, 429]


def test_the_schema_needs_no_token(client, db):
    assert "/api/ticks" in client.get("/api/openapi.json").json()["paths"]


@pytest.mark.sea_trade
def test_the_manuals_example(live_server, merchant, ship, bot):
    (example,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    token = bot.headers["Authorization"].split()[1]
    command = [sys.executable, "-c", example, live_server.url, token]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Gull: waiting" in printed
    assert merchant.orders.get().outlay == 5_000


def test_orders_given_again_after_a_cancelling_are_given_once(campaign, merchant, ship, bot):
    asked, path = {"orders": api_orders(ship), "day": 0}, f"characters/{merchant.pk}/orders"
    if campaign.system == "imperium":  # with no ship by which to know them
        asked["orders"] |= {"carrier": "hired", "ships": [{"hull": ship.type_id, "invest": 500}]}
    bot.call("delete", f"/api/orders/{bot.post(path, **asked).json()['id']}")
    for _ in range(3):
        bot.post(path, **asked)
    assert sorted(campaign.orders.values_list("status", flat=True)) == ["cancelled", "waiting"]


@pytest.mark.sea_trade
def test_a_route_that_does_not_exist_is_refused_in_json(campaign):
    answer = Bot(campaign).get("fleets")
    assert (answer.status_code, "openapi.json" in answer.json()["detail"]) == (404, True)
