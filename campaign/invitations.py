"""Inviting people, and letting them in."""

from datetime import timedelta

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from campaign.characters import add_character
from campaign.deeds import locked, record
from campaign.mail.outbox import post_words, recall
from campaign.models import Campaign, Character, Invitation, Member, Port, User
from campaign.prepared import prepared

MOST_AN_HOUR = 100


@prepared
def open_invitations(campaign: Campaign) -> QuerySet[Invitation]:
    standing = Invitation.objects.filter(campaign=campaign, is_open=True)
    return standing.select_related("character").order_by("-at")


def invite(
    campaign: Campaign,
    by: User,
    role: str = Invitation.Role.PLAYER,
    email: str = "",
    character: Character | None = None,
    has_moved: bool = False,
) -> Invitation:
    """Asking again for an invitation that is still open gives the same one."""
    with locked(campaign, outside_the_game=True):
        terms = {"role": role, "email": email.lower(), "character": character}
        if standing := campaign.invitations.filter(is_open=True, **terms).first():
            return standing
        _count_against(by)
        invitation = Invitation.objects.create(campaign=campaign, by=by, **terms)
        if email:
            link = settings.PUBLIC_URL + invitation.get_absolute_url()
            context = {"invitation": invitation, "link": link, "has_moved": has_moved}
            text = render_to_string("mail/invitation.txt", context)
            post_words(invitation.email, f"An invitation to {campaign}", text, campaign)
        record(
            campaign,
            by,
            f"Invited {email or 'whoever has a link'}, as {invitation.get_role_display()}",
        )
        return invitation


def _count_against(user: User) -> None:
    """In the cache, since invitations are deleted with their campaign."""
    key, now = f"invitations/{user.pk}", timezone.now()
    lately = [at for at in cache.get(key, []) if at > now - timedelta(hours=1)]
    if len(lately) >= MOST_AN_HOUR:
        raise ValidationError(f"You can make {MOST_AN_HOUR} invitations an hour. Try later.")
    cache.set(key, [*lately, now], 60 * 60)


def invite_all(campaign: Campaign, by: User, addresses: list[str]) -> int:
    """All of them or none, but for those who are members already. Gives how many."""
    with locked(campaign, outside_the_game=True):
        members = set(campaign.members.values_list("user__email", flat=True))
        return len([invite(campaign, by, email=each) for each in addresses if each not in members])


def revoke(invitation: Invitation, by: User) -> None:
    campaign = invitation.campaign
    assert campaign is not None
    with locked(campaign, outside_the_game=True):
        if Invitation.objects.filter(pk=invitation.pk, is_open=True).update(is_open=False):
            recall(campaign.letters.filter(text__contains=invitation.token))
            record(campaign, by, f"Revoked an invitation: {invitation.email or 'a link'}")


def first_invitation() -> Invitation | None:
    """The invitation that makes the server's host, for as long as there is none."""
    if User.objects.filter(is_host=True).exists():
        return None
    return Invitation.objects.get_or_create(role=Invitation.Role.HOST, is_open=True)[0]


@transaction.atomic
def accept(
    invitation: Invitation,
    user: User,
    name: str = "",
    home: Port | None = None,
    social_class: str = "",
) -> str:
    """Let the user in, and give the address of his first page. `name` is his new character's."""
    campaign = invitation.campaign
    if campaign is None:
        _use(invitation)
        User.objects.filter(pk=user.pk).update(is_host=True, may_found=True)
        return "/"
    with locked(campaign, outside_the_game=True):
        if invitation.is_for_the_table and (his := character_of(user, campaign)):
            return his.get_absolute_url()
        _use(invitation)
        member, _ = Member.objects.get_or_create(campaign=campaign, user=user)
        if invitation.role == Invitation.Role.GM:
            Member.objects.filter(pk=member.pk).update(is_gm=True)
            return campaign.get_absolute_url()
        if character := invitation.character:
            if not Character.objects.filter(pk=character.pk, player=None).update(player=user):
                raise ValidationError(f"Someone else now plays {character}. Ask your GM.")
            return character.get_absolute_url()
        assert home is not None
        return add_character(
            campaign, name, home, user, social_class=social_class
        ).get_absolute_url()


def character_of(user: User, campaign: Campaign) -> Character | None:
    """The table's link gives a player one character, and so one starting purse."""
    return campaign.characters.filter(player=user).first()


def _use(invitation: Invitation) -> None:
    still_open = Invitation.objects.filter(pk=invitation.pk, is_open=True)
    if not still_open.update(is_open=invitation.is_for_the_table):
        raise ValidationError("This invitation has been used or revoked. Ask for a new one.")
