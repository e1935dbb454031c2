from django.urls import path, re_path

from jousts.views import quick_tilt, sheets, tilts

urlpatterns = [
    path("tilt", quick_tilt.fill_in_sheets, name="quick-tilt"),
    path("tilt/ride", quick_tilt.ride, name="quick-tilt-ride"),
    path("tilt/odds", quick_tilt.show_odds, name="quick-tilt-odds"),
    re_path(r"^tilt/figures/(?P<side>[01])$", quick_tilt.derive_figures, name="quick-tilt-figures"),
]
in_campaign = [
    path("sheets", sheets.list_sheets, name="sheets"),
    path("sheets/figures", sheets.derive_figures, name="sheet-figures"),
    path("players/<int:pk>/sheet", sheets.write, name="sheet"),
    path("npcs/new", sheets.add_npc, name="add-npc"),
    path("npcs/<int:pk>", sheets.edit_npc, name="npc"),
    path("npcs/<int:pk>/retire", sheets.retire_npc, name="retire-npc"),
    path("bouts/<int:pk>/odds", tilts.show_odds, name="odds"),
    path("bouts/<int:pk>/first", tilts.put_first, name="first"),
    path("bouts/<int:pk>/manoeuvre", tilts.seal, name="manoeuvre"),
    path("ledger/bouts/<int:pk>/manoeuvre", tilts.seal_own, name="manoeuvre-own"),
    path("bouts/<int:pk>/roll", tilts.roll, name="roll"),
]
