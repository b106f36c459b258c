import csv
from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.maps.choosing import plan_of
from campaign.maps.proposing import propose
from campaign.maps.sites import Site
from campaign.maps.ways import Way
from campaign.site.audit import audit
from tests.factories import CharacterFactory, ImperiumFactory, MercatorFactory, ShipFactory
from tests.imperium.play import venture
from tests.mercator.play import crewed, set_voyage
from tests.play import (
    HOME_ON_DAY_21,
    advance,
    answers,
    client_of,
    fresh,
    gm_of,
    port,
    sail,
    url,
    words,
)
from tests.readers.files import OURS, outside
from tests.worlds.play import preview, resend
from trade.mapping import set_retired
from trade.orders import latest_orders

PLACES = "id,name,lat,lon\n1,Tarn,0,0\n2,Oum,0,1\n3,Ryl,0,3\n4,Vael,1,3\n"
ROUTES = "from,to,days,back,kind\n1,2,2,3,sea\n2,3,4,4,sea\nryl,Vael,1,,road\n"


def routes_of(campaign):
    rows = campaign.routes.values_list("origin__name", "destination__name", "days", "kind")
    return sorted(rows)


def names_of(campaign):
    return [each.name for each in campaign.ports.filter(is_retired=False)]


def test_a_preview_changes_nothing_and_an_import_replaces_the_map(campaign, as_gm, merchant):
    page = preview(as_gm, campaign, places=PLACES, routes=ROUTES)
    assert "4 places. Routes, counting each way: 2 by road, 4 by sea." in words(page)
    assert campaign.ports.count() == 9

    resend(as_gm, page, home="oum")
    assert names_of(campaign) == ["Tarn", "Oum", "Ryl", "Vael"]
    assert routes_of(campaign)[:2] == [("Oum", "Ryl", 4, "sea"), ("Oum", "Tarn", 3, "sea")]
    assert (fresh(merchant).home.name, fresh(campaign).drawing) == ("Oum", "blank")


def test_routes_through_a_place_that_is_left_out_are_joined_up(campaign, as_gm):
    resend(as_gm, preview(as_gm, campaign, places=PLACES, routes=ROUTES), picked=["2", "4"])
    assert routes_of(campaign) == [("Ryl", "Tarn", 7, "sea"), ("Tarn", "Ryl", 6, "sea")]


def test_routes_are_proposed_from_degrees_and_a_speed(campaign, as_gm):
    resend(as_gm, preview(as_gm, campaign, places=PLACES), speed="55.6")
    assert [route[:3] for route in routes_of(campaign) if route[0] < route[1]] == [
        ("Oum", "Ryl", 4),
        ("Oum", "Tarn", 2),
        ("Ryl", "Vael", 2),
    ]


def test_unknown_columns_are_matched_by_hand(campaign, as_gm):
    page = preview(as_gm, campaign, places="Ort;Breite;Länge\nTarn;1,5;2\nOum;3;4\n")
    assert "has no column of names" in words(page)
    page = resend(as_gm, page, place_name="0", place_latitude="1", place_longitude="2", preview="")
    resend(as_gm, page)
    assert list(campaign.ports.values_list("name", "latitude")) == [("Tarn", 1.5), ("Oum", 3)]


def test_namesakes_are_told_apart(campaign, as_gm):
    resend(as_gm, preview(as_gm, campaign, places=(OURS / "burgs-extra-field.csv").read_bytes()))
    assert names_of(campaign) == ["Tarn (Vael)", "Tarn (Ryl)"]


def test_one_bad_row_stops_the_whole_import(campaign, as_gm):
    page = resend(as_gm, preview(as_gm, campaign, places=PLACES, routes=ROUTES + "4,9,1\n"))
    assert "routes.csv, row 5, column to: “9” is not one of the places" in words(page)
    assert (campaign.ports.count(), campaign.routes.count()) == (9, 16)


def test_adding_joins_the_map_and_a_second_time_changes_nothing(campaign, as_gm):
    for _ in range(2):
        files = {"places": "name,secret\nHolm,yes\n", "routes": "from,to,days\nHolm,skarn,2\n"}
        resend(as_gm, preview(as_gm, campaign, **files), mode="add")
    assert (campaign.ports.count(), campaign.routes.count()) == (10, 18)
    assert port(campaign, "Holm").is_secret


def test_a_map_with_a_history_is_replaced_only_when_all_is_told(campaign, as_gm, merchant, ship):
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, days=1)
    page = preview(as_gm, campaign, places=PLACES.replace("Tarn", "Barduk"), routes=ROUTES)
    assert "every voyage is over and told" in words(resend(as_gm, page, mode="replace"))
    advance(campaign, days=20)
    resend(as_gm, page, mode="replace")

    assert campaign.ports.filter(is_retired=True).count() == 9
    assert as_gm.get(merchant.get_absolute_url()).status_code == 200
    sail(ship, stops=["Oum"], dice=HOME_ON_DAY_21)
    advance(campaign, days=12)
    assert (merchant.reports.filter(kind="return").count(), audit()["faults"]) == (2, [])


