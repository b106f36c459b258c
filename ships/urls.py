from django.urls import path

from ships import views

urlpatterns = [
    path("characters/<id:character_id>/shipyard/", views.shipyard, name="shipyard"),
    path("gm/characters/<id:character_id>/ships/", views.enter, name="enter_ships"),
]
