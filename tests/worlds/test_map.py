from io import BytesIO

import pytest
from django.core.exceptions import ValidationError
from PIL import Image

from campaign.conditions import facts_on
from campaign.site.audit import audit
from tests.factories import CharacterFactory, ImperiumFactory, MercatorFactory, ShipFactory
from tests.imperium.play import venture
from tests.mercator.play import crewed, set_voyage
from tests.play import (
    HOME_ON_DAY_21,
    advance,
    answers,
    fresh,
    gm_of,
    port,
    rolled_back,
    sail,
    url,
    words,
)
from tests.worlds.play import as_shown, join, new_port, resend, upload
from trade.closures import close_port
from trade.mapping import change_port, delete_port, set_retired, set_secret
from trade.moving import set_own_date
from trade.orders import latest_orders


def story(merchant):
    return " ".join(entry["text"] for entry in merchant.reports.get(kind="return").log)


@pytest.fixture
def island(campaign):
    """A quick way from Barduk to Ombara, beside the three weeks of coast."""
    added = new_port(campaign, "Holm")
    join(campaign, "Barduk", "Holm", 2.25)
    join(campaign, "Holm", "Ombara", 3, back=4)
    return added


def test_ports_and_routes_are_made_and_changed_by_forms(campaign, as_gm):
    as_gm.post(url("map", campaign), {"name": " Holm ", "x": "40,5", "y": "300"})
    assert "No route leads from Barduk to Holm" in words(as_gm.get(url("map", campaign)))
    route = {
        "origin": "barduk",
        "destination": "ho",
        "kind": "river",
        "days": "1.5",
        "back": "2 weeks",
    }
    as_gm.post(url("map", campaign), route)
    holm = port(campaign, "Holm")
    resend_to = as_gm.get(holm.get_absolute_url())
    assert "Barduk, by riverDays out: 14. Back: 1.5." in words(resend_to)

    as_gm.post(url("place_port", holm), {"x": "10", "y": "20"})
    as_gm.post(url("drop_route", holm, campaign.home_port), {"kind": "river"})
    assert (fresh(holm).x, fresh(holm).y, campaign.routes.filter(kind="river").count()) == (
        10,
        20,
        0,
    )


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"name": "SKARN", "x": "1", "y": "1"}, "There is a port called SKARN already"),
        ({"name": "Far", "x": "999", "y": "1"}, "The chart ends at 360"),
        ({"origin": "S", "destination": "Barduk", "days": "1"}, "S could be Skarn or Saltmarch"),
        ({"origin": "Skarn", "destination": "Skarn", "days": "1"}, "two different ports"),
        ({"origin": "Skarn", "destination": "Barduk", "days": "0"}, "The least is 0.001"),
    ],
)
def test_a_bad_port_or_route_says_why(campaign, as_gm, typed, why):
    assert why in words(as_gm.post(url("map", campaign), typed | {"kind": "sea"}))


def test_a_ship_takes_the_quickest_way_and_counts_the_ports_along_it(
    campaign, merchant, ship, island
):
    sail(ship, stops=["Ombara"], dice=HOME_ON_DAY_21)
    advance(campaign, weeks=4)
    assert merchant.reports.get().day == 6 + 7 + 7
    assert "We made Ombara (rolled 62, 1 port bypassed)" in story(merchant)


def test_orders_can_name_another_way(campaign, merchant, ship, island, as_player):
    typed = answers(ship, stops=["Ombara"], via=["tal qesh"], preview="")
    page = as_player.post(url("give_orders", ship), typed)
    resend(as_player, page)
    orders = latest_orders(ship)
    assert orders.summary.startswith("To Ombara by way of Tal Qesh and home")
    assert (orders.earliest, orders.latest) == (21 + 7 + 7, 21 + 28 + 7)
    assert as_shown(as_player.get(url("give_orders", ship)))["via"][0] == "Tal Qesh"

    back_again = answers(ship, stops=["Saltmarch"], via=["Skarn"])
    assert "she would double back" in words(as_player.post(url("give_orders", ship), back_again))


def test_a_voyage_under_way_keeps_its_chart(campaign, merchant, ship, gm, as_gm):
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, days=1)
    saltmarch = port(campaign, "Saltmarch")
    with pytest.raises(ValidationError, match="Retire it instead"):
        delete_port(saltmarch, gm)
    set_retired(saltmarch, gm, True)
    join(campaign, "Barduk", "Tal Qesh", 30)
    assert "From Barduk for Saltmarch" in words(as_gm.get(url("dashboard", campaign)))
    advance(campaign, days=20)
    assert merchant.reports.get().proceeds == 10_425


def test_ships_pass_a_retired_port_uncounted_and_orders_for_it_are_held(
    campaign, merchant, ship, gm
):
    held = sail(ShipFactory(owner=merchant))
    set_retired(port(campaign, "Saltmarch"), gm, True)
    sail(ship, stops=["Tal Qesh"], dice=HOME_ON_DAY_21)
    advance(campaign, weeks=5)
    assert "We made Tal Qesh (rolled 62, no ports bypassed)" in story(merchant)
    assert (fresh(held).status, audit()["faults"]) == ("held", [])


