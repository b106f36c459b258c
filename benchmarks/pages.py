"""Pages and quotes, timed through Django's whole request cycle."""

from collections.abc import Callable
from functools import partial
from statistics import median
from time import perf_counter
from typing import Any

from django.db import connection
from django.test import Client, override_settings
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from benchmarks.fleets import PLAYERS, Fleets, settle_database
from campaign.models import Campaign, Character, Report, User
from campaign.tokens import make_token
from ships.models import Ship
from ships.shipyard import buy_ships
from trade.forms.mercator import as_typed
from trade.rules.contract import WEEK

SHIPS = 3 * PLAYERS
Fetch = Callable[..., Any]


@override_settings(ROOT_URLCONF="benchmarks.empty")
def measure_pages(system: str, history: int, repeats: int) -> dict[str, Any]:
    """Young and old are fetched by turns, so that a busy machine slows both alike."""
    campaigns = [in_play(system, history), in_play(system, history * 10)]
    young, old = map(fetchers, campaigns)
    settle_database()
    gm = client_of(campaigns[0].gm)
    empty = partial(gm.get, f"/empty/{campaigns[0].campaign.pk}/")
    blank = partial(gm.get, "/empty/")
    ms_empty, ms_blank = milliseconds([empty, blank], repeats * 5)
    figures = {"an empty page": {"ms": ms_empty}, "a response of no bytes": {"ms": ms_blank}}
    for name in young:
        ms, ms_old, ms_empty, ms_blank = milliseconds(
            [young[name], old[name], empty, blank], repeats
        )
        figures[name] = {
            "ms": ms,
            "ms_old": ms_old,
            "ratio": ms_old / ms,
            "times_empty": ms / ms_empty,
            "times_no_bytes": ms / ms_blank,
            "queries": count_queries(young[name]),
            "queries_old": count_queries(old[name]),
        }
    rounds = [[_writes(fleets) for fleets in campaigns] for _ in range(repeats)]
    for name in rounds[0][0]:
        ms, ms_old = (median(each[age][name] for each in rounds) for age in (0, 1))
        figures[name] = {"ms": ms, "ms_old": ms_old, "ratio": ms_old / ms}
    return figures


