"""One letter for each player, with all that one act has told his characters."""

from collections import defaultdict
from datetime import timedelta
from textwrap import shorten

from django.conf import settings

from campaign import bulk
from campaign.ids import id_for
from campaign.mail.outbox import envelope
from campaign.models import Campaign, Character, Letter, Report, Schedule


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
    schedule = (
        Schedule.objects.filter(campaign=campaign, is_paused=False).first() if is_tick else None
    )
    if not (worth_it or schedule):
        return
    played = defaultdict(list)
    for character in campaign.characters.exclude(player=None):
        played[character.player_id].append(character)
    sealed = envelope(campaign, timedelta(seconds=settings.MAIL_GRACE))
    for member in campaign.members.filter(wants_mail=True).select_related("user").order_by("pk"):
        his = [each for each in played[member.user_id] if schedule or each.pk in worth_it]
        if his:
            names = shorten(", ".join(each.name for each in his), 150, placeholder="…")
            lines = [*map(_standing, his), schedule.deadline_for(member.user)] if schedule else []
            batch.insert(
                Letter,
                id=id_for(f"digest/{batch.act_id}/{member.pk}"),
                to=member.user.email,
                member_id=member.pk,
                act_id=batch.act_id,
                report_ids=[pk for each in played[member.user_id] for pk in told[each.pk]],
                subject=f"{campaign.name}: news for {names}",
                text="\n".join(lines),
                **sealed,
            )
    batch.write()


def _standing(character: Character) -> str:
    campaign = character.campaign
    date, purse = campaign.date(character.today), campaign.coins(character.purse)
    return f"For {character} it is {date}, and the purse holds {purse}."
