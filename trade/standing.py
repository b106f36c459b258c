"""Standing orders: a voyage is given again each time that its owner learns of its return."""

from collections import defaultdict
from hashlib import blake2b
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from campaign.bulk import Batch
from campaign.deeds import locked_for, record
from campaign.ids import BITS
from campaign.ledger import book
from campaign.models import Act, Campaign, Character, PurseEntry, Report, User
from campaign.models.characters import characters_in
from campaign.prepared import Rows, prepared
from campaign.reports import tell
from ships.models import Ship
from trade.models import Commission, Orders, OrdersVersion, Stake
from trade.models.told import REPEATED
from trade.orders import Appraisal, Proposal, appraise, check_orders_are_taken
from trade.resolver import Resolver
from trade.rules.contract import World
from trade.stakes import unsettled_stakes
from trade.worlds import system_of, world_known_on

MOST_REPEATS = 100


def set_standing(orders: Orders, by: User, repeats: int, keep: int) -> None:
    """It can be changed until he learns how the voyage ended. No Truth is read."""
    owner, campaign = orders.character, orders.character.campaign
    with locked_for(owner):
        orders.refresh_from_db(fields=["status", "body", "repeats", "keep"])
        check_orders_are_taken(campaign, by)
        if not is_pending(orders):
            raise ValidationError("That voyage is over. Give new orders.")
        if repeats and orders.body.get("aboard"):
            raise ValidationError("A voyage that you decide port by port cannot repeat itself.")
        if (repeats, keep) != (orders.repeats, orders.keep):
            Orders.objects.filter(pk=orders.pk).update(repeats=repeats, keep=keep)
            note = f"To be repeated {repeats} times, keeping {campaign.coins(keep)}."
            orders.versions.create(
                campaign=campaign,
                by=by,
                quote=orders.versions.latest("id").quote,
                day=owner.today,
                note=note if repeats else "Not to be repeated.",
                **{name: getattr(orders, name) for name in ("status", "body", "summary")},
            )


def is_pending(orders: Orders) -> bool:
    """Whether their owner has yet to learn how they end."""
    return any(stake.orders_id == orders.pk for stake in unsettled_stakes(orders.character))


def conclude(resolver: Resolver, by: User | None, text: str, **more: Any) -> Act:
    """Write what was played, give the standing orders that it has made due, and record the act."""
    batch = resolver.finish()
    batch.write()
    _repeat_due(resolver.campaign, batch)
    return record(resolver.campaign, by, text, batch, **more)


@prepared
def _due(campaign: Campaign, day: int) -> QuerySet[Orders]:
    """Those of an owner who lags wait until he keeps the clock's time."""
    return Orders.objects.filter(
        Q(character__own_day=None) | Q(character__own_day=day),
        campaign=campaign,
        repeats__gt=0,
        stakes__character=F("character"),
        stakes__settled_on__isnull=False,
    ).order_by("day", "id")


@prepared
def _commissions(orders: list[int]) -> QuerySet[Commission]:
    return Commission.objects.filter(orders__in=orders).select_related("ship__type")


@prepared
def _lost(owners: list[int], orders: list[int]) -> Rows:
    lost = Report.objects.filter(character__in=owners, subject__in=orders, kind=Report.Kind.LOSS)
    return lost.values_list("subject", "character", "day")


def _repeat_due(campaign: Campaign, batch: Batch) -> None:
    if not (due := _due(campaign, campaign.day)):
        return
    owners, world = characters_in(campaign), world_known_on(campaign, campaign.day)
    commissions, ids = defaultdict(list), [each.pk for each in due]
    for each in _commissions(ids):
        commissions[each.orders_id].append(each)
    lost_on = {(pk, owner): day for pk, owner, day in _lost(list(owners), ids)}
    for orders in due:
        owner = owners[orders.character_id]
        batch.update(Orders, orders.pk, {"repeats": orders.repeats}, {"repeats": 0})
        try:
            if (orders.pk, owner.pk) in lost_on:
                raise ValidationError("The last voyage ended in a loss, and nothing came home.")
            _repeat(batch, world, owner, orders, commissions[orders.pk])
        except ValidationError as refusal:
            day = lost_on.get((orders.pk, owner.pk), campaign.day)
            log = [{"day": day, "text": refusal.messages[0], "money": []}]
            tell(
                batch,
                owner,
                day,
                Report.Kind.HELD,
                f"{orders}: standing orders have ended",
                log=log,
            )


def _repeat(
    batch: Batch, world: World[Any], owner: Character, last: Orders, commissions: list[Commission]
) -> None:
    campaign, system = owner.campaign, system_of(owner.campaign)
    for each in commissions:
        if not each.is_latest or each.ship.status != Ship.Status.IN_PORT:
            raise ValidationError(f"{each.ship} is lost, sold or under other orders.")
    proposal = Proposal(
        owner, [each.ship for each in commissions], system.orders.model_validate(last.body)
    )
    if system.again:
        proposal = proposal._replace(body=system.again(proposal.plan))
    outlay, title, *_ = appraisal = appraise(proposal, world)
    if owner.purse - outlay < last.keep:
        raise ValidationError(
            f"They cost {campaign.coins(outlay)}, and the purse has {campaign.coins(owner.purse)}"
            + (f", of which {last.keep:,} is to be kept." if last.keep else ".")
        )
    # The id keys the dice, so it must be the same after an undo.
    pk = int.from_bytes(blake2b(str(last.pk).encode(), digest_size=8).digest()) % (1 << BITS)
    give_in_bulk(batch, pk, proposal, appraisal, last.repeats - 1, last.keep)
    for each in commissions:
        batch.update(Commission, each.pk, {"is_latest": True}, {"is_latest": False})
    left = f"{last.repeats - 1} more to come" if last.repeats > 1 else "for the last time"
    tell(batch, owner, campaign.day, Report.Kind.NOTE, f"{title} is ordered out again, {left}")


def give_in_bulk(
    batch: Batch, pk: int, proposal: Proposal, appraisal: Appraisal, repeats: int, keep: int
) -> None:
    """New orders, which their owner alone pays for, as rows of a tick."""
    owner, (outlay, title, summary, quote) = proposal.owner, appraisal
    given = {
        "campaign_id": owner.campaign_id,
        "status": Orders.Status.WAITING,
        "day": owner.today,
        "summary": summary,
        "body": proposal.body,
        "note": REPEATED,
    }
    batch.insert(
        Orders,
        id=pk,
        character_id=owner.pk,
        home_id=proposal.plan.home,
        title=title,
        version=1,
        outlay=outlay,
        earliest=quote.earliest,
        latest=quote.latest,
        repeats=repeats,
        keep=keep,
        act_id=batch.act_id,
        **given,
    )
    batch.insert(OrdersVersion, orders_id=pk, quote=quote, by_id=None, at=timezone.now(), **given)
    batch.insert(Stake, orders_id=pk, character_id=owner.pk, amount=outlay, settled_on=None)
    for ship in proposal.ships:
        batch.insert(Commission, orders_id=pk, ship_id=ship.pk, is_latest=True)
    book(batch, owner, owner.today, PurseEntry.Kind.STAKE, -outlay, f"Standing orders: {title}", pk)
