"""Plays ventures forward through the rules, in memory and in the order of days."""

from collections import defaultdict
from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from django.db.models import QuerySet

from campaign.bulk import Batch
from campaign.ids import random_id
from campaign.models import Campaign
from trade.disclosure import Disclosure
from trade.models import Cargo, Venture
from trade.rules.contract import Ruling, Step
from trade.underway import Underway, put_to_sea, read_ventures, read_waiting
from trade.worlds import frozen_worlds, system_of


class Resolver:
    """The working of one act. The campaign must be locked, and the batch written afterwards."""

    def __init__(
        self,
        campaign: Campaign,
        which: QuerySet[Venture],
        *,
        sail: bool = False,
        batch: Batch | None = None,
        dates_before: Mapping[int, int] | None = None,
    ) -> None:
        """Takes up the ventures in `which`, and with `sail`, the orders that are waiting."""
        self.campaign, self.system = campaign, system_of(campaign)
        self.batch = batch or Batch(random_id())
        self.day = campaign.day
        self.agenda: dict[int, list[Underway]] = defaultdict(list)

        standing = read_ventures(campaign, which)
        sailing = read_waiting(campaign) if sail else []
        self.ventures = standing + [venture for venture, _ in sailing]
        self.worlds = frozen_worlds(campaign, {venture.edition for venture in self.ventures})
        self.disclosure = Disclosure(campaign, self.batch, standing, dates_before or {})

        for venture in standing:
            self._await(venture)
        for venture, plan in sailing:
            put_to_sea(self.batch, venture)
            self._take(venture, self.system.begin(self.worlds[venture.edition], plan, venture.dice))

    def play_to(self, last_day: int) -> None:
        """Play every day up to and including this one."""
        for self.day in range(self.day, last_day + 1):  # noqa: B020
            for venture in sorted(self.agenda.pop(self.day, ()), key=attrgetter("id")):
                world = self.worlds[venture.edition]
                self._take(
                    venture, self.system.advance(world, venture.state, self.day, venture.dice)
                )
            self.disclosure.deliver(self.day)

    def overrule(self, venture_id: int, ruling: Ruling) -> None:
        venture = next(each for each in self.ventures if each.id == venture_id)
        assert venture.due is not None
        self.agenda[venture.due].remove(venture)
        world = self.worlds[venture.edition]
        step = self.system.overrule(
            world, venture.state, ruling, self.day, venture.due, venture.dice
        )
        self._take(venture, step)

    def finish(self) -> Batch:
        for venture in self.ventures:
            venture.write(self.batch, self.campaign.pk)
        return self.batch

    def _take(self, venture: Underway, step: Step[Any]) -> None:
        venture.state, venture.due, venture.ending = step.state, step.due, step.ending
        venture.stepped = True
        venture.log += step.entries
        for entry in step.entries:
            for _, amount in entry["money"]:
                venture.chest += amount
        for ship, cost, fate, price in step.lots:
            self.batch.insert(
                Cargo,
                venture_id=venture.id,
                ship_id=ship,
                day=self.day,
                cost=cost,
                fate=fate,
                price=price,
                act_id=self.batch.act_id,
            )
        self.disclosure.witness(venture, step, self.day)
        self._await(venture)

    def _await(self, venture: Underway) -> None:
        if venture.ending:
            self.disclosure.owe(venture, self.day)
        else:
            assert venture.due is not None
            assert venture.due > self.day, "a step must take time"
            self.agenda[venture.due].append(venture)
