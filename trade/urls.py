from django.urls import path

from trade.views import closures, dashboard, founding, moving, orders, player, ventures

urlpatterns = [
    path("new/", founding.found, name="found"),
    path("characters/<id:character_id>/", player.character, name="character"),
    path("characters/<id:character_id>/rules/", player.rules, name="rules"),
    path("ships/<id:ship_id>/orders/", orders.give_orders, name="give_orders"),
    path("orders/<id:orders_id>/", orders.orders, name="orders"),
    path("orders/<id:orders_id>/cancel/", orders.cancel, name="cancel_orders"),
    path("gm/<id:campaign_id>/", dashboard.dashboard, name="dashboard"),
    path("gm/<id:campaign_id>/date/", moving.own_date, name="own_date"),
    path("gm/<id:campaign_id>/move/", moving.move, name="move"),
    path("gm/<id:campaign_id>/record/", dashboard.acts, name="acts"),
    path("gm/<id:campaign_id>/settings/", founding.settings, name="settings"),
    path("gm/<id:campaign_id>/voyages/", ventures.ventures, name="ventures"),
    path("gm/<id:campaign_id>/record/<id:act_id>/", dashboard.act, name="act"),
    path("gm/characters/<id:character_id>/drop-plan/", moving.drop_plan, name="drop_plan"),
    path("gm/characters/<id:character_id>/", moving.change_character, name="change_character"),
    path("gm/<id:campaign_id>/closures/", closures.closures, name="closures"),
    path("gm/closures/<id:closure_id>/lift/", closures.lift_closure, name="lift_closure"),
    path("gm/<id:campaign_id>/voyages/<id:venture_id>/", ventures.venture, name="venture"),
]