def in_play(system: str, history: int, ships: int = SHIPS, players: int = PLAYERS) -> Fleets:
    """After that many voyages, with some ships out, some home or lost, and some about to sail."""
    fleets = Fleets(system, players)
    fleets.age(history, at_once=ships)
    Report.objects.filter(character__campaign=fleets.campaign).update(seen=True)
    fleets.order(ships)
    fleets.tick(fleets.habit.longest_weeks * WEEK // {"dragon": 6, "mercator": 3}.get(system, 1))
    fleets.order(ships // 3)
    fleets.tick(1)
    fleets.order(ships // 3)
    return fleets


def fetchers(fleets: Fleets) -> dict[str, Fetch]:
    campaign = fleets.campaign
    character = campaign.characters.all()[0]
    assert character.player is not None
    gm, player = client_of(fleets.gm), client_of(character.player)
    report = character.reports.filter(kind="return")[0]
    (ship,) = buy_ships(character, character.player, fleets.type, ["Spare"])
    tick = campaign.acts.exclude(to_day=None).order_by("-at")[1]  # as full at any age
    letter = campaign.letters.filter(act_id=report.act_id)[0]
    of_campaign = "dashboard people ventures acts outbox move own_date settings"
    of_campaign += " closures map calendar house_rules export_world"
    of_campaign += " preview undo turns ledgers fortunes table tokens invite_many"
    of_character = "character reports ledger shipyard rules almanac chart fortune deals"
    pages: list[tuple[Any, ...]] = [
        *((gm, name, campaign.pk) for name in of_campaign.split()),
        (gm, "act", campaign.pk, tick.pk),
        (gm, "venture", campaign.pk, report.subject),
        (gm, "rules_section", campaign.pk, 1),
        (gm, "ship_type", campaign.pk, fleets.type.pk),
        (gm, "letter", letter.pk),
        (gm, "grant", character.pk),
        *((player, name, character.pk) for name in of_character.split()),
        (player, "report", report.pk),
        (player, "orders", report.subject),
    ]
    if campaign.system == "dragon":
        pages += [(player, "give_orders", ship.pk)]
    elif campaign.system == "mercator":
        pages += [(player, name, character.pk) for name in ("harbour", "fleet", "send_goods")]
        pages += [(player, name, ship.pk) for name in ("crew", "plan_voyage")]
    else:
        pages += [(player, name, character.pk) for name in ("send_fleet", "fleet", "gazette")]
        pages += [(gm, "gazetteer", campaign.pk)]
    found: dict[str, Fetch] = {
        name: partial(player.get, reverse(name)) for name in ("home", "account")
    }
    found |= {name: partial(client.get, reverse(name, args=ids)) for client, name, *ids in pages}
    found["see as"] = partial(gm.get, f"/as/{character.pk}{character.get_absolute_url()}")
    found["history, searched"] = partial(found["acts"], {"words": character.name})
    files = (player, "ledger_file", character), (gm, "ledgers_file", campaign)
    for client, name, row in *files, (gm, "turn_changes", campaign):
        for format in "csv", "xlsx":
            found[f"{name}.{format}"] = partial(client.get, reverse(name, args=[row.pk, format]))
    bot = bot_of(character.player, character.campaign, character)
    his = (f"characters/{character.pk}/{each}" for each in ("ships", "reports", "ledger", "orders"))
    for path in "campaign", "ports", "ship-types", "characters", *his:
        found[f"api {path.split('/')[-1]}"] = partial(bot.get, f"/api/{path}")
    return found


def bot_of(user: User, campaign: Campaign, character: Character | None) -> Client:
    token = make_token(campaign.members.get(user=user), "Benchmark", character)
    return Client(headers={"Authorization": f"Bearer {token}"})


def measure_quotes(repeats: int) -> dict[str, Any]:
    return _sailing_quotes(repeats) | _fleet_quotes(repeats) | _voyage_quotes(repeats)


def _asking(client: Client, address: str, answers: dict[str, Any], repeats: int) -> dict[str, Any]:
    ask = partial(client.post, address, answers, headers={"HX-Request": "true"})
    (ms,) = milliseconds([ask], repeats)
    assert b"These odds are" in ask().content
    return {"ms": ms, "exact": b"are exact" in ask().content}


def _fleet_quotes(repeats: int) -> dict[str, Any]:
    """The table of destinations and the odds for one of them, which come in one answer."""
    fleets = Fleets("imperium", players=1)
    owner, large = fleets.campaign.characters.get(), fleets.campaign.ship_types.all()[1]
    ships = buy_ships(owner, fleets.gm, large, [f"Ship {number}" for number in range(50)])
    client, address = client_of(fleets.gm), reverse("send_fleet", args=[owner.pk])
    answers = {
        "written_on": 0,
        "nonce": 1,
        "goods": "luxury",
        "carrier": "own",
        "area": fleets.ports[9].pk,
    }

    def quote(count: int, unlike: int) -> dict[str, Any]:
        loads = {f"load_{ship.pk}": 3_600 - n * unlike for n, ship in enumerate(ships[:count])}
        return _asking(client, address, answers | loads, repeats)

    return {
        "20 ships, full": quote(20, 0),
        "20 ships, all loads unlike": quote(20, 37),
        "50 ships, all loads unlike": quote(50, 37),
    }


def _voyage_quotes(repeats: int) -> dict[str, Any]:
    fleets = Fleets("mercator", players=1)
    owner = fleets.campaign.characters.get()
    (ship,) = buy_ships(owner, fleets.gm, fleets.type, ["Quoted"])
    owner.ships.update(details=fleets.habit.details)
    client, address = client_of(fleets.gm), reverse("plan_voyage", args=[ship.pk])
    answers = as_typed(owner, None).dict() | {"capital": 2_000}
    return {
        f"Mercator, to {port} and back": _asking(
            client, address, answers | {"stops": port.pk}, repeats
        )
        for port in fleets.ports
        if port.name in ("Puteoli", "Seleucia Pieria")
    }


def _sailing_quotes(repeats: int) -> dict[str, Any]:
    fleets = Fleets("dragon", players=1)
    owner = fleets.campaign.characters.get()
    (ship,) = buy_ships(owner, fleets.gm, fleets.type, ["Quoted"])
    client, address = client_of(fleets.gm), reverse("give_orders", args=[ship.pk])
    south = [port.pk for port in fleets.ports[1:]]

    def quote(stops: list[int], **orders: int) -> dict[str, Any]:
        answers = {"written_on": owner.today, "stops": stops, "cargo": 10_000, **orders}
        return _asking(client, address, answers, repeats)

    figures = {
        "1 stop": quote(south[:1]),
        "3 stops, re-buying": quote(south[:3], rebuy=10_000),
        "8 stops": quote(south),
        "8 stops, re-buying half": quote(south, rebuy=5_000),
        "8 stops, re-buying": quote(south, rebuy=10_000),
        "8 stops, re-buying, margin": quote(south, rebuy=10_000, min_margin=10),
        "8 stops, re-buying, time limit": quote(south, rebuy=9_999, max_weeks=36),
    }
    fleets.tick(255)
    return figures | {
        "8 stops, re-buying, in winter": quote(south, rebuy=10_000),
        "12 icy stops, time limit": quote(south[:2] * 6, rebuy=10_000, max_weeks=45),
    }


def count_queries(fetch: Fetch) -> int:
    fetch()
    with CaptureQueriesContext(connection) as queries:
        fetch()
    return len(queries)


def client_of(user: User) -> Client:
    client = Client()
    client.force_login(user)
    return client


def milliseconds(fetches: list[Fetch], repeats: int) -> list[float]:
    times = [[_once(fetch) for fetch in fetches] for _ in range(repeats + 1)]
    return [median(each[1:]) for each in zip(*times, strict=True)]


def _once(fetch: Fetch) -> float:
    began = perf_counter()
    response = fetch()
    assert response.status_code == 200, response
    return (perf_counter() - began) * 1000


def _writes(fleets: Fleets) -> dict[str, float]:
    """Each is timed from the click to the page that says what happened, and then taken back."""
    campaign, gm = fleets.campaign, client_of(fleets.gm)
    bot = bot_of(fleets.gm, campaign, None)
    post = partial(bot.post, content_type="application/json")

    def seen() -> dict[str, int]:
        campaign.refresh_from_db()
        return {"revision": campaign.revision}

    undo, span = reverse("undo", args=[campaign.pk]), {"span": "chosen", "count": 4, "unit": 7}
    ms = {
        "advance four weeks": _once(
            partial(gm.post, campaign.get_absolute_url(), seen() | span, follow=True)
        ),
        "undo them": _once(partial(gm.post, undo, seen(), follow=True)),
        "api tick": _once(partial(post, "/api/ticks", seen() | {"days": 28})),
    }
    gm.post(undo, seen())
    if campaign.system == "dragon":
        ship = Ship.objects.get(owner__campaign=campaign, name="Spare")
        orders = {"system": "dragon", "ship": ship.pk, "stops": ["Skarn"], "cargo": 5_000}
        his, key = f"/api/characters/{ship.owner_id}", str(seen())
        ms["api quote"] = _once(partial(post, f"{his}/quotes", {"orders": orders}))
        asked = {"orders": orders, "day": campaign.day, "key": key}
        ms["api give orders"] = _once(partial(post, f"{his}/orders", asked))
        given = ship.commissions.get(is_latest=True).orders_id
        ms["api cancel"] = _once(partial(bot.delete, f"/api/orders/{given}"))
    campaign.members.get(user=fleets.gm).tokens.all().delete()
    return ms
