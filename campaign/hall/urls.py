from django.urls import URLPattern, URLResolver, include, path

from campaign.hall.cards.views import doors, printing
from campaign.hall.putting_right.views import put_right
from campaign.hall.roster import views as roster
from campaign.hall.screens.pack.views import print_page
from campaign.hall.screens.practice.views import practise
from campaign.hall.screens.set_up.views import set_up
from campaign.hall.server.views import stop
from campaign.hall.storage.views import backups, restart, restoring, shelving
from campaign.hall.tourney import views as tourney
from campaign.hall.views import api, guide, polling, rules

in_campaign: list[URLPattern | URLResolver] = [
    # Set-up
    path("set-up", set_up, name="set-up"),
    path("import", roster.preview, name="import"),
    path("import/revise", roster.revise, name="revise-import"),
    path("import/confirm", roster.confirm, name="confirm-import"),
    path("riders", tourney.riders, name="riders"),
    path("riders/preview", tourney.preview, name="preview-riders"),
    path("riders/revise", tourney.revise, name="revise-riders"),
    path("riders/enter", tourney.enter, name="enter-riders"),
    path("print", print_page, name="print"),
    path("cards/wifi", printing.set_wifi, name="set-wifi"),
    path("cards/address", printing.choose_address, name="choose-address"),
    path("cards/printed", printing.note_printing, name="note-printing"),
    path("doors", doors.doors, name="doors"),
    path("start-again", restart.start_again, name="start-again"),
    path("archive", shelving.archive, name="archive"),
    path("delete", shelving.delete, name="delete-campaign"),
    # Play
    path("live", polling.poll, name="poll"),
    path("rules", rules.rules, name="rules"),
    path("guide", guide.guide, name="guide"),
    path("how-to-joust", rules.how_to_joust, name="how-to-joust"),
    path("results/<int:pk>", put_right, name="put-right"),
    path("", include("campaign.hall.screens.desk.urls")),
    path("", include("campaign.hall.screens.orders.urls")),
    path("", include("campaign.hall.screens.board.urls")),
    path("", include("campaign.hall.screens.battles.urls")),
    path("", include("campaign.hall.screens.referee.urls")),
    path("", include("campaign.hall.screens.people.urls")),
    path("", include("campaign.hall.screens.chronicle.urls")),
    path("", include("campaign.hall.screens.phone.urls")),
    path("", include("campaign.hall.screens.herald.urls")),
    path("", include("campaign.hall.screens.map.urls")),
]

in_api = [
    path("standings", api.standings, name="api-standings"),
    path("bouts", api.bouts, name="api-bouts"),
    path("jousts", api.jousts, name="api-jousts"),
    path("battles", api.battles, name="api-battles"),
    path("regions", api.regions, name="api-regions"),
]

urlpatterns = [
    path("ping", polling.ping, name="ping"),
    path("rules", rules.rules, name="plain-rules"),
    path("guide", guide.plain_guide, name="plain-guide"),
    path("tourneys/new", tourney.preview_new, name="create-tourney"),
    path("tourneys/revise", tourney.revise_new, name="revise-tourney"),
    path("tourneys/confirm", tourney.create, name="confirm-tourney"),
    path("backups", backups.backups, name="backups"),
    path("backups/status", backups.status, name="backup-status"),
    path("backups/now", backups.back_up_now, name="back-up-now"),
    path("backups/second-folder", backups.choose_second, name="second-folder"),
    path("backups/second-folder/forget", backups.forget_second, name="forget-second-folder"),
    path("backups/download", backups.download, name="download-backup"),
    path("backups/download/<str:name>", backups.download_kept, name="download-kept-backup"),
    path("backups/restore", restoring.choose, name="choose-backup"),
    path("backups/restore/<slug:ticket>", restoring.preview, name="preview-restore"),
    path("backups/restore/<slug:ticket>/confirm", restoring.restore, name="restore"),
    path("practise", practise, name="practise"),
    path("stop", stop, name="stop"),
    path("api/v1/campaigns/<slug:slug>/", include(in_api)),
    path("c/<slug:slug>/", include(in_campaign)),
]
