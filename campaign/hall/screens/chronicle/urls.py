from django.urls import path

from campaign.hall.screens.chronicle.views import day, debrief, export, history, reports

urlpatterns = [
    path("history", history.whole, name="history"),
    path("history/print", history.whole_to_print, name="print-history"),
    path("history/debrief", debrief.slide, name="debrief"),
    path("history/debrief/print", debrief.to_print, name="print-debrief"),
    path("history/charts", reports.charts, name="charts"),
    path("history/honours", reports.honours, name="honours"),
    path("history/campaign.xlsx", export.workbook, name="export-workbook"),
    path("history/ledger.csv", export.ledger, name="export-ledger"),
    path("history/<int:pk>/undo", history.undo, name="undo"),
    # As a player sees it
    path("ledger/history", history.as_seen, name="my-history"),
    path("ledger/history/print", history.as_seen_to_print, name="my-print-history"),
    path("ledger/history/charts", reports.my_charts, name="my-charts"),
    path("ledger/history/honours", reports.my_honours, name="my-honours"),
    path("ledger/day", day.my_day, name="my-day"),
]
