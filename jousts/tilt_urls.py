from django.urls import URLPattern, path, re_path

from jousts.views import quick_tilt

urlpatterns = [
    path("tilt", quick_tilt.fill_in_sheets, name="quick-tilt"),
    path("tilt/ride", quick_tilt.ride, name="quick-tilt-ride"),
    path("tilt/odds", quick_tilt.show_odds, name="quick-tilt-odds"),
    re_path(r"^tilt/figures/(?P<side>[01])$", quick_tilt.derive_figures, name="quick-tilt-figures"),
]
in_campaign: list[URLPattern] = []
