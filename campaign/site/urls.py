from django.urls import include, path

urlpatterns = [
    path("accounts/", include("allauth.urls")),
    path("", include("campaign.urls")),
    path("", include("ships.urls")),
    path("", include("trade.urls")),
]
