from django.urls import path

from jousts import tilt_urls
from jousts.views import cups, duels, hosting, replies, results, wagers

in_campaign = [
    path("rulings", hosting.rulings, name="rulings"),
    path("jousts", hosting.jousts, name="jousts"),
    path("houses/<int:pk>/host", hosting.host, name="host"),
    path("jousts/<int:pk>", replies.guest_list, name="joust"),
    path("jousts/<int:pk>/edit", hosting.edit, name="edit-joust"),
    path("jousts/<int:pk>/cancel", hosting.cancel, name="cancel-joust"),
    path("jousts/<int:pk>/replies", replies.record, name="record-reply"),
    path("ledger/jousts/<int:pk>/reply", replies.reply, name="reply"),
    path("bouts/challenge", wagers.challenge, name="challenge"),
    path("bouts/terms", wagers.on_terms, name="terms"),
    path("bouts/<int:pk>/backing", wagers.ride_for, name="ride-for"),
    path("bouts/<int:pk>/duel", duels.call, name="call-duel"),
    path("duels/<int:pk>", duels.record, name="record-duel"),
    path("bouts/late", results.enter_late, name="late"),
    path("bouts/<int:pk>/preview", wagers.preview, name="preview"),
    path("bouts/<int:pk>/answer", wagers.answer, name="answer"),
    path("bouts/<int:pk>/raise", wagers.raise_to, name="raise"),
    path("bouts/<int:pk>/ride", wagers.ride, name="ride"),
    path("bouts/<int:pk>/demur", wagers.demur, name="demur"),
    path("bouts/<int:pk>/seal", cups.seal, name="seal"),
    path("ledger/bouts/<int:pk>/seal", cups.seal_own, name="seal-own"),
    path("bouts/<int:pk>/lift", cups.lift, name="lift"),
    path("bouts/<int:pk>/pass", cups.award_pass, name="pass"),
    path("bouts/<int:pk>/dice", cups.set_dice, name="dice"),
    path("bouts/<int:pk>/call", results.call, name="call"),
    path("bouts/<int:pk>/abandon", results.abandon, name="abandon"),
    path("bouts/<int:pk>/correct", results.correct, name="correct"),
    path("bouts/<int:pk>/void", results.void, name="void"),
    *tilt_urls.in_campaign,
]
