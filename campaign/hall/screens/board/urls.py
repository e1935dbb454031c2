from django.urls import path

from campaign.hall.screens.board import views

urlpatterns = [
    path("board", views.board, name="board"),
    path("table", views.who_rides, name="table"),
    path("bouts/<int:pk>", views.bout, name="bout"),
    path("battles/<int:pk>", views.battle, name="battle"),
]
