from django.urls import path

from campaign.hall.views import api, history, ledger, phases, screens

urlpatterns = [
    path("ping", screens.ping, name="ping"),
    path("api/v1/campaigns/<slug:slug>/standings", api.standings, name="api-standings"),
    path("api/v1/campaigns/<slug:slug>/bouts", api.bouts, name="api-bouts"),
    path("api/v1/campaigns/<slug:slug>/jousts", api.jousts, name="api-jousts"),
    path("api/v1/campaigns/<slug:slug>/battles", api.battles, name="api-battles"),
]

in_campaign = [
    path("herald", screens.herald, name="herald"),
    path("desk", screens.desk, name="desk"),
    path("desk/high-noon", phases.before_high_noon, name="high-noon"),
    path("desk/advance", phases.advance, name="advance"),
    path("desk/end", phases.end, name="end"),
    path("table", screens.table, name="table"),
    path("bouts/<int:pk>", screens.bout, name="bout"),
    path("battles/<int:pk>", screens.battle, name="battle"),
    path("standings", screens.standings, name="standings"),
    path("history", history.whole, name="history"),
    path("history/<int:pk>/undo", history.undo, name="undo"),
    path("ledger", ledger.ledger, name="ledger"),
    path("ledger/lines", ledger.statement, name="statement"),
    path("ledger/give", ledger.give, name="give"),
    path("ledger/standings", ledger.standings, name="my-standings"),
    path("ledger/history", history.as_seen, name="my-history"),
]
