from django.urls import path

from campaign.hall.views import api, export, history, ledger, phases, reckonings, screens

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
    path("history/print", history.whole_to_print, name="print-history"),
    path("history/standings", reckonings.standings, name="past-standings"),
    path("history/charts", reckonings.charts, name="charts"),
    path("history/honours", reckonings.honours, name="honours"),
    path("history/campaign.xlsx", export.workbook, name="export-workbook"),
    path("history/ledger.csv", export.ledger, name="export-ledger"),
    path("history/<int:pk>/undo", history.undo, name="undo"),
    path("ledger", ledger.ledger, name="ledger"),
    path("ledger/lines", ledger.statement, name="statement"),
    path("ledger/give", ledger.give, name="give"),
    path("ledger/standings", ledger.standings, name="my-standings"),
    path("ledger/history", history.as_seen, name="my-history"),
    path("ledger/history/print", history.as_seen_to_print, name="my-print-history"),
    path("ledger/history/standings", reckonings.my_standings, name="my-past-standings"),
    path("ledger/history/charts", reckonings.my_charts, name="my-charts"),
    path("ledger/history/honours", reckonings.my_honours, name="my-honours"),
]
