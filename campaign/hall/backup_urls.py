from django.urls import path

from campaign.hall.views import backups, restart

urlpatterns = [
    path("backups", backups.backups, name="backups"),
    path("backups/status", backups.status, name="backup-status"),
    path("backups/now", backups.back_up_now, name="back-up-now"),
    path("backups/second-folder", backups.choose_second, name="second-folder"),
    path("backups/second-folder/forget", backups.forget_second, name="forget-second-folder"),
    path("backups/download", backups.download, name="download-backup"),
    path("backups/download/<str:name>", backups.download_kept, name="download-kept-backup"),
]

in_campaign = [
    path("start-again", restart.start_again, name="start-again"),
]
