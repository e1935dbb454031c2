from django.urls import path

from campaign.hall.screens.desk import views

urlpatterns = [
    path("desk", views.desk, name="desk"),
    path("jousts", views.desk, {"part": "jousts"}, name="jousts"),
    path("duels", views.desk, {"part": "duels"}, name="duels"),
    path("desk/advance", views.advance, name="advance"),
    path("desk/end", views.end, name="end"),
    path("desk/name-the-winners", views.name_the_winners, name="name-the-winners"),
]
