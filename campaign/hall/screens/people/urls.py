from django.urls import path

from campaign.hall.screens.people.views import everyone
from campaign.hall.screens.people.views.members import member
from campaign.models import Alliance, House, Player, Region

urlpatterns = [
    path("people", everyone.people, name="people"),
    path("purses", everyone.people, name="purses"),
    path("muster", everyone.people, {"part": "muster"}, name="muster"),
    path("cast", everyone.people, {"part": "cast"}, name="cast"),
    path("purses/preview", everyone.preview, name="preview-award"),
    path("find", everyone.find, name="find"),
    path("players/<int:pk>/overview", member, {"kind": Player}, name="player"),
    path("houses/<int:pk>/overview", member, {"kind": House}, name="house"),
    path("alliances/<int:pk>/overview", member, {"kind": Alliance}, name="alliance"),
    path("regions/<int:pk>/overview", member, {"kind": Region}, name="region"),
]
