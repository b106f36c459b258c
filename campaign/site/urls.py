from django.urls import include, path, register_converter

from campaign.converters import IdConverter

register_converter(IdConverter, "id")

urlpatterns = [
    path("accounts/", include("allauth.urls")),
    path("", include("campaign.urls")),
    path("", include("ships.urls")),
    path("", include("trade.urls")),
    path("api/", include("trade.api.urls")),
]
