from django.urls import URLPattern, path

from campaign.hall.views import cards, doors, paper, roster

urlpatterns: list[URLPattern] = []

in_campaign = [
    path("import", roster.preview, name="import"),
    path("import/confirm", roster.confirm, name="confirm-import"),
    path("cards", cards.sheets, name="cards"),
    path("cards/address", cards.choose_address, name="choose-address"),
    path("cards/printed", cards.note_printing, name="note-printing"),
    path("doors", doors.doors, name="doors"),
    path("slips", paper.slips, name="slips"),
    path("balances", paper.balances, name="balances"),
]
