from django.urls import include, path, re_path

from jousts.views import (
    challenges,
    cups,
    duels,
    hosting,
    queue,
    quick_tilt,
    replies,
    results,
    rulings,
    scorekeeping,
    sheets,
    tilts,
    wagers,
)

in_campaign = [
    # Set-up
    path("rulings", rulings.rulings, name="rulings"),
    path("rulings/pace", rulings.show_pace, name="pace"),
    path("sheets", sheets.list_sheets, name="sheets"),
    path("sheets/figures", sheets.derive_figures, name="sheet-figures"),
    path("players/<int:pk>/sheet", sheets.write, name="sheet"),
    path("npcs/new", sheets.add_npc, name="add-npc"),
    path("npcs/<int:pk>", sheets.edit_npc, name="npc"),
    path("npcs/<int:pk>/retire", sheets.retire_npc, name="retire-npc"),
    # Hosting
    path("jousts", hosting.jousts, name="jousts"),
    path("houses/<int:pk>/host", hosting.host, name="host"),
    path("jousts/<int:pk>", replies.guest_list, name="joust"),
    path("jousts/<int:pk>/edit", hosting.edit, name="edit-joust"),
    path("jousts/<int:pk>/cancel", hosting.cancel, name="cancel-joust"),
    path("jousts/<int:pk>/replies", replies.record, name="record-reply"),
    path("ledger/jousts/<int:pk>/reply", replies.reply, name="reply"),
    # Wagers
    path("bouts/challenge", wagers.challenge, name="challenge"),
    path("bouts/terms", wagers.on_terms, name="terms"),
    path("bouts/<int:pk>/backing", wagers.ride_for, name="ride-for"),
    path("bouts/<int:pk>/preview", wagers.preview, name="preview"),
    path("bouts/<int:pk>/answer", wagers.answer, name="answer"),
    path("bouts/<int:pk>/raise", wagers.raise_to, name="raise"),
    path("bouts/<int:pk>/ride", wagers.ride, name="ride"),
    path("bouts/<int:pk>/demur", wagers.demur, name="demur"),
    # Wagers by phone
    path("ledger/challenge", challenges.issue, name="challenge-own"),
    path("ledger/challenge/preview", challenges.preview, name="preview-own"),
    path("ledger/players/<int:pk>/odds", challenges.show_odds, name="odds-against"),
    path("ledger/challenges/<int:pk>/answer", challenges.answer, name="answer-own"),
    path("ledger/challenges/<int:pk>/raise", challenges.raise_to, name="raise-own"),
    path("ledger/challenges/<int:pk>/ride", challenges.ride, name="ride-own"),
    path("ledger/challenges/<int:pk>/decline", challenges.decline, name="decline"),
    path("ledger/challenges/<int:pk>/back-out", challenges.back_out, name="back-out"),
    # The queue
    path("challenges/<int:pk>/open", queue.open_bout, name="open-pair"),
    path("challenges/<int:pk>/move", queue.move, name="move-pair"),
    path("challenges/<int:pk>/drop", queue.drop, name="drop-pair"),
    path("challenges/<int:pk>/excuse", queue.excuse, name="excuse"),
    path("challenges/<int:pk>/demurral", queue.count_as_demurral, name="count-as-demurral"),
    # Cups
    path("bouts/<int:pk>/seal", cups.seal, name="seal"),
    path("ledger/bouts/<int:pk>/seal", cups.seal_own, name="seal-own"),
    path("bouts/<int:pk>/count", cups.say_count, name="count"),
    path("ledger/bouts/<int:pk>/count", cups.say_own_count, name="count-own"),
    path("bouts/<int:pk>/lift", cups.lift, name="lift"),
    path("bouts/<int:pk>/pass", cups.award_pass, name="pass"),
    path("bouts/<int:pk>/dice", cups.set_dice, name="dice"),
    path("bouts/<int:pk>/on-the-dice", cups.call_on_the_dice, name="on-the-dice"),
    # Tilts
    path("ledger/bouts/<int:pk>/odds", tilts.show_own_odds, name="odds-own"),
    path("bouts/<int:pk>/odds", tilts.show_odds, name="odds"),
    path("bouts/<int:pk>/first", tilts.put_first, name="first"),
    path("bouts/<int:pk>/manoeuvre", tilts.seal, name="manoeuvre"),
    path("ledger/bouts/<int:pk>/manoeuvre", tilts.seal_own, name="manoeuvre-own"),
    path("bouts/<int:pk>/roll", tilts.roll, name="roll"),
    path("ledger/bouts/<int:pk>/roll", tilts.roll_own, name="roll-own"),
    # Riders keeping score
    path("bouts/<int:pk>/scorer", scorekeeping.hand_over, name="scorer"),
    path("bouts/<int:pk>/confirm", scorekeeping.confirm, name="confirm"),
    path("ledger/bouts/<int:pk>/dispute", scorekeeping.dispute, name="dispute"),
    path("ledger/bouts/<int:pk>/call", scorekeeping.call_control, name="call-control"),
    path("appeals/<int:pk>/answer", scorekeeping.answer, name="answer-appeal"),
    path("appeals/<int:pk>/uphold", scorekeeping.uphold, name="uphold"),
    # Results
    path("bouts/<int:pk>/take-over", results.take_over, name="take-over-bout"),
    path("bouts/<int:pk>/call", results.call, name="call"),
    path("bouts/<int:pk>/abandon", results.abandon, name="abandon"),
    path("bouts/late", results.enter_late, name="late"),
    path("bouts/<int:pk>/correct", results.correct, name="correct"),
    path("bouts/<int:pk>/void", results.void, name="void"),
    # Duels
    path("bouts/<int:pk>/duel", duels.call, name="call-duel"),
    path("duels/new", duels.call_between, name="new-duel"),
    path("duels/<int:pk>", duels.record, name="record-duel"),
]

urlpatterns = [
    path("tilt", quick_tilt.fill_in_sheets, name="quick-tilt"),
    path("tilt/ride", quick_tilt.ride, name="quick-tilt-ride"),
    path("tilt/odds", quick_tilt.show_odds, name="quick-tilt-odds"),
    re_path(r"^tilt/figures/(?P<side>[01])$", quick_tilt.derive_figures, name="quick-tilt-figures"),
    path("c/<slug:slug>/", include(in_campaign)),
]
