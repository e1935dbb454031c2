from django.urls import path

from campaign.hall.screens.orders.views import inbox, page

urlpatterns = [
    path("orders", page.orders, name="orders"),
    path("inbox", page.orders, name="inbox"),
    path("papers", page.orders, name="papers"),
    path("battles", page.orders, {"slip": "order"}, name="battles"),
    path("replies", page.orders, {"slip": "reply"}, name="replies"),
    path("papers/take", page.take_papers, name="take-papers"),
    path("inbox/note", page.take_note, name="take-note"),
    path("inbox/<int:pk>/outcome", inbox.record_outcome, name="record-outcome"),
    path("inbox/<int:pk>/accept", inbox.accept, name="accept"),
    path("inbox/<int:pk>/respond", inbox.respond, name="respond"),
    path("inbox/<int:pk>/keep", inbox.keep, name="keep"),
]
