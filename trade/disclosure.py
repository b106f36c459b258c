"""The one place where Truth is written into Told."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from textwrap import shorten
from typing import Any

from msgspec import Raw

from campaign.bulk import Batch
from campaign.ids import random_id
from campaign.ledger import book
from campaign.models import Campaign, Character, PurseEntry, Report, Stay
from campaign.models.characters import characters_in
from campaign.reports import tell
from campaign.whereabouts import Spot, whereabouts_in
from ships.upkeep import Upkeep
from trade.meeting import meeting_day, spot_aboard
from trade.models import Call, Stake
from trade.register import enter_in_register
from trade.rules.contract import Entry, Prompt, Step
from trade.rules.money import split
from trade.underway import Claim, Underway
from trade.worlds import system_of

# Plain strings, because looking up a member of an enum is slow enough to show in a large tick.
LOSS, RETURN = Report.Kind.LOSS.value, Report.Kind.RETURN.value
PROCEEDS = PurseEntry.Kind.PROCEEDS.value


class Disclosure:
    """Tells each character what he sees from on board, and each result when he meets it."""

    def __init__(
        self,
        campaign: Campaign,
        batch: Batch,
        standing: list[Underway],
        dates_before: Mapping[int, int],
    ) -> None:
        """`dates_before` are the dates of characters whom this act has moved in time."""
        self.campaign, self.batch = campaign, batch
        self.sight = system_of(campaign).sight
        self.characters = characters_in(campaign)
        old_news = [
            (claim.character, venture.ending["news_day"])
            for venture in standing
            if venture.ending
            for claim in venture.claims
        ]
        self.whereabouts = whereabouts_in(self.characters, campaign.day, old_news)
        dates = {pk: character.today for pk, character in self.characters.items()}
        stopped = [stop["day"] for each in standing if (stop := each.ending or each.held)]
        since = min(stopped, default=campaign.day)
        self.upkeep = Upkeep(campaign, batch, dates | dict(dates_before), since)
        self.delivered = 0

        self.boarders: dict[int, set[int]] = defaultdict(set)  # by ship
        for character, whereabouts in self.whereabouts.items():
            if ship := whereabouts.on(campaign.day).aboard:
                self.boarders[ship].add(character)
        self.owed: dict[int, list[tuple[Underway, Claim]]] = defaultdict(list)  # by character
        self.meetings: dict[int, list[tuple[int, Underway, Claim]]] = defaultdict(list)  # by day

    def owe(self, venture: Underway, today: int) -> None:
        """A venture has ended; its stakes are to be told as each owner meets the news."""
        for claim in venture.claims:
            self.owed[claim.character].append((venture, claim))
            self._arrange(venture, claim, today)

    def deliver(self, today: int) -> None:
        meetings = self.meetings.pop(today, [])
        for day, venture, claim in sorted(meetings, key=lambda each: (each[0], each[1].id)):
            # He may have sailed on, aboard another ship, since the meeting was arranged.
            if claim.settled_on is None and self._meeting(venture, claim) == day:
                self._settle(venture, claim, day)
        for owner in self.upkeep.owners_due(today):
            character = self.characters[owner]
            self.upkeep.charge(character, today if character.own_day is None else character.own_day)

    def still_owed(self) -> list[Character]:
        return [
            self.characters[character]
            for character, owed in self.owed.items()
            if any(claim.settled_on is None for _, claim in owed)
        ]

    def witness(self, venture: Underway, step: Step[Any], today: int) -> None:
        """D13: those aboard go where the ship goes, and learn each event on its day."""
        for ship in venture.register:
            for character in sorted(self.boarders.get(ship, ())):
                if self.whereabouts[character].on(today).aboard == ship:
                    spot = spot_aboard(ship, self.sight(step.state, today), step.ending, today)
                    self._carry(character, spot)
                    self._show(character, venture, step, spot)
                    if step.prompt and character == venture.owner:
                        self._ask(venture, step.prompt)

    def is_aboard(self, character: int, venture: Underway, day: int) -> bool:
        return self.whereabouts[character].on(day).aboard in venture.register

    def has_passengers(self, venture: Underway) -> bool:
        return not self.boarders.keys().isdisjoint(venture.register)

    def is_watched(self, venture: Underway, day: int) -> bool:
        """Whether anyone is aboard, to know at once what befalls it."""
        return any(
            self.is_aboard(character, venture, day)
            for ship in venture.register
            for character in self.boarders.get(ship, ())
        )

    def tell_now(self, venture: Underway, character: int) -> None:
        for claim in venture.claims:
            if claim.character == character:
                self._settle(venture, claim, self.characters[character].today)

    def tell_so_far(self, venture: Underway) -> None:
        """The GM tells her owner all, as far as his own date."""
        owner, ending = self.characters[venture.owner], venture.ending
        if ending and ending["day"] <= owner.today:
            claim = next(each for each in venture.claims if each.character == owner.pk)
            self._settle(venture, claim, owner.today, was_there=True)
        else:
            log = [entry for entry in venture.entries() if entry["day"] <= owner.today]
            headline = f"{venture.title}: her log so far"
            tell(self.batch, owner, owner.today, Report.Kind.LOG, headline, log=log)

    def _meeting(self, venture: Underway, claim: Claim) -> int | None:
        assert venture.ending is not None
        day = meeting_day(self.campaign, venture.ending, self.whereabouts[claim.character])
        own_day = self.characters[claim.character].own_day
        return None if day is None or (own_day is not None and own_day < day) else day

    def _arrange(self, venture: Underway, claim: Claim, today: int) -> None:
        if claim.settled_on is None and (day := self._meeting(venture, claim)) is not None:
            self.meetings[max(day, today)].append((day, venture, claim))

    def _carry(self, character: int, spot: Spot) -> None:
        whereabouts = self.whereabouts[character]
        if whereabouts.on(spot.day)[1:] == spot[1:]:
            return
        whereabouts.add(spot)
        self.batch.insert(
            Stay,
            character_id=character,
            day=spot.day,
            port_id=spot.port,
            aboard=spot.aboard,
            note=spot.note,
            act_id=self.batch.act_id,
        )
        for venture, claim in self.owed[character]:
            self._arrange(venture, claim, spot.day)

    def _ask(self, venture: Underway, prompt: Prompt) -> None:
        self.batch.insert(
            Call,
            id=random_id(),
            campaign_id=self.campaign.pk,
            orders_id=venture.id,
            port_id=prompt.port,
            last_day=prompt.last_day,
            shown=prompt.shown,
            status=Call.Status.OPEN,
            act_id=self.batch.act_id,
        )

    def _show(self, character: int, venture: Underway, step: Step[Any], spot: Spot) -> None:
        today = spot.day
        claim = next((claim for claim in venture.claims if claim.character == character), None)
        # If his own ship sank and others came home, what they brought waits for him in port.
        if step.ending and claim and step.ending["port"] == spot.port:
            self._settle(venture, claim, today, was_there=True)
        elif step.entries:
            news = shorten(step.entries[0]["text"], 70, placeholder="…")
            headline = step.ending["headline"] if step.ending else f"{venture.title}: {news}"
            witness = self.characters[character]
            tell(self.batch, witness, today, Report.Kind.LOG, headline, log=step.entries)
            self.delivered += 1

    def _settle(self, venture: Underway, claim: Claim, day: int, was_there: bool = False) -> None:
        """The report, the money and the register all come at one moment."""
        batch, ending, character = self.batch, venture.ending, self.characters[claim.character]
        assert ending is not None
        self.upkeep.charge(character, day)
        shares = split(venture.chest, [each.amount for each in venture.claims])
        share = shares[venture.claims.index(claim)]
        accounts = [("Laid out", -claim.amount)]
        if claim.character == venture.owner:
            accounts += enter_in_register(batch, self.upkeep, character, venture, day)
        if ending["port"] or share:
            accounts.append(("Paid into your purse" if share >= 0 else "Debt settled", share))

        is_full = ending["tells_log"] or was_there
        log: Sequence[Entry | Raw] = venture.log if is_full else _bare_word(venture, claim, day)
        if len(shares) > 1:
            lines = [
                f"{self.characters[each.character]} put in {each.amount:,}, and has {its:,}"
                for each, its in zip(venture.claims, shares, strict=True)
            ]
            log = [*log, Entry(day=day, text="The partners' shares:", money=[], lines=lines)]
        tell(
            batch,
            character,
            day,
            RETURN if ending["port"] else LOSS,
            ending["headline"],
            log=log,
            accounts=accounts,
            proceeds=share,
            subject=venture.id,
        )
        book(batch, character, day, PROCEEDS, share, ending["headline"], venture.id)
        batch.update(Stake, claim.id, {"settled_on": None}, {"settled_on": day})
        self.delivered += 1
        claim.settled_on = day
        if all(each.settled_on is not None for each in venture.claims):
            venture.due = None


def _bare_word(venture: Underway, claim: Claim, day: int) -> list[Entry]:
    """D11: it adds nothing to what he knew, but that she is lost."""
    word = "Word has come of the loss, with all that was aboard. Nothing more is known."
    did = "sent out" if claim.character == venture.owner else "took a stake in"
    return [
        Entry(day=venture.entries()[0]["day"], text=f"You {did} {venture.title}.", money=[]),
        Entry(day=day, text=word, money=[]),
    ]
