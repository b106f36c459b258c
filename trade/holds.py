"""Ventures that wait on the GM's decision, as one act finds them."""

from collections.abc import Callable, Sequence
from functools import cached_property

from django.core.exceptions import ValidationError

from campaign.bulk import Batch, Row
from campaign.ids import random_id
from campaign.models import Campaign
from trade.models import Encounter
from trade.rules.contract import Entry, Hold, Ruling


class UndecidedError(ValidationError):
    """The clock would pass a day on which someone could hear from a ship that is held."""

    def __init__(self, encounters: list[Row]) -> None:
        titles = "; ".join(each["hold"]["title"] for each in encounters[:5])
        super().__init__(
            f"The clock has not moved, because you must first decide: {titles}. "
            "Otherwise someone could hear of it before you had.",
            code="undecided",
        )
        self.encounters = encounters


class Holds:
    def __init__(self, campaign: Campaign, batch: Batch, house_rule: bool) -> None:
        self.campaign, self.batch, self.house_rule = campaign, batch, house_rule
        self.undecided: list[Row] = []

    @cached_property
    def _known(self) -> dict[tuple[int, str], Encounter]:
        live = self.campaign.encounters.filter(is_played=False)
        return {(each.orders_id, each.key): each for each in live}

    def decision(
        self, venture: int, hold: Hold, foresee: Callable[[], Sequence[Entry]]
    ) -> tuple[bool, Ruling | None]:
        """Whether it is decided, and how; no ruling means the house rule, which `foresee` shows."""
        known = self._known.get((venture, hold["key"]))
        # He may have decided it in advance, for a voyage whose orders have changed since.
        is_same = known and (known.hold["day"], known.hold["text"]) == (hold["day"], hold["text"])
        stands = known if is_same else None
        ruling = stands.ruling if stands else None
        is_decided = self.house_rule or bool(stands and stands.is_decided)
        house = stands.house if stands else foresee()
        now = {
            "is_decided": is_decided,
            "is_played": is_decided,
            "hold": hold,
            "house": house,
            "ruling": ruling,
        }
        row = {"campaign_id": self.campaign.pk, "orders_id": venture, "key": hold["key"]} | now
        if known is None:
            self.batch.insert(Encounter, id=random_id(), act_id=self.batch.act_id, **row)
        elif now != (was := {name: getattr(known, name) for name in now}):
            self.batch.update(Encounter, known.pk, was, now)
        if not is_decided:
            self.undecided.append(row)
        return is_decided, Ruling(**ruling) if ruling else None

    def check(self, day: int) -> None:
        if overdue := [each for each in self.undecided if each["hold"]["deadline"] <= day]:
            raise UndecidedError(overdue)
