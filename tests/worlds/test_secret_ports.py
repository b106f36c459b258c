"""A world with a secret port looks to a player just like a world without it."""

import pytest

from tests.factories import CampaignFactory, ImperiumFactory, MercatorFactory
from tests.imperium import test_two_worlds as imperium
from tests.imperium.play import change
from tests.mercator import test_two_worlds as mercator
from tests.mercator.play import crewed
from tests.play import advance, answers, fresh, gm_of, rolled_back, url
from tests.site import test_two_worlds as dragon
from tests.site.two_worlds import fixed_clock_and_tokens
from tests.worlds.play import join, new_port, preview, resend
from trade.closures import close_port
from trade.mapping import set_secret
from trade.worlds import world_known_on

STAGES = {"dragon": dragon.Coast, "imperium": imperium.Rome, "mercator": mercator.Ostia}


@pytest.fixture(params=[CampaignFactory, ImperiumFactory, MercatorFactory], ids=list(STAGES))
def campaign(db, request):
    return request.param()


@fixed_clock_and_tokens()
def test_a_secret_port_is_in_no_chart_list_route_or_count(campaign, merchant, ship):
    if campaign.system == "mercator":
        crewed(ship)
    stage, gm = STAGES[campaign.system](campaign, merchant, ship), gm_of(campaign)
    home, far = merchant.home.name, campaign.ports.last().name
    way = {"way-origin": home, "way-kinds": ["sea", "road"]}
    usual = stage.owner.requests
    stage.owner.requests = lambda: [
        *usual(),
        ("get", url("chart", merchant), way | {"way-destination": far}),
        ("get", url("chart", merchant), way | {"way-destination": "Holm"}),
        ("post", url("give_orders", stage.spare), answers(stage.spare, stops=[far], preview="")),
        ("post", url("give_orders", stage.spare), answers(stage.spare, stops=[far], via="Holm")),
    ]

    def seen(then=lambda: None):
        with rolled_back():
            then()
            advance(campaign, days=1)
            return stage.owner.look()

    def hide():
        holm = new_port(campaign, "Holm", is_secret=True)
        for end in home, far:
            join(campaign, end, "Holm", 1)
        join(campaign, home, "Holm", 1, "road")
        today = fresh(campaign).day
        close_port(campaign, gm, holm, today + 5, today + 6)
        if campaign.system == "imperium":
            change(campaign, Holm={"legions": 3})
        return holm

    without, hidden, revealed = seen(), seen(hide), seen(lambda: set_secret(hide(), gm, False))
    for one, other in zip(without, hidden, strict=True):
        assert one == other
    assert b"Holm" in revealed[-4][-1] + b"".join(page[-1] for page in revealed[:-4])


@pytest.mark.parametrize("routes", [None, "from,to,days\n1,2,20\n1,5,1\n5,2,1\n2,3,1\n"])
def test_a_secret_row_changes_nothing_public_in_an_import(campaign, as_gm, routes):
    public = "id,name,lat,lon,secret\n1,Home,0,0,\n2,Far,0,9,\n3,Holm,1,9,\n"

    def known(places, routes):
        with rolled_back():
            files = {"places": places} | ({"routes": routes} if routes else {})
            resend(as_gm, preview(as_gm, campaign, **files))
            world = world_known_on(fresh(campaign), 0)
            ports = campaign.ports.known_on(0)
            return fresh(campaign).drawing_size, [
                (
                    p.name,
                    p.x,
                    p.y,
                    world.conditions.get(p.pk),
                    [*world.chart.days_from(p.pk).values()],
                )
                for p in ports
            ]

    secrets = "4,Thule,60,0,yes\n5,Holm,0,4,yes\n"
    assert known(public + secrets, routes) == known(
        public, routes and "from,to,days\n1,2,20\n2,3,1"
    )
