from django.urls import path

from campaign.hall.screens.phone.views import acting, reading

urlpatterns = [
    path("ledger", reading.now, name="ledger"),
    path("ledger/lines", reading.statement, name="statement"),
    path("ledger/send", acting.act, name="send"),
    path("ledger/send/papers", acting.papers, name="send-papers"),
    path("ledger/send/map", acting.choose_papers, name="choose-papers"),
    path("ledger/send/note", acting.note, name="send-note"),
    path("ledger/send/order", acting.order, name="send-order"),
    path("ledger/send/joust", acting.joust, name="send-joust"),
    path("ledger/realm", reading.realm, name="my-realm"),
    path("ledger/standings", reading.realm, {"table": "standings"}, name="my-standings"),
    path("ledger/brackets", reading.brackets, name="my-brackets"),
]
