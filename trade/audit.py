"""Checks on orders, ventures and what has been told of them."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import F, Sum
from pydantic import ValidationError

from campaign.models import Campaign, PurseEntry, Report
from campaign.models.characters import characters_in
from campaign.whereabouts import whereabouts_of
from ships.models import Ship
from trade.meeting import meeting_day
from trade.models import Commission, LogPage, Orders, Stake
from trade.rules.money import split
from trade.worlds import system_of

Sums = Counter[tuple[int, int]]  # by orders and character


def _booked(campaign: Campaign, kind: str) -> Sums:
    entries = PurseEntry.objects.filter(character__campaign=campaign, kind=kind)
    sums = entries.values_list("subject", "character").annotate(Sum("amount"))
    return Counter({(subject, character): amount for subject, character, amount in sums})


def stakes_came_from_purses(campaign: Campaign) -> Iterator[str]:
    paid = _booked(campaign, PurseEntry.Kind.STAKE)
    for stake in Stake.objects.filter(orders__campaign=campaign).select_related("orders"):
        given = -paid.pop((stake.orders_id, stake.character_id), 0)
        if given != stake.amount:
            yield f"A stake of {stake.amount:,} in {stake.orders} took {given:,} from a purse"
        if stake.amount and stake.orders.status == Orders.Status.CANCELLED:
            yield f"{stake.orders.status.title()} orders for {stake.orders} hold {stake.amount:,}"
    if stray := sum(map(bool, paid.values())):
        yield f"{stray} stakes were paid for, and do not exist"
    funded = campaign.orders.filter(status__in=[Orders.Status.WAITING, Orders.Status.SAILED])
    for orders in funded.annotate(staked=Sum("stakes__amount")).exclude(staked=F("outlay")):
        yield f"The stakes in {orders} make {orders.staked}, not {orders.outlay}"


def chests_add_up(campaign: Campaign) -> Iterator[str]:
    logged: Counter[int] = Counter()
    pages = LogPage.objects.filter(venture__campaign=campaign)
    for venture, entries in pages.values_list("venture", "entries").iterator():
        logged[venture] += sum(amount for entry in entries for _, amount in entry["money"])
    for pk, title, chest in campaign.ventures.values_list("pk", "orders__title", "chest"):
        if chest != logged[pk]:
            yield f"The chest of {title} holds {chest:,}, but its log makes {logged[pk]:,}"


def results_were_paid_once(campaign: Campaign) -> Iterator[str]:
    paid = _booked(campaign, PurseEntry.Kind.PROCEEDS)
    reports = Report.objects.filter(character__campaign=campaign, subject__isnull=False)
    told = Counter(reports.values_list("subject", "character", "proceeds"))
    ventures = campaign.ventures.select_related("orders").prefetch_related("orders__stakes")
    for venture in ventures.defer("state").iterator(2000):
        stakes = list(venture.orders.stakes.all())
        shares = split(venture.chest, [stake.amount for stake in stakes]) if stakes else []
        for stake, share in zip(stakes, shares, strict=True):
            is_settled, key = stake.settled_on is not None, (venture.pk, stake.character_id)
            if (got := paid.pop(key, 0)) != share * is_settled:
                yield f"{venture.orders} paid out {got:,}, and owed {share * is_settled:,}"
            if (times := told.pop((*key, share), 0)) != is_settled:
                yield f"The result of {venture.orders} was rightly reported {times} times"
            if stake.settled_on is not None and (
                not venture.ending or stake.settled_on < venture.ending["day"]
            ):
                yield f"A stake in {venture.orders} was settled before the venture ended"
        if (venture.due is None) != all(stake.settled_on is not None for stake in stakes):
            yield f"{venture.orders} is {'closed' if venture.due is None else 'open'} wrongly"
    if paid or told:
        yield f"{len(paid)} payments and {len(told)} reports match no venture's result"


def nothing_due_is_waiting(campaign: Campaign) -> Iterator[str]:
    whereabouts, characters = (
        whereabouts_of(campaign.characters.all(), 0),
        characters_in(campaign),
    )
    ripe = campaign.ventures.filter(due__lte=campaign.day).select_related("orders")
    for venture in ripe.prefetch_related("orders__stakes"):
        if not venture.ending:
            yield f"{venture.orders} was due on day {venture.due}, and has not been played"
            continue
        for stake in venture.orders.stakes.all():
            character = characters[stake.character_id]
            day = meeting_day(campaign, venture.ending, whereabouts[character.pk])
            if stake.settled_on is None and day is not None and day <= character.today:
                yield f"{character} met {venture.orders} on day {day}, and was not told"


def registers_follow_orders(campaign: Campaign) -> Iterator[str]:
    sailed = campaign.orders.filter(status=Orders.Status.SAILED)
    for orders in sailed.filter(venture=None):
        yield f"{orders} has sailed, but has no venture"
    for venture in campaign.ventures.exclude(orders__status=Orders.Status.SAILED):
        yield f"{venture.orders} has a venture, but has not sailed"
    untold = Stake.objects.filter(
        orders__in=sailed, character=F("orders__character"), settled_on=None
    ).values("orders")
    out = set(Commission.objects.filter(orders__in=untold).values_list("ship", flat=True))
    for ship in Ship.objects.filter(owner__campaign=campaign):
        if (ship.status == Ship.Status.AT_SEA) != (ship.pk in out):
            yield f"The register has {ship} {ship.get_status_display().lower()}, against her orders"


def states_can_be_read(campaign: Campaign) -> Iterator[str]:
    system = system_of(campaign)
    stored = [("The campaign's terms", system.terms.model_validate, campaign.terms)]
    for title, state in campaign.ventures.exclude(due=None).values_list("orders__title", "state"):
        stored.append((f"The state of {title}", system.state.validate_python, state))
    for title, body in campaign.orders.filter(venture=None).values_list("title", "body"):
        stored.append((f"The orders of {title}", system.orders.model_validate, body))
    for what, read, value in stored:
        try:
            read(value)
        except ValidationError as error:
            yield f"{what} cannot be read: {error.errors()[0]['msg']}"


CHECKS = [
    stakes_came_from_purses,
    chests_add_up,
    results_were_paid_once,
    nothing_due_is_waiting,
    registers_follow_orders,
    states_can_be_read,
]
