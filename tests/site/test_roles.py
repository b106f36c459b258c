"""Who may open what. A page that is not listed here fails the test."""

import pytest
from django.db import connection
from django.test import Client

from tests.factories import (
    CampaignFactory,
    CharacterFactory,
    ImperiumFactory,
    MercatorFactory,
    UserFactory,
)
from tests.play import Bot, client_of, gm_of, rolled_back, words
from tests.site.addresses import PARAMETERS, address, lived_in
from tests.site.two_worlds import refuse_truth

GMS = {"gm", "co-gm"}
SIGNED_IN = GMS | {"owner", "fellow player", "other gm", "host"}
PAGES = {
    "home account change_email delete_account": SIGNED_IN,
    "found found_from_file load_campaign": {"gm", "other gm"},
    "host allow_founding choose_host": {"host"},
    "choose_mail": {"owner"},
    "character ledger reports mark_read report rules shipyard give_orders orders cancel_orders": GMS
    | {"owner"},
    "change_orders send_fleet fleet sell_ship gazette": GMS | {"owner"},
    "gazetteer drop_change encounter": GMS,
    "plan_voyage crew ask_to_board send_goods harbour join_guild call": GMS | {"owner"},
    "answer_offer withdraw_offer leave": GMS | {"owner"},
    "dashboard acts act settings move own_date drop_plan ventures venture": GMS,
    "people add_character change_character change_member grant revoke": GMS,
    "almanac chart": GMS | {"owner"},
    "picture": GMS | {"owner", "fellow player"},
    "map bring_map import_map port place_port port_standing drop_route calendar": GMS,
    "house_rules rules_section ship_type new_ship_type export_world enter_ships": GMS,
    "ledger_file fortune deals pass_turn answer_sale withdraw_sale": GMS | {"owner"},
    "table tokens": GMS | {"owner", "fellow player"},
    "download_campaign delete_campaign": GMS,
    "health": SIGNED_IN | {"nobody"},
    "revoke_token": {"owner"},
    "truth true_log": set(),
    "ledgers ledgers_file turn_changes fortunes test_letter invite_many remove_member": GMS,
    "preview long_tick undo free_orders turns steer_turns end_campaign": GMS,
    "closures lift_closure outbox retry_mail letter letter_html": GMS,
}
ALLOWED = {name: roles for names, roles in PAGES.items() for name in names.split()}
ONLY_UNDER = {
    "dragon": {"give_orders"},
    "imperium": {"send_fleet", "fleet", "sell_ship", "gazette", "gazetteer", "drop_change"},
    "mercator": {
        *["plan_voyage", "crew", "ask_to_board", "send_goods", "harbour", "join_guild"],
        "call",
        "encounter",
        "fleet",
        "sell_ship",
    },
}
BY_TOKEN = {"join", "sign_in", "unsubscribe"}
ALLAUTHS = sorted(name for name in PARAMETERS if name.startswith("account_"))
OURS = sorted(name for name in PARAMETERS if not name.startswith(("account_", "api:")))
ROUTES = {
    "get campaign, get ports, get ship_types, get characters": {"gm", "owner", "fellow", "other"},
    "get ships, get reports, get ledger, get orders": {"gm", "owner"},
    "post quote, post give_orders, delete cancel": {"gm", "owner"},
    "post tick": {"gm", "other"},
}
CALLERS = {route: roles for routes, roles in ROUTES.items() for route in routes.split(", ")}


@pytest.fixture(params=[CampaignFactory, ImperiumFactory, MercatorFactory], ids=list(ONLY_UNDER))
def campaign(db, request):
    return request.param()


@pytest.fixture
def roles(campaign, merchant):
    co_gm = campaign.members.create(user=UserFactory(), is_gm=True).user
    users = {
        "gm": gm_of(campaign),
        "co-gm": co_gm,
        "owner": merchant.player,
        "fellow player": CharacterFactory(campaign=campaign).player,
        "other gm": gm_of(CampaignFactory()),
        "host": UserFactory(is_host=True),
    }
    return {role: client_of(user) for role, user in users.items()} | {"nobody": Client()}


def outcome(client, method, path):
    with rolled_back():
        response = getattr(client, method)(path)
    is_picture = response["Content-Type"] == "image/webp"
    assert ("private, no-cache" if is_picture else "no-store") in response["Cache-Control"]
    assert "default-src" in response["Content-Security-Policy"]
    if response.status_code == 302 and response.url.startswith("/accounts/login/"):
        return "sign in"
    return {200: "open", 302: "open", 404: "not found", 405: "post only"}[response.status_code]


@pytest.mark.parametrize("name", OURS)
def test_each_role_at_each_address(merchant, roles, name):
    path = address(name, lived_in(merchant))
    elsewhere = set().union(*ONLY_UNDER.values()) - ONLY_UNDER[merchant.campaign.system]
    for role, client in roles.items():
        if name in BY_TOKEN or (name in elsewhere and role != "nobody"):
            expected = "not found"
        else:
            refusal = "sign in" if role == "nobody" else "not found"
            expected = "open" if role in ALLOWED[name] else refusal
        assert (role, outcome(client, "post", path)) == (role, expected)
        assert outcome(client, "get", path) in (expected, "post only")


def test_no_listed_page_has_gone():
    assert sorted(ALLOWED.keys() | BY_TOKEN) == OURS
    routes = {f"api:{route.split()[1]}" for route in CALLERS} | {"api:openapi-json", "api:api-root"}
    assert routes == {name for name in PARAMETERS if name.startswith("api:")}


def test_each_token_at_each_route(campaign, merchant, gm, as_gm):
    values, fellow = lived_in(merchant), CharacterFactory(campaign=campaign)
    other = CampaignFactory()
    bots = {
        "gm": Bot(campaign),
        "owner": Bot(campaign, merchant),
        "fellow": Bot(campaign, fellow),
        "other": Bot(other),
    }
    orders = {"orders": {"system": "mercator"}}
    bodies = {
        "post quote": orders,
        "post give_orders": orders | {"day": 0},
        "post tick": {"days": 1, "revision": 0},
    }
    for route, allowed in CALLERS.items():
        method, name = route.split()
        path = address(f"api:{name}", values)
        for client in Client(), as_gm:
            assert getattr(client, method)(path).status_code == 401
        for role, bot in bots.items():
            with rolled_back():
                status = bot.call(method, path, bodies.get(route)).status_code
            expected = {200, 409, 422} if role in allowed else {403 if name == "tick" else 404}
            assert status in expected, (route, role)


def test_a_gm_who_sees_as_a_character_reads_no_truth_and_changes_nothing(merchant, roles):
    values = lived_in(merchant)
    for name in OURS:
        path = f"/as/{merchant.pk}{address(name, values)}"
        with connection.execute_wrapper(refuse_truth):
            seen = roles["gm"].get(path)
        if seen.status_code == 200 and seen["Content-Type"].startswith("text/html"):
            assert "seeing what Maren sees" in words(seen), name
        assert roles["gm"].post(path).status_code == 403
        assert {roles[role].get(path).status_code for role in ("owner", "other gm")} == {404}


@pytest.mark.parametrize("name", ALLAUTHS)
def test_allauths_pages_work_under_our_templates(roles, name):
    path = address(name, {"key": "x", "uidb36": "1"})
    for role in "nobody", "owner":
        assert roles[role].get(path).status_code in (200, 302, 404, 405)
