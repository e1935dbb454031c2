from django.urls import URLPattern, URLResolver, include, path

from campaign.hall.cards.views import cards, doors
from campaign.hall.daybreak.views import inbox, orders, papers, sending
from campaign.hall.putting_right.views import put_right
from campaign.hall.roster import views as roster
from campaign.hall.storage.views import backups, restart, shelving
from campaign.hall.tourney import views as tourney
from campaign.hall.views import (
    api,
    board,
    ledger,
    overviews,
    paper,
    phases,
    polling,
    rules,
    screens,
)

in_campaign: list[URLPattern | URLResolver] = [
    # Set-up
    path("import", roster.preview, name="import"),
    path("import/revise", roster.revise, name="revise-import"),
    path("import/confirm", roster.confirm, name="confirm-import"),
    path("riders", tourney.riders, name="riders"),
    path("riders/preview", tourney.preview, name="preview-riders"),
    path("riders/revise", tourney.revise, name="revise-riders"),
    path("riders/enter", tourney.enter, name="enter-riders"),
    path("cards", cards.sheets, name="cards"),
    path("cards/address", cards.choose_address, name="choose-address"),
    path("cards/printed", cards.note_printing, name="note-printing"),
    path("doors", doors.doors, name="doors"),
    path("slips", paper.slips, name="slips"),
    path("balances", paper.balances, name="balances"),
    path("start-again", restart.start_again, name="start-again"),
    path("archive", shelving.archive, name="archive"),
    path("delete", shelving.delete, name="delete-campaign"),
    # The hall's screens
    path("live", polling.poll, name="poll"),
    path("herald", screens.herald, name="herald"),
    path("herald/way-in", screens.way_in, name="way-in"),
    path("rules", rules.rules, name="rules"),
    path("how-to-joust", rules.how_to_joust, name="how-to-joust"),
    path("desk", screens.desk, name="desk"),
    path("desk/high-noon", phases.before_high_noon, name="high-noon"),
    path("desk/advance", phases.advance, name="advance"),
    path("desk/end", phases.end, name="end"),
    path("board", board.board, name="board"),
    path("table", board.who_rides, name="table"),
    path("bouts/<int:pk>", board.bout, name="bout"),
    path("battles/<int:pk>", board.battle, name="battle"),
    path("standings", screens.standings, name="standings"),
    path("results/<int:pk>", put_right, name="put-right"),
    path("regions/<int:pk>/titles", overviews.titles, name="titles"),
    path("find", overviews.find, name="find"),
    path("players/<int:pk>/overview", overviews.player, name="player-overview"),
    path("houses/<int:pk>/overview", overviews.house, name="house-overview"),
    # Day Break
    path("papers", papers.grid, name="papers"),
    path("battles", orders.battle_list, name="battles"),
    path("battles/<int:pk>/amend", orders.amend, name="amend-order"),
    path("inbox", inbox.show, name="inbox"),
    path("inbox/note", inbox.enter_note, name="enter-note"),
    path("inbox/<int:pk>/outcome", inbox.record_outcome, name="record-outcome"),
    path("inbox/<int:pk>/accept", inbox.accept, name="accept"),
    path("inbox/<int:pk>/respond", inbox.respond, name="respond"),
    path("inbox/<int:pk>/keep", inbox.keep, name="keep"),
    path("", include("campaign.hall.chronicle.urls")),
    # A player's phone
    path("ledger", ledger.ledger, name="ledger"),
    path("ledger/lines", ledger.statement, name="statement"),
    path("ledger/banners", ledger.banners, name="my-banners"),
    path("ledger/send", sending.show, name="send"),
    path("ledger/send/papers", papers.send_own, name="send-papers"),
    path("ledger/send/note", sending.note, name="send-note"),
    path("ledger/send/order", sending.order, name="send-order"),
    path("ledger/send/joust", sending.joust, name="send-joust"),
    path("ledger/give", ledger.give, name="give"),
    path("ledger/leaders", ledger.leaders, name="my-leaders"),
    path("ledger/standings", ledger.standings, name="my-standings"),
    path("ledger/brackets", ledger.brackets, name="my-brackets"),
    path("ledger/realm", ledger.realm, name="my-realm"),
]

in_api = [
    path("standings", api.standings, name="api-standings"),
    path("bouts", api.bouts, name="api-bouts"),
    path("jousts", api.jousts, name="api-jousts"),
    path("battles", api.battles, name="api-battles"),
    path("regions", api.regions, name="api-regions"),
]

urlpatterns = [
    path("ping", screens.ping, name="ping"),
    path("rules", rules.rules, name="plain-rules"),
    path("tourneys/new", tourney.preview, name="create-tourney"),
    path("tourneys/revise", tourney.revise, name="revise-tourney"),
    path("tourneys/confirm", tourney.create, name="confirm-tourney"),
    path("backups", backups.backups, name="backups"),
    path("backups/status", backups.status, name="backup-status"),
    path("backups/now", backups.back_up_now, name="back-up-now"),
    path("backups/second-folder", backups.choose_second, name="second-folder"),
    path("backups/second-folder/forget", backups.forget_second, name="forget-second-folder"),
    path("backups/download", backups.download, name="download-backup"),
    path("backups/download/<str:name>", backups.download_kept, name="download-kept-backup"),
    path("api/v1/campaigns/<slug:slug>/", include(in_api)),
    path("c/<slug:slug>/", include(in_campaign)),
]