def test_a_home_is_never_hidden_or_retired(campaign, gm):
    CharacterFactory(campaign=campaign, home="Skarn", name="Ulf")
    for deed in set_secret, set_retired:
        with pytest.raises(ValidationError, match="Skarn is the home of Ulf"):
            deed(port(campaign, "Skarn"), gm, True)
    delete_port(port(campaign, "Isenvik"), gm)
    assert campaign.ports.count() == 8


def test_a_port_is_revealed_on_a_day_that_a_lagging_player_has_not_reached(
    campaign, merchant, gm, as_player, island
):
    set_secret(island, gm, True)
    set_own_date([merchant], gm, 0)
    advance(campaign, days=5)
    set_secret(island, gm, False)
    assert "Holm" not in as_player.get(url("chart", merchant)).text
    set_own_date([merchant], gm, None)
    assert "Holm" in as_player.get(url("chart", merchant)).text


def test_a_closed_area_takes_no_fleet(db):
    campaign = ImperiumFactory()
    owner = CharacterFactory(campaign=campaign)
    orders = venture(owner, [ShipFactory(owner=owner)])
    close_port(campaign, gm_of(campaign), port(campaign, "Africa"), 0, 9)
    assert (fresh(orders).status, "Africa is closed" in fresh(orders).note) == ("held", True)


def test_a_mercator_ship_waits_for_a_closed_port(db):
    campaign = MercatorFactory()
    owner = CharacterFactory(campaign=campaign)
    set_voyage(crewed(ShipFactory(owner=owner)))
    close_port(campaign, gm_of(campaign), port(campaign, "Puteoli"), 10, 18)
    advance(campaign, weeks=6)
    assert owner.reports.get(kind="return").day == 28 + 5
    assert story(owner).count("The harbour of Puteoli is shut") == 1


def picture(size=(800, 400), format="PNG", **saved):
    Image.new("RGB", size, "teal").save(file := BytesIO(), format, **saved)
    return file.getvalue()


def test_a_picture_is_encoded_afresh_and_served_to_members(campaign, as_gm, as_player):
    sent = picture(format="JPEG", comment=b"The lich is in Skarn") + b"<script>"
    as_gm.post(url("bring_map", campaign), {"bring": "picture", "picture": upload(sent)})

    served = as_player.get(url("picture", campaign))
    assert Image.open(BytesIO(served.content)).format == "WEBP"
    assert (b"lich" in served.content, b"script" in served.content) == (False, False)
    assert (
        as_player.get(
            url("picture", campaign), headers={"If-None-Match": served["ETag"]}
        ).status_code
        == 304
    )
    assert (fresh(campaign).drawing_size, port(campaign, "Barduk").y) == ([1000, 500], 252.8)


def vast():
    Image.new("1", (9_000, 9_000)).save(file := BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    ("file", "why"),
    [
        (lambda: b"<svg onload='x'/>", "no whole picture"),
        (lambda: picture()[:200], "no whole picture"),
        (vast, "more than 50 million pixels"),
        (lambda: bytes(21 * 2**20), "larger than 20 MB"),
    ],
)
def test_a_bad_picture_is_refused(campaign, as_gm, file, why):
    page = as_gm.post(url("bring_map", campaign), {"bring": "picture", "picture": upload(file())})
    assert (why in words(page), fresh(campaign).drawing) == (True, "coast")


def test_starting_afresh_asks_first_and_brings_everyone_along(campaign, ship, as_gm):
    asked = {"bring": "blank", "home": "Tarn"}
    assert "Every port and route on the map will go" in words(
        as_gm.post(url("bring_map", campaign), asked)
    )
    as_gm.post(url("bring_map", campaign), asked | {"sure": "on"})
    assert [str(each) for each in campaign.ports.all()] == ["Tarn"]
    assert (str(fresh(ship).port), str(fresh(ship).owner.home)) == ("Tarn", "Tarn")


def test_a_closed_port_stays_closed_when_it_is_retired_and_cannot_be_hidden(
    campaign, merchant, ship, gm
):
    sail(ship, dice=HOME_ON_DAY_21)
    advance(campaign, days=1)
    saltmarch = port(campaign, "Saltmarch")
    close_port(campaign, gm, saltmarch, 1, 99)
    with pytest.raises(ValidationError, match="have Saltmarch on their charts"):
        set_secret(saltmarch, gm, True)
    set_retired(saltmarch, gm, True)
    advance(campaign, days=20)
    assert "We found Saltmarch shut" in story(merchant)


def test_editing_a_port_changes_no_voyage_under_way(db):
    campaign = MercatorFactory()
    owner = CharacterFactory(campaign=campaign)
    set_voyage(crewed(ShipFactory(owner=owner), mercator=1), capital=5_000)
    advance(campaign, days=1)

    def log():
        with rolled_back():
            advance(campaign, weeks=5)
            return owner.reports.get(kind="return").log

    before, facts = log(), {"class": "minor", "province": "Syria"}
    change_port(port(fresh(campaign), "Puteoli"), gm_of(campaign), {"ice_chance": 100}, facts)
    assert log() == before


def test_an_area_is_rated_by_its_first_route(db):
    campaign = ImperiumFactory()
    holm = new_port(campaign, "Holm")
    join(campaign, "Roma", "Holm", 14)
    join(campaign, "Roma", "Holm", 2)
    assert facts_on(campaign, 0)[holm.pk]["distance"] == "3.5"
