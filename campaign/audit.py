"""Checks on purses, dates and letters. Each yields a sentence for every fault that it finds."""

from collections.abc import Iterator

from django.db.models import Max, Sum

from campaign.models import Campaign, PurseEntry, Report
from campaign.models.characters import characters_in


def purses_add_up(campaign: Campaign) -> Iterator[str]:
    characters = characters_in(campaign)
    sums = dict.fromkeys(characters, 0)
    entries = PurseEntry.objects.filter(character__campaign=campaign).order_by("id")
    astray = set()
    for character, amount, balance in entries.values_list("character", "amount", "balance"):
        sums[character] += amount
        if balance != sums[character] and character not in astray:
            astray.add(character)
            yield f"{characters[character]}'s ledger shows {balance:,} after {sums[character]:,}"
    for pk, owner in characters.items():
        if owner.purse != sums[pk]:
            yield f"{owner}'s purse holds {owner.purse:,}, but its entries make {sums[pk]:,}"


def nobody_is_told_the_future(campaign: Campaign) -> Iterator[str]:
    for character in campaign.characters.filter(own_day__gt=campaign.day):
        yield f"{character}'s own date is ahead of the clock"
    for told in "entries", "reports":
        for character in campaign.characters.annotate(latest=Max(f"{told}__day")):
            if character.latest is not None and character.latest > character.today:
                yield f"{character} has {told} dated after his own date"


def the_clock_follows_the_ticks(campaign: Campaign) -> Iterator[str]:
    day = 0
    ticks = campaign.acts.exclude(to_day=None).order_by("day")
    for start, end in ticks.values_list("day", "to_day"):
        if start != day:
            yield f"A tick begins on day {start}, but the one before ended on day {day}"
        day = end or 0
    if day != campaign.day:
        yield f"The clock says day {campaign.day}, but the last tick ended on day {day}"


def players_are_members(campaign: Campaign) -> Iterator[str]:
    strangers = campaign.characters.exclude(player=None).exclude(
        player__in=campaign.members.values("user")
    )
    for character in strangers:
        yield f"{character} is played by someone who is not in the campaign"
    if not campaign.members.filter(is_gm=True).exists():
        yield "The campaign has no GM"


def letters_carry_results(campaign: Campaign) -> Iterator[str]:
    reports = set(Report.objects.filter(character__campaign=campaign).values_list("pk", flat=True))
    for to, carried in campaign.letters.values_list("to", "report_ids"):
        if not reports.issuperset(carried):
            yield f"A letter to {to} carries a report that is no result of this campaign's"


def payments_cancel_out(campaign: Campaign) -> Iterator[str]:
    paid = PurseEntry.objects.filter(character__campaign=campaign, kind=PurseEntry.Kind.PAYMENT)
    if left := paid.aggregate(left=Sum("amount", default=0))["left"]:
        yield f"Payments between characters leave {left:,} over"


CHECKS = [
    purses_add_up,
    nobody_is_told_the_future,
    the_clock_follows_the_ticks,
    players_are_members,
    letters_carry_results,
    payments_cancel_out,
]
