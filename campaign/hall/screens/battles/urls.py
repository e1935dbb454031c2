from django.urls import path

from campaign.hall.screens.battles.views import orders, table, verdicts

urlpatterns = [
    path("battles/new", orders.take, name="take-order"),
    path("battles/<int:pk>/amend", orders.amend, name="amend-order"),
    path("battles/<int:pk>/warn", orders.warn_defender, name="warn-defender"),
    path("battles/<int:pk>/infiltrate", table.infiltrate, name="infiltrate"),
    path("battles/<int:pk>/objectives", table.count_objectives, name="objectives"),
    path("battles/<int:pk>/came", table.mark_came, name="came"),
    path("battles/<int:pk>/withdraw", orders.withdraw, name="withdraw-order"),
    path("battles/<int:pk>/reserves", table.list_reserves, name="reserves"),
    path("battles/<int:pk>/join", table.join, name="join-battle"),
    path("battles/<int:pk>/take-off", table.take_off, name="take-off"),
    path("battles/<int:pk>/take-out", table.take_out, name="take-out"),
    path("battles/<int:pk>/present", table.mark_present, name="present"),
    path("battles/<int:pk>/summon", table.summon, name="summon"),
    path("battles/<int:pk>/allow-bonus", table.allow_bonus, name="allow-bonus"),
    path("battles/<int:pk>/initiative", table.give_initiative, name="initiative"),
    path("battles/<int:pk>/points", table.add_points, name="points"),
    path("battles/<int:pk>/take-over", table.take_over, name="take-over-battle"),
    path("battles/<int:pk>/reveal", table.reveal, name="reveal-battle"),
    # Verdicts
    path("battles/<int:pk>/close", verdicts.close, name="close-battle"),
    path("battles/<int:pk>/captive", verdicts.hold_captive, name="hold-captive"),
    path("battles/<int:pk>/landless", verdicts.grant_banner, name="grant-to-landless"),
    path("battles/late", verdicts.enter_late, name="late-battle"),
]
