from django.urls import include, path, register_converter

from campaign.converters import IdConverter
from campaign.site.health import health, not_found, server_error
from campaign.site.stored.views import download_campaign, load_campaign
from campaign.views.accounts import change_email

register_converter(IdConverter, "id")

handler404, handler500 = not_found, server_error

urlpatterns = [
    path("health", health, name="health"),
    path("new/from-campaign/", load_campaign, name="load_campaign"),
    path("gm/<id:campaign_id>/download/", download_campaign, name="download_campaign"),
    path("accounts/email/", change_email, name="change_email"),
    path("accounts/", include("allauth.urls")),
    path("", include("campaign.urls")),
    path("", include("ships.urls")),
    path("", include("trade.urls")),
    path("api/", include("trade.api.urls")),
]