@pytest.mark.parametrize("factory", [ImperiumFactory, MercatorFactory])
def test_the_other_systems_play_on_an_imported_map(db, factory):
    campaign = factory()
    owner, gm = CharacterFactory(campaign=campaign), client_of(gm_of(campaign))
    resend(gm, preview(gm, campaign, places=PLACES, routes=ROUTES))
    ship = ShipFactory(owner=fresh(owner))
    if campaign.system == "imperium":
        venture(owner, [ship], area="Vael")
    else:
        set_voyage(crewed(ship), ["Oum", "Tarn"])
    advance(campaign, days=10)
    assert gm.get(url("dashboard", campaign)).status_code == 200
    advance(campaign, weeks=9)
    assert (owner.reports.filter(kind__in=["return", "loss"]).count(), audit()["faults"]) == (1, [])


def test_on_a_large_map_stops_are_typed(campaign, as_gm, as_player, ship):
    rows = "".join(f"Quay {n:03},{n // 10},{n % 10}\n" for n in range(100))
    resend(as_gm, preview(as_gm, campaign, places="name,lat,lon\n" + rows))
    assert "<select" not in as_player.get(url("give_orders", ship)).text
    as_player.post(url("give_orders", ship), answers(ship, stops=[]) | {"stops": ["quay 042"]})
    assert latest_orders(ship).summary.startswith("To Quay 042")


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=2, max_size=25))
def test_proposed_routes_leave_no_place_cut_off(points):
    sites = [Site(row, "Port", x=x, y=y) for row, (x, y) in enumerate(points)]
    graph = nx.DiGraph(way[:2] for way in propose(sites, 1, "sea"))
    assert (len(graph), nx.is_strongly_connected(graph)) == (len(sites), True)


@given(
    st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7), st.integers(1, 9)), max_size=25),
    st.sets(st.integers(0, 7), min_size=2),
)
def test_picking_places_keeps_the_days_between_them(edges, kept):
    sites = [Site(row, f"P{row}") for row in range(8)]
    ways = [Way(sites[a], sites[b], days) for a, b, days in edges if a != b]
    names = {sites[row]: f"P{row}" for row in kept}
    plan = plan_of(dict.fromkeys(names, (0, 0)), names, ways)

    def quickest(routes):
        graph = nx.MultiDiGraph()
        graph.add_nodes_from(site.name for site in sites)
        graph.add_weighted_edges_from(routes)
        days = dict(nx.all_pairs_dijkstra_path_length(graph))
        return [(days[a].get(b), days[b].get(a)) for a, b in combinations(names.values(), 2)]

    assert quickest((each.origin, each.destination, each.days) for each in plan.routes) == quickest(
        (way.origin.name, way.destination.name, way.days) for way in ways
    )


@pytest.mark.outside_file
def test_orbis_loads_as_it_is_and_gives_its_six_answers(campaign, as_gm):
    nodes, edges = (
        outside(f"data/orbis/gorbit-{name}.csv").read_bytes() for name in ("nodes", "edges")
    )
    resend(as_gm, preview(as_gm, campaign, places=nodes, routes=edges))
    assert (campaign.ports.count(), campaign.routes.count()) == (677, 2_208)

    names = dict(campaign.ports.values_list("key", "name"))
    checks = list(csv.DictReader(outside("data/orbis/route-checks.tsv").open(), delimiter="\t"))
    assert len(checks) == 6
    for check in checks:
        asked = {
            "way-origin": check["from"],
            "way-destination": check["to"],
            "way-kinds": check["allowed_edge_types"].split(","),
        }
        way = ", ".join(names[key] for key in check["path_ids"].split(">"))
        answer = f"{check['days']} days, in {check['hops']} legs: {way}."
        assert answer in words(as_gm.get(url("map", campaign), asked))


def test_adding_a_retired_ports_name_is_refused(campaign, as_gm, gm):
    set_retired(port(campaign, "Skarn"), gm, True)
    page = resend(as_gm, preview(as_gm, campaign, places="name\nSkarn\nHolm"), mode="add")
    assert ("Row 2: Skarn is a retired port" in words(page), campaign.ports.count()) == (True, 9)


def test_a_proposal_never_replaces_the_gms_own_route(campaign, as_gm):
    resend(as_gm, preview(as_gm, campaign, places=PLACES, routes=ROUTES))
    before = routes_of(campaign)
    resend(as_gm, preview(as_gm, campaign, places=PLACES + "5,Holm,2,3\n"), mode="add")
    assert [route for route in routes_of(campaign) if "Holm" not in route] == before
    assert campaign.routes.count() == len(before) + 2
