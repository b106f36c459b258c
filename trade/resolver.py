"""Plays ventures forward through the rules, in memory and in the order of days."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any

from campaign.bulk import Batch
from campaign.ids import random_id
from campaign.models import Campaign
from trade.disclosure import Disclosure
from trade.holds import Holds
from trade.models import Cargo, Orders
from trade.rules.contract import Hold, Ruling, Step
from trade.underway import Underway, put_to_sea, read_choices, read_sailing, read_ventures
from trade.worlds import frozen_worlds, system_of


class Resolver:
    """The working of one act. The campaign must be locked, and the batch written afterwards."""

    def __init__(
        self,
        campaign: Campaign,
        *,
        due_by: int | None = None,
        named: Sequence[int] = (),
        sail: bool = False,
        late: Orders | None = None,
        house_rule: bool = False,
        batch: Batch | None = None,
        dates_before: Mapping[int, int] | None = None,
    ) -> None:
        """Takes up ventures that are due or named, and with `sail`, orders and choices that wait.

        With `house_rule`, nothing is held for the GM. `late` orders sail on their own, past, day.
        """
        self.campaign, self.system = campaign, system_of(campaign)
        self.batch = batch or Batch(random_id())
        self.day, self.is_late = late.day if late else campaign.day, late is not None
        self.agenda: dict[int, list[Underway]] = defaultdict(list)

        choices = read_choices(campaign, self.batch) if sail and self.system.choose else {}
        standing = read_ventures(campaign, due_by, [*named, *choices])
        sailing = read_sailing(campaign, late, self.day, self.batch.act_id) if sail or late else []
        self.ventures = standing + [venture for venture, _ in sailing]
        self.worlds = frozen_worlds(campaign, {venture.edition for venture in self.ventures})
        self.disclosure = Disclosure(campaign, self.batch, standing, dates_before or {})
        self.holds = Holds(campaign, self.batch, house_rule)

        for venture in standing:
            if venture.id in choices and not venture.ending:
                self._choose(venture, choices[venture.id], self.day)
            else:
                self._await(venture)
        for venture, plan in sailing:
            put_to_sea(self.batch, venture)
            self._take(
                venture,
                self.system.begin(self.worlds[venture.edition], plan, venture.dice),
                self.day,
            )

    def play_to(self, last_day: int) -> None:
        """Play every day up to and including this one."""
        for self.day in range(self.day, last_day + 1):  # noqa: B020
            for venture in sorted(self.agenda.pop(self.day, ()), key=attrgetter("id")):
                self._advance(venture, self.day)
            self.disclosure.deliver(self.day)

    def overrule(self, venture_id: int, ruling: Ruling) -> None:
        venture = next(each for each in self.ventures if each.id == venture_id)
        assert venture.due is not None
        self.agenda[venture.due].remove(venture)
        world = self.worlds[venture.edition]
        step = self.system.overrule(
            world, venture.state, ruling, self.day, venture.due, venture.dice
        )
        self._take(venture, step, self.day)

    def finish(self) -> Batch:
        for venture in self.ventures:
            venture.write(self.batch, self.campaign.pk)
        return self.batch

    def _advance(self, venture: Underway, day: int) -> None:
        world = self.worlds[venture.edition]
        self._take(venture, self.system.advance(world, venture.state, day, venture.dice), day)

    def _take(self, venture: Underway, step: Step[Any], day: int) -> None:
        if self.is_late and step.ending:  # nobody is told, or repaid, before it was entered
            today, ending = self.campaign.day, step.ending.copy()
            ending["day"], ending["news_day"] = today, max(ending["news_day"], today)
            step = step._replace(due=ending["news_day"], ending=ending)
        venture.state, venture.due, venture.ending = step.state, step.due, step.ending
        venture.held, venture.stepped = step.hold, True
        venture.log += step.entries
        for entry in step.entries:
            for _, amount in entry["money"]:
                venture.chest += amount
        for ship, cost, fate, price in step.lots:
            self.batch.insert(
                Cargo,
                venture_id=venture.id,
                ship_id=ship,
                day=day,
                cost=cost,
                fate=fate,
                price=price,
                act_id=self.batch.act_id,
            )
        self.disclosure.witness(venture, step, day)
        if step.prompt and not self.disclosure.is_aboard(venture.owner, venture, day):
            self._choose(venture, step.prompt.unattended, day)
        else:
            self._await(venture)

    def _choose(self, venture: Underway, choice: Mapping[str, Any], day: int) -> None:
        assert self.system.choose is not None
        world = self.worlds[venture.edition]
        self._take(
            venture, self.system.choose(world, venture.state, choice, day, venture.dice), day
        )

    def _await(self, venture: Underway) -> None:
        if venture.ending:
            self.disclosure.owe(venture, self.day)
        elif venture.held:
            self._hold(venture, venture.held)
        elif venture.due is not None and venture.due > self.day:
            self.agenda[venture.due].append(venture)
        else:  # she acts again today, or is catching up after being held
            self._advance(venture, venture.due or 0)

    def _hold(self, venture: Underway, hold: Hold) -> None:
        """Once the GM has decided, she goes on from the day on which she was stopped."""
        resume, world = self.system.resume, self.worlds[venture.edition]
        assert resume is not None
        state, day = venture.state, hold["day"]
        is_decided, ruling = self.holds.decision(
            venture.id,
            hold | {"deadline": day} if self.disclosure.is_watched(venture, day) else hold,
            foresee=lambda: resume(world, state, None, day, venture.dice.spare()).entries,
        )
        if is_decided:
            self._take(venture, resume(world, state, ruling, day, venture.dice), day)
