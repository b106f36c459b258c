"""What is public about an area (I6, I11) and about Rome's corn (I10)."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import Field

from campaign.calendars.reckoning import Reckoning
from trade.rules.imperium.terms import Posture, Terms
from trade.rules.tables import Name, Strict

MOST_CITIES, MOST_LEGIONS, MOST_WARSHIPS, MOST_RATING = 50, 50, 1000, 20

Rating = Annotated[Decimal, Field(gt=0, le=MOST_RATING, decimal_places=2)]

STANDINGS = {"roman": "Roman", "allied": "allied", "other": "independent"}


class Area(Strict):
    distance: Rating
    trade_modifier: Rating
    # "roman" covers colonies, and cities that Rome controls.
    cities: dict[Name, Literal["roman", "allied", "other"]] = {}
    posture: Posture = "friendly"
    legions: int = Field(0, ge=0, le=MOST_LEGIONS)
    patrol_ships: int = Field(0, ge=0, le=MOST_WARSHIPS)
    state: Literal["peace", "war", "rebellion"] = "peace"
    war_on_route: bool = False

    @property
    def by_standing(self) -> dict[str, list[str]]:
        return {
            key: sorted(city for city, its in self.cities.items() if its == key)
            for key in STANDINGS
        }

    @property
    def sway(self) -> str:
        """I6: its row in the table of control."""
        roman, allied, other = map(len, self.by_standing.values())
        if roman and not allied + other:
            return "all Roman"
        if allied and not roman + other:
            return "all allied"
        return "mostly friends" if roman + allied > other else "others"

    def control(self, terms: Terms) -> Fraction:
        return Fraction(terms.control[self.sway].factor)

    @property
    def trouble(self) -> str:
        return {"peace": "", "war": "at war with Rome", "rebellion": "in rebellion"}[self.state]


def is_area(facts: Mapping[str, Any]) -> bool:
    return "distance" in facts


def corn_key(reckoning: Reckoning, day: int, known: Iterable[str] = ()) -> str:
    """Where, in the "corn" of Rome's facts, a rebellion in this day's month has its factor.

    A key is a day, and so one that is `known` from another calendar still finds its month.
    """
    month = reckoning.month_of(day).days
    return str(min((first for first in map(int, known) if first in month), default=month.start))


def corn_factor(rome: Mapping[str, Any], reckoning: Reckoning, day: int) -> Fraction:
    """I10: for bulk goods that leave on this day."""
    last_month = reckoning.month_of(day).days.start - 1
    corn = rome.get("corn", {})
    return Fraction(corn.get(corn_key(reckoning, last_month, corn)) or 1)


def news_of(
    was: Mapping[str, Any], now: Mapping[str, Any], reckoning: Reckoning, terms: Terms
) -> Iterator[str]:
    """The gazette's sentences for a change."""
    if is_area(now):
        yield from _area_news(Area.model_validate(was), Area.model_validate(now), terms)
        return
    before, after = was.get("corn", {}), now.get("corn", {})
    for key, factor in after.items():
        if factor != before.get(key):
            month = reckoning.month_of(reckoning.month_of(int(key)).days.stop).name
            yield f"A corn rebellion. Profit on bulk goods that leave in {month} is × {factor}."
    if before.keys() - after.keys():
        yield "The talk of a corn rebellion has come to nothing."


def _area_news(was: Area, now: Area, terms: Terms) -> Iterator[str]:
    if now.state != was.state:
        yield (
            f"It is {now.trouble}, and takes no trade." if now.trouble else "Peace; trade is open."
        )
    if now.war_on_route != was.war_on_route:
        yield "The route passes a war." if now.war_on_route else "The route is clear of war."
    for city, standing in sorted(now.cities.items()):
        if was.cities.get(city) != standing:
            yield f"{city} is now {STANDINGS[standing]}."
    yield from (f"{city} is no more." for city in sorted(was.cities.keys() - now.cities.keys()))
    if now.sway != was.sway:
        yield f"The control modifier is {float(now.control(terms)):g}."
    for field, label in _FIGURES.items():
        if getattr(now, field) != getattr(was, field):
            yield f"{label}: {getattr(now, field)}, from {getattr(was, field)}."


_FIGURES = {
    "posture": "Posture",
    "legions": "Legions",
    "patrol_ships": "Warships on patrol",
    "distance": "Distance rating",
    "trade_modifier": "Trade modifier",
}
