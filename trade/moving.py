"""The GM moves characters in place and in time. Whatever is then due is disclosed at once."""

from collections.abc import Mapping, Sequence

from django.core.exceptions import ValidationError
from django.db.models import F, Max, Q

from campaign.bulk import Batch
from campaign.deeds import locked, locked_for, record
from campaign.ids import random_id
from campaign.models import Act, Campaign, Character, Port, Stay, User
from campaign.whereabouts import WRECKED, Spot, spot_of, whereabouts_of
from ships.models import Ship
from trade.meeting import spot_aboard
from trade.models import Call, Orders, Stake, Venture
from trade.models.told import OPEN
from trade.resolver import Resolver
from trade.review import review_waiting_orders
from trade.stakes import repay
from trade.standing import conclude
from trade.worlds import system_of

Place = Port | Ship | None  # in a port, aboard a ship, or away


def move(
    party: Sequence[Character],
    by: User,
    place: Place,
    first_day: int | None = None,
    home_on: int | None = None,
    note: str = "",
) -> Act:
    """From `first_day`, or each one's own today. With `home_on`, they are home again that day."""
    campaign, batch = party[0].campaign, Batch(random_id())
    with locked(campaign):
        for character in campaign.characters.filter(pk__in=[each.pk for each in party]):
            day = character.today if first_day is None else first_day
            if home_on is not None and home_on <= day:
                raise ValidationError({"home_on": f"That is not after {campaign.date(day)}."})
            spot = _spot(character, place, day)
            # What was recorded or planned for the days that this stay covers gives way to it.
            covered = character.stays.filter(day__gte=day)
            (covered if home_on is None else covered.filter(day__lte=home_on)).delete()
            _stay(character, spot._replace(note=note), batch)
            if home_on is not None:
                _stay(character, Spot(home_on, character.home_id), batch)
        campaign.characters.filter(pk__in=[each.pk for each in party]).update(request="")
        if not isinstance(place, Ship) and first_day in (None, campaign.day):
            chosen = campaign.calls.filter(last_day__gte=campaign.day, status=Call.Status.CHOSEN)
            chosen.filter(orders__character__in=party).update(status=Call.Status.OPEN, choice=None)
        review_waiting_orders(campaign, by, Q(character__in=party), batch)
        where = f"{'aboard' if isinstance(place, Ship) else 'to'} {place}" if place else "away"
        text = f"Moved {_names(party)} {where}"
        text += "" if first_day is None else f" from {campaign.date(first_day)}"
        text += "" if home_on is None else f" until {campaign.date(home_on)}"
        return disclose_and_record(campaign, by, text, batch)


def drop_plan(character: Character, by: User, day: int) -> None:
    """Forget a move that is yet to come. The past is changed only by another move."""
    campaign = character.campaign
    with locked(campaign):
        if day > campaign.day and character.stays.filter(day=day).delete()[0]:
            record(campaign, by, f"Dropped {character}'s move of {campaign.date(day)}")


def rehome(character: Character, by: User, home: Port) -> None:
    """If he is at his old home he moves to the new, and so do his ships that lie idle there."""
    campaign, old, batch = character.campaign, character.home, Batch(random_id())
    with locked_for(character):
        if not character.stays.filter(day=0).exists():
            _stay(character, Spot(0, old.pk), batch)
        alone = campaign.characters.filter(pk=character.pk)
        spot = spot_of(character)
        if (spot.port, spot.aboard) == (old.pk, None):
            _stay(character, Spot(character.today, home.pk), batch)
        alone.update(home=home)
        idle = character.ships.filter(status=Ship.Status.IN_PORT, port=old)
        for ship in idle.exclude(commissions__orders__status__in=OPEN):
            batch.update(Ship, ship.pk, {"port_id": old.pk}, {"port_id": home.pk})
        disclose_and_record(campaign, by, f"Changed {character}'s home to {home}", batch)


def set_own_date(party: Sequence[Character], by: User, day: int | None) -> Act:
    """They stay on that day while the clock runs on. With None, they follow the clock again."""
    campaign = party[0].campaign
    with locked(campaign):
        characters = campaign.characters.filter(pk__in=[each.pk for each in party])
        if day is not None:
            drafts = Stake.objects.filter(
                character__in=characters, orders__status=Orders.Status.DRAFT
            )
            for stake in drafts.exclude(orders__character=F("character")):
                repay(stake, by, "the orders were still a draft when you fell behind the clock")
            places = whereabouts_of(characters, campaign.day)
            for character in characters:
                _check_can_lag(character, day, places[character.pk].on(campaign.day))
        before = {character.pk: character.today for character in characters}
        characters.update(own_day=day)
        date = "the campaign's date" if day is None else f"own date {campaign.date(day)}"
        return disclose_and_record(
            campaign, by, f"Put {_names(party)} on {date}", dates_before=before
        )


def disclose_and_record(
    campaign: Campaign,
    by: User,
    text: str,
    batch: Batch | None = None,
    dates_before: Mapping[int, int] | None = None,
) -> Act:
    resolver = Resolver(
        campaign,
        due_by=campaign.day,
        batch=batch,
        dates_before=dates_before,
    )
    resolver.play_to(campaign.day)
    return conclude(resolver, by, text)


def _names(party: Sequence[Character]) -> str:
    return ", ".join(character.name for character in party)


def _stay(character: Character, spot: Spot, batch: Batch) -> None:
    day, port, aboard, note = spot
    Stay.objects.create(
        character=character, day=day, port_id=port, aboard=aboard, note=note, act_id=batch.act_id
    )


def _spot(character: Character, place: Place, day: int) -> Spot:
    if not isinstance(place, Ship):
        return Spot(day, place.pk if place else None)
    if character.own_day is not None:
        raise ValidationError(
            f"Those aboard keep the ship's time. Put {character} on the campaign's date first."
        )
    if day != character.campaign.day:
        raise ValidationError({"first_day": "A ship can be boarded only today. Leave this blank."})
    return Spot(day, _true_port(place, character.campaign), place.pk)


def _true_port(ship: Ship, campaign: Campaign) -> int | None:
    ship.refresh_from_db()
    if ship.status == Ship.Status.IN_PORT:
        return ship.port_id
    commission = ship.commissions.get(is_latest=True)
    venture = Venture.objects.get(pk=commission.orders_id)
    if venture.held:
        raise ValidationError({"place": f"Decide first: {venture.held['title']}."})
    system = system_of(campaign)
    sighting = system.sight(system.state.validate_python(venture.state), campaign.day)
    spot = spot_aboard(ship.pk, sighting, venture.ending, campaign.day)
    if spot.note == WRECKED:
        raise ValidationError({"place": f"{ship} is lost, and nobody can board her."})
    return spot.port


def _check_can_lag(character: Character, day: int, spot: Spot) -> None:
    campaign = character.campaign
    if day > campaign.day:
        today = campaign.date(campaign.day)
        raise ValidationError({"day": f"An own date cannot be ahead of the campaign's, {today}."})
    if spot.aboard:
        raise ValidationError(f"{character} is aboard a ship, and keeps her time until landed.")
    told = character.entries, character.reports, character.orders
    last = max(rows.aggregate(last=Max("day", default=0))["last"] for rows in told)
    if day < last:
        raise ValidationError(
            {
                "day": f"{character} has had news, or money has moved, on {campaign.date(last)}. "
                "That cannot be taken back, so it is the earliest date possible."
            }
        )
