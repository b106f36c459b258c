"""One letter for each player, with all that one act has told his characters."""

from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet

from campaign import bulk
from campaign.filters import cut_to
from campaign.ids import id_for
from campaign.mail.outbox import envelope
from campaign.models import Campaign, Character, Letter, Member, Report
from campaign.models.characters import characters_in
from campaign.models.schedules import schedule_of
from campaign.prepared import prepared


@prepared
def _readers(campaign: Campaign) -> QuerySet[Member, tuple[Any, ...]]:
    members = Member.objects.filter(campaign=campaign, wants_mail=True).order_by("pk")
    return members.values_list("pk", "user", "user__email", "user__time_zone")


def post_digests(campaign: Campaign, batch: bulk.Batch, is_tick: bool) -> None:
    """A note alone is not worth a letter. Under a schedule, a tick writes to everyone.

    The subject is the same whether the news is good or bad. Letters wait out a grace period, in
    which an undo can recall them.
    """
    told, worth_it = defaultdict(list), set()
    for report in batch.written[Report]:
        told[report["character_id"]].append(report["id"])
        if report["kind"] != "note":
            worth_it.add(report["character_id"])
    schedule = schedule_of(campaign) if is_tick else None
    schedule = None if schedule and schedule.is_paused else schedule
    if not (worth_it or schedule):
        return
    played = defaultdict(list)
    for character in characters_in(campaign).values():
        played[character.player_id].append(character)
    sealed = envelope(campaign, timedelta(seconds=settings.MAIL_GRACE))
    for member, user, email, zone in _readers(campaign):
        his = [each for each in played[user] if schedule or each.pk in worth_it]
        if his:
            names = ", ".join(each.name for each in his)
            lines = [*map(_standing, his), schedule.deadline_in(zone)] if schedule else []
            batch.insert(
                Letter,
                id=id_for(f"digest/{batch.act_id}/{member}"),
                to=email,
                member_id=member,
                act_id=batch.act_id,
                report_ids=[pk for each in played[user] for pk in told[each.pk]],
                subject=f"{campaign.name}: news for {cut_to(names, 150)}",
                text="\n".join(lines),
                **sealed,
            )
    batch.write()


def _standing(character: Character) -> str:
    campaign = character.campaign
    date, purse = campaign.date(character.today), campaign.coins(character.purse)
    return f"For {character} it is {date}, and the purse holds {purse}."
