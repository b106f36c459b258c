"""Downloading a campaign, and loading one."""

from tempfile import TemporaryFile

from django import forms
from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify

from campaign.access import Request, campaign_run_by
from campaign.forms.base import OnceForm
from campaign.invitations import MOST_AN_HOUR
from campaign.site.stored import copies
from campaign.site.stored.schema import StoredError

MOVED = (
    "The players' invitations are below, to pass on if this server sends no mail. "
    "Pause or delete the campaign on the old server."
)
UNINVITED = (
    "{} could not be invited, since an account makes at most {} invitations an hour. "
    "The History tab lists their characters and addresses."
)


class LoadingForm(OnceForm):
    file = forms.FileField(label="The campaign's file")
    purpose = forms.ChoiceField(
        choices=[
            ("practice", "A practice copy, which sends no mail"),
            ("moved", "The campaign itself, moved here: invite each player back by email"),
        ],
        initial="practice",
        widget=forms.RadioSelect,
        label="Load it as",
    )


def download_campaign(request: Request, campaign_id: int) -> FileResponse:
    campaign = campaign_run_by(request.user, campaign_id)
    file = TemporaryFile()  # noqa: SIM115  # the response closes it
    copies.save(campaign, file)
    file.seek(0)
    name = f"{slugify(campaign.name) or 'campaign'}.argosy-campaign"
    return FileResponse(file, as_attachment=True, filename=name)


def load_campaign(request: Request) -> HttpResponse:
    if not request.user.may_found:
        raise Http404
    form = LoadingForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        given = form.cleaned_data
        try:
            with form.showing_refusals():
                as_practice = given["purpose"] == "practice"
                campaign, uninvited = copies.load(
                    given["file"], request.user, as_practice=as_practice, once=form.once
                )
                messages.success(request, "It is loaded. Any schedule of turns is paused.")
                if as_practice:
                    return redirect(campaign)
                messages.info(request, MOVED)
                if uninvited:
                    messages.error(request, UNINVITED.format(len(uninvited), MOST_AN_HOUR))
                return redirect("people", campaign.pk)
        except StoredError as error:
            form.add_error("file", str(error))
    return render(request, "campaign/load_campaign.html", {"form": form})
