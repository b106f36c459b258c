"""Who belongs to a campaign, and as what."""

from django.core.exceptions import ValidationError

from campaign.deeds import locked, record
from campaign.mail.outbox import recall
from campaign.models import Member, User


def set_gm(member: Member, by: User, is_gm: bool) -> None:
    with locked(member.campaign, outside_the_game=True):
        if not is_gm:
            _step_down(member)
        Member.objects.filter(pk=member.pk).update(is_gm=is_gm)
        record(member.campaign, by, f"{member.user} is {'now' if is_gm else 'no longer'} a GM")


def remove_member(member: Member, by: User) -> None:
    """His characters stay, and the GM acts for them. The link that let him in is revoked."""
    campaign = member.campaign
    with locked(campaign, outside_the_game=True):
        _step_down(member)
        recall(campaign.letters.filter(to=member.user.email))
        campaign.characters.filter(player=member.user).update(player=None)
        campaign.invitations.filter(role="player", email="", character=None).update(is_open=False)
        member.delete()
        record(campaign, by, f"Removed {member.user} from the campaign")


def set_mail(member: Member, wanted: bool) -> None:
    with locked(member.campaign, outside_the_game=True):
        Member.objects.filter(pk=member.pk).update(wants_mail=wanted)
        if not wanted:
            recall(member.campaign.letters.filter(member=member))


def _step_down(member: Member) -> None:
    """A GM has seen every invitation, so those that give more than a new character are closed."""
    gms = member.campaign.members.filter(is_gm=True)
    if not gms.filter(pk=member.pk).exists():
        return
    if gms.count() == 1:
        raise ValidationError("A campaign needs a GM. Make someone else one first.")
    member.campaign.invitations.exclude(role="player", character=None).update(is_open=False)
