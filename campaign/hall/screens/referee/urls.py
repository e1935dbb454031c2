from django.urls import path

from campaign.hall.screens.referee import views

urlpatterns = [
    path("my-table", views.my_table, name="my-table"),
    path("my-table/take", views.take_table, name="take-table"),
    path("my-table/call", views.call, name="call-head"),
    path("briefing", views.briefing, name="briefing"),
    path("team", views.team, name="team"),
    path("team/<int:pk>/table", views.move, name="move-referee"),
    path("team/<int:pk>/seen-to", views.answer_call, name="answer-call"),
]
