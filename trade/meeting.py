"""When the result of a venture reaches someone who has a stake in it."""

from collections.abc import Mapping

from campaign.models import Campaign, Character
from campaign.whereabouts import WRECKED, Spot, Whereabouts
from trade.rules.contract import Ending, Sighting


def meeting_day(campaign: Campaign, ending: Ending, whereabouts: Whereabouts) -> int | None:
    """The first day on which he and the news are in one place, by the stays recorded so far.

    What came home waits in its port. Word of a loss finds him in any port.
    """
    if campaign.meeting == Campaign.Meeting.ANYWHERE:
        return ending["news_day"]
    for day, spot in whereabouts.from_day(ending["news_day"]):
        if spot.port is not None and ending["port"] in (None, spot.port):
            return day
    return None


def why_untold(
    character: Character, ending: Ending, whereabouts: Whereabouts, ports: Mapping[int, str]
) -> str:
    campaign = character.campaign
    if ending["news_day"] > campaign.day:
        return f"Word is on its way, and arrives on {campaign.date(ending['news_day'])}."
    meeting = meeting_day(campaign, ending, whereabouts)
    if meeting is not None and meeting <= campaign.day:
        return (
            f"{character}'s own date is {campaign.date(character.today)}; "
            f"the news is due on {campaign.date(meeting)}."
        )
    spot = whereabouts.on(campaign.day)
    place = f"in {ports[spot.port]}" if spot.port else "at sea" if spot.aboard else "away"
    waits = (
        f"What came home waits at {ports[ending['port']]}"
        if ending["port"]
        else "Word waits in any port"
    )
    until = "" if meeting is None else f" until {campaign.date(meeting)}"
    return f"{waits}, and {character} is {place}{until}."


def spot_aboard(ship: int, sighting: Sighting, ending: Ending | None, day: int) -> Spot:
    """Where a venture puts those aboard one of its ships. Its end lands them, or wrecks them."""
    if ending is None:
        return Spot(day, None if sighting.bound_for else sighting.port, ship)
    if any(fate["ship"] == ship and fate["afloat"] for fate in ending["fates"]):
        return Spot(day, ending["port"])
    return Spot(day, None, note=WRECKED)
