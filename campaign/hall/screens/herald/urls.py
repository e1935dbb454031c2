from django.urls import path

from campaign.hall.screens.herald import views

urlpatterns = [
    path("herald", views.herald, name="herald"),
    path("herald/way-in", views.way_in, name="way-in"),
]
