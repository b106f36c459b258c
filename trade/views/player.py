"""A character's home page, and the rules that he plays by. Only Told is read."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render

from campaign import reports
from campaign.access import Request, character_played_by
from campaign.closures import closures_known_on
from campaign.models import Character, Report
from campaign.models.map import FOR_GOOD, port_names
from campaign.models.schedules import schedule_of
from campaign.prepared import prepared
from campaign.whereabouts import spot_of
from ships.models import ship_types_of
from trade.places import describe_spot, names_of_ships
from trade.rulebook import sections_of
from trade.views.deals import ships_offered_to
from trade.views.desks import DESKS
from trade.views.partners import stakes_of
from trade.worlds import terms_of

MOST_NEWS = 10
RECENT = 5


@prepared
def _reports(character: Character, *, seen: bool, most: int) -> QuerySet[Report]:
    return Report.objects.filter(character=character, seen=seen).defer("log")[:most]


def character(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    campaign, news = character.campaign, _reports(character, seen=False, most=MOST_NEWS)
    recent = _reports(character, seen=True, most=RECENT)
    reports.mark_seen(
        character, request.user, [each for each in news if each.kind == Report.Kind.NOTE]
    )
    spot = spot_of(character)
    ports = port_names(campaign, FOR_GOOD)  # he knows where he is, even if it is secret
    context = {
        "campaign": campaign,
        "character": character,
        "place": describe_spot(spot, ports, names_of_ships([spot])),
        "news": news,
        "recent": recent,
        "schedule": schedule_of(campaign),
        "ship_offers": ships_offered_to(character),
        **stakes_of(character),
        **DESKS[campaign.system].holdings(character),
        "closures": closures_known_on(campaign, character.today),
    }
    return render(request, "trade/character.html", context)


def rules(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    campaign = character.campaign
    context = {
        "campaign": campaign,
        "character": character,
        "terms": terms_of(campaign),
        "types": [each for each in ship_types_of(campaign) if each.is_for_sale],
        "sections": [
            (title, clauses, any(each.is_changed for each in clauses))
            for title, clauses in sections_of(campaign)
        ],
    }
    return render(request, f"trade/{campaign.system}/rules.html", context)
