"""A Mercator player's business ashore. Only Told and public facts are read."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.access import Request, character_played_by, played_by
from campaign.refusals import flashing_refusals
from ships.models import Ship
from trade.forms.crew import CrewForm, PassageForm, SheetForm
from trade.mercator import harbour as deeds
from trade.mercator.crews import hire_crew
from trade.rules.mercator.crew import BEST_SKILL, check_manned, check_ranks, usual_crew
from trade.rules.mercator.hazards import sinking_chance, strike_chance
from trade.rules.mercator.orders import vessel_of
from trade.rules.mercator.sheets import read_sheet
from trade.underway import hull_of
from trade.views.writing import is_giving, only_under
from trade.worlds import rules_refusing, terms_of, world_known_on


def crew(request: Request, ship_id: int) -> HttpResponse:
    ship = played_by(request.user, Ship, ship_id, "type", via="owner")
    owner, traits = ship.owner, ship.type.traits
    only_under(owner.campaign, "mercator")
    present, terms = vessel_of(hull_of(ship)).crew, terms_of(owner.campaign)
    shown = present if present.hands else usual_crew(traits)
    form = CrewForm(ship, shown, terms, request.POST or None)
    if form.is_valid():
        shown = form.crew
        if is_giving(request):
            with form.showing_refusals():
                hire_crew(ship, shown)
                messages.success(request, f"{ship} has {shown.count()} hands.")
                return redirect(owner)
    fault = ""
    try:
        with rules_refusing():
            check_ranks(terms, shown)
            check_manned(shown, ship.name, traits)
    except ValidationError as refusal:
        fault = refusal.messages[0]
    context = {
        "campaign": owner.campaign,
        "character": owner,
        "ship": ship,
        "form": form,
        "crew": shown,
        "fault": fault,
        "terms": terms,
        "wages": shown.monthly(terms),
        "rations": shown.count() * terms.ration,
        "cost": shown.cost_after(terms, present),
        "sheets": [(hands, read_sheet(hands.sheet)) for hands in shown.hands if hands.sheet],
        "skills": shown.skill("captain") + shown.skill("helmsman"),
        "risks": [
            (
                skills,
                float(strike_chance(terms, skills)),
                float(sinking_chance(terms, skills, traits["strength"])) * 100,
            )
            for skills in range(2 * BEST_SKILL + 1)
        ],
    }
    return render(request, f"trade/mercator/crew{'_update' if request.htmx else ''}.html", context)


def harbour(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    campaign, written = character.campaign, character.details.get("sheet", "")
    only_under(campaign, "mercator")
    sheet = SheetForm(request.POST if "sheet" in request.POST else None, initial={"sheet": written})
    world = world_known_on(campaign, character.today)
    passage = PassageForm(world, request.POST if "to" in request.POST else None)
    if sheet.is_valid():
        deeds.write_sheet(character, sheet.cleaned_data["sheet"])
        return redirect("harbour", character.pk)
    if passage.is_valid():
        with passage.showing_refusals():
            deeds.book_passage(character, **passage.cleaned_data)
            messages.success(request, "The passage is paid for, and the GM is asked to move you.")
            return redirect(character)
    context = {
        "campaign": campaign,
        "character": character,
        "sheet": read_sheet(written) if written else None,
        "sheet_form": sheet,
        "passage_form": passage,
        "guild_fee": world.terms.guild_fee,
        "ports": sorted(
            (name, facts["class"], facts["province"], world.terms.market(facts["province"]))
            for port, name in world.chart.names.items()
            for facts in [world.conditions[port]]
        ),
        "prices": sorted(world.terms.base_prices.items()),
    }
    return render(request, "trade/mercator/harbour.html", context)


@require_POST
def join_guild(request: Request, character_id: int) -> HttpResponse:
    character = character_played_by(request.user, character_id)
    only_under(character.campaign, "mercator")
    with flashing_refusals(request):
        deeds.join_guild(character)
    return redirect("harbour", character.pk)


@require_POST
def ask_to_board(request: Request, ship_id: int) -> HttpResponse:
    ship = played_by(request.user, Ship, ship_id, via="owner")
    only_under(ship.owner.campaign, "mercator")
    with flashing_refusals(request):
        deeds.ask_gm(ship.owner, f"asks to be put aboard {ship}")
    return redirect(ship.owner)
