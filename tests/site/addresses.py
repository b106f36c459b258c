"""Every address in the URLconf, filled in from a campaign, so that a new page is tested at once."""

from django.urls import URLResolver, get_resolver, reverse

from campaign.backdrops import change_backdrop
from campaign.invitations import invite
from campaign.readers.files import File
from campaign.readers.maps import sort_tables
from campaign.readers.pictures import Encoded
from campaign.tokens import make_token
from tests.factories import CharacterFactory, ShipFactory
from tests.imperium.play import ALL_SAFE, change, venture
from tests.mercator.play import crewed, one_of_everything, set_voyage
from tests.play import HOME_ON_DAY_21, advance, gm_of, sail
from trade.closures import close_port
from trade.importing import keep_upload
from trade.models import ShipOffer
from trade.partners import propose


def _parameters(patterns, space=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _parameters(each.url_patterns, each.namespace and f"{each.namespace}:")
        else:
            yield f"{space or ''}{each.name}", list(each.pattern.regex.groupindex)


PARAMETERS = dict(_parameters(get_resolver().url_patterns))


def lived_in(merchant):
    """Give the campaign one of everything. The result fills any address's parameters."""
    campaign, gm = merchant.campaign, gm_of(merchant.campaign)
    ship = ShipFactory(owner=merchant, name="Old Faithful")
    if campaign.system == "dragon":
        orders = sail(ship, dice=HOME_ON_DAY_21)
        tick = advance(campaign, weeks=3)
    elif campaign.system == "mercator":
        orders, tick = one_of_everything(merchant, ship)
    else:
        orders = venture(merchant, [ship], dice=ALL_SAFE)
        change(campaign, Sicilia={"legions": 2})
        change(campaign, day=400, Syria={"state": "war"})
        tick = advance(campaign, days=30)
    close_port(campaign, gm, campaign.ports.last(), 30, 40)
    spare = ShipFactory(owner=merchant, name="Shared")
    shared = {
        "dragon": lambda: sail(spare),
        "imperium": lambda: venture(merchant, [spare]),
        "mercator": lambda: set_voyage(crewed(spare)),
    }
    partner = CharacterFactory(campaign=campaign, name="Partner", player=merchant.player)
    propose(shared[campaign.system](), gm, partner, 10)
    campaign.orders.filter(offers__character=partner).update(status="draft")  # so that it stays
    offer = partner.stake_offers.get()
    change_backdrop(campaign, gm, Encoded(b"pixels", (360, 530)))
    member = merchant.player.memberships.get()
    make_token(member, "A bot", merchant)
    for_sale = ShipFactory(owner=merchant, name="For Sale")
    rows = {
        "token_id": member.tokens.get(),
        "sale_id": ShipOffer.objects.create(ship=for_sale, character=partner, price=1, day=0),
        "port_id": campaign.ports.all()[1],
        "other_id": campaign.ports.all()[2],
        "type_id": ship.type,
        "upload_id": keep_upload(campaign, sort_tables(File("a.csv", b"name\nTarn\nOum"), None)),
        "act_id": tick,
        "campaign_id": campaign,
        "character_id": merchant,
        "closure_id": campaign.closures.get(),
        "condition_id": campaign.conditions.filter(day=400).first(),
        "call_id": campaign.calls.first(),
        "encounter_id": campaign.encounters.first(),
        "offer_id": offer,
        "invitation_id": invite(campaign, gm),
        "letter_id": campaign.letters.first(),
        "member_id": member,
        "orders_id": orders,
        "report_id": merchant.reports.first(),
        "ship_id": ship,
        "user_id": merchant.player,
        "venture_id": orders,
    }
    return {name: row.pk if row else 0 for name, row in rows.items()} | {
        "number": 1,
        "format": "csv",
        "token": "x",
        "key": "x",
        "uidb36": "1",
    }


def address(name, values):
    return reverse(name, kwargs={parameter: values[parameter] for parameter in PARAMETERS[name]})
