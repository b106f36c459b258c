"""A person's own pages: his campaigns, his account, and for the host, everyone's."""

from allauth.decorators import rate_limit
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.forms import model_to_dict
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign.access import Request, campaigns_run_by, looked_at
from campaign.forms.accounts import AccountForm, EmailForm
from campaign.members import set_mail
from campaign.models import Character, Member, User
from campaign.models.accounts import IS_FORMER
from campaign.prepared import prepared
from campaign.readdressing import readdress
from campaign.signin import SignInTokens


@prepared
def _characters(player: User) -> QuerySet[Character]:
    return Character.objects.filter(player=player).select_related("campaign__calendar")


def home(request: Request) -> HttpResponse:
    context = {
        "campaigns": campaigns_run_by(request.user),
        "characters": [looked_at(each, request.user) for each in _characters(request.user)],
    }
    return render(request, "campaign/home.html", context)


@prepared
def _memberships(user: User) -> QuerySet[Member]:
    return Member.objects.filter(user=user).select_related("campaign").order_by("campaign__name")


def account(request: Request) -> HttpResponse:
    form = AccountForm(
        request.POST or None, initial=model_to_dict(request.user, ["name", "time_zone"])
    )
    if form.is_valid():
        User.objects.filter(pk=request.user.pk).update(**form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("account")
    memberships = _memberships(request.user)
    return render(request, "campaign/account.html", {"form": form, "memberships": memberships})


@rate_limit(action="manage_email")  # type: ignore[untyped-decorator]
def change_email(request: Request) -> HttpResponse:
    """In place of allauth's, which drops an address that has not been verified."""
    form = EmailForm(request.user, request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            readdress(request.user, form.cleaned_data["email"])
            messages.success(request, "Your address is changed. Sign in with it from now on.")
            return redirect("account")
    return render(request, "campaign/change_email.html", {"form": form})


@require_POST
def choose_mail(request: Request, member_id: int) -> HttpResponse:
    member = get_object_or_404(request.user.memberships, pk=member_id)
    wanted = request.POST.get("mail") == "on"
    set_mail(member, wanted)
    messages.success(request, f"Mail from {member.campaign} is {'on' if wanted else 'off'}.")
    return redirect("account")


def host(request: Request) -> HttpResponse:
    _host_only(request)
    return render(
        request,
        "campaign/host.html",
        {"accounts": User.objects.exclude(IS_FORMER).order_by("name")},
    )


@require_POST
def allow_founding(request: Request, user_id: int) -> HttpResponse:
    _host_only(request)
    User.objects.filter(pk=user_id).update(may_found=request.POST.get("allow") == "yes")
    return redirect("host")


@require_POST
def choose_host(request: Request, user_id: int) -> HttpResponse:
    """Nobody unmakes himself, so a server always has one."""
    _host_only(request)
    others = User.objects.exclude(pk=request.user.pk).exclude(IS_FORMER)
    others.filter(pk=user_id).update(is_host=request.POST.get("host") == "yes")
    return redirect("host")


def _host_only(request: Request) -> None:
    if not request.user.is_host:
        raise Http404


@login_not_required
def sign_in(request: Request, user_id: int, token: str) -> HttpResponse:
    """Only a POST uses the link up, so a program that previews links cannot."""
    user = User.objects.filter(pk=user_id).first()
    if user is None or not SignInTokens().check_token(user, token):
        return render(request, "campaign/link_spent.html", status=404)
    if request.method != "POST":
        return render(request, "campaign/sign_in.html", {"account": user})
    login(request, user, backend="allauth.account.auth_backends.AuthenticationBackend")
    return redirect("home")
