"""Plays ventures forward through the rules, in memory."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any

from msgspec import Raw

from campaign.bulk import Batch
from campaign.encoding import to_json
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
        self.last_day = self.day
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
            self._await(venture)
        for venture, plan in sailing:
            put_to_sea(self.batch, venture)
            world = self.worlds[venture.edition]
            self._take(venture, self.system.begin(world, plan, venture.dice), self.day)
            self._await(venture)

    def play_to(self, last_day: int) -> None:
        """Play every day up to and including this one."""
        self.last_day = last_day
        for self.day in range(self.day, last_day + 1):  # noqa: B020
            for venture in sorted(self.agenda.pop(self.day, ()), key=attrgetter("id")):
                self._await(venture)
            self.disclosure.deliver(self.day)

    def overrule(self, venture_id: int, ruling: Ruling) -> None:
        venture = next(each for each in self.ventures if each.id == venture_id)
        assert venture.due is not None
        self.agenda[venture.due].remove(venture)
        world, state = self.worlds[venture.edition], self.state_of(venture)
        step = self.system.overrule(world, state, ruling, self.day, venture.due, venture.dice)
        self._take(venture, step, self.day)
        self._await(venture)

    def finish(self) -> Batch:
        for venture in self.ventures:
            venture.write(self.batch, self.campaign.pk)
        return self.batch

    def state_of(self, venture: Underway) -> Any:
        if isinstance(venture.state, Raw):
            return self.system.state.validate_json(bytes(venture.state))
        return venture.state

    def _await(self, venture: Underway) -> None:
        """Play her for as long as she can be, and then leave her to wait.

        With nobody aboard, nothing that she does is known before her end, so she runs on ahead.
        """
        world, advance = self.worlds[venture.edition], self.system.advance
        until = self.day if self.disclosure.has_passengers(venture) else self.last_day
        while not venture.ending:
            assert venture.due is not None
            if venture.held:
                if not self._resume(venture, venture.held):
                    break
            elif venture.due > until:
                self.agenda[venture.due].append(venture)
                break
            else:
                step = advance(world, self.state_of(venture), venture.due, venture.dice)
                self._take(venture, step, venture.due)
        else:
            self.disclosure.owe(venture, self.day)
        venture.pack()

    def _take(self, venture: Underway, step: Step[Any], day: int) -> None:
        if self.is_late and step.ending:  # nobody is told, or repaid, before it was entered
            today, ending = self.campaign.day, step.ending.copy()
            ending["day"], ending["news_day"] = today, max(ending["news_day"], today)
            step = step._replace(due=ending["news_day"], ending=ending)
        venture.state, entries, venture.due, lots, venture.ending, venture.held, prompt = step
        venture.stepped = True
        for entry in entries:
            venture.log.append(Raw(to_json(entry)))
            for _, amount in entry["money"]:
                venture.chest += amount
        for ship, cost, fate, price in lots:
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
        if self.disclosure.boarders:
            self.disclosure.witness(venture, step, day)
        if prompt and not self.disclosure.is_aboard(venture.owner, venture, day):
            self._choose(venture, prompt.unattended, day)

    def _choose(self, venture: Underway, choice: Mapping[str, Any], day: int) -> None:
        assert self.system.choose is not None
        world, state = self.worlds[venture.edition], self.state_of(venture)
        self._take(venture, self.system.choose(world, state, choice, day, venture.dice), day)

    def _resume(self, venture: Underway, hold: Hold) -> bool:
        """Once the GM has decided, she goes on from the day on which she was stopped."""
        resume, world = self.system.resume, self.worlds[venture.edition]
        assert resume is not None
        state, day = self.state_of(venture), hold["day"]
        is_decided, ruling = self.holds.decision(
            venture.id,
            hold | {"deadline": day} if self.disclosure.is_watched(venture, day) else hold,
            foresee=lambda: resume(world, state, None, day, venture.dice.spare()).entries,
        )
        if is_decided:
            self._take(venture, resume(world, state, ruling, day, venture.dice), day)
        return is_decided
