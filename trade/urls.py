from django.urls import path

from trade.views import dashboard, founding, moving, orders, player, ventures

urlpatterns = [
    path("new/", founding.found, name="found"),
    path("characters/<int:character_id>/", player.character, name="character"),
    path("characters/<int:character_id>/rules/", player.rules, name="rules"),
    path("ships/<int:ship_id>/orders/", orders.give_orders, name="give_orders"),
    path("orders/<int:orders_id>/", orders.orders, name="orders"),
    path("orders/<int:orders_id>/cancel/", orders.cancel, name="cancel_orders"),
    path("gm/<int:campaign_id>/", dashboard.dashboard, name="dashboard"),
    path("gm/<int:campaign_id>/date/", moving.own_date, name="own_date"),
    path("gm/<int:campaign_id>/move/", moving.move, name="move"),
    path("gm/<int:campaign_id>/record/", dashboard.acts, name="acts"),
    path("gm/<int:campaign_id>/settings/", founding.settings, name="settings"),
    path("gm/<int:campaign_id>/voyages/", ventures.ventures, name="ventures"),
    path("gm/acts/<int:act_id>/", dashboard.act, name="act"),
    path("gm/characters/<int:character_id>/drop-plans/", moving.drop_plans, name="drop_plans"),
    path("gm/voyages/<int:venture_id>/", ventures.venture, name="venture"),
]
