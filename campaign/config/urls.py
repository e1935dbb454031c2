from django.urls import include, path

from campaign import urls as campaign_urls
from campaign.hall import backup_urls, roster_urls
from campaign.hall import urls as hall_urls
from jousts import tilt_urls
from jousts import urls as joust_urls

urlpatterns = [
    *hall_urls.urlpatterns,
    *backup_urls.urlpatterns,
    *tilt_urls.urlpatterns,
    *campaign_urls.urlpatterns,
    path(
        "c/<slug:slug>/",
        include(
            [
                *hall_urls.in_campaign,
                *roster_urls.in_campaign,
                *backup_urls.in_campaign,
                *joust_urls.in_campaign,
                *campaign_urls.in_campaign,
            ]
        ),
    ),
]

handler400 = "campaign.views.errors.bad_request"
handler403 = "campaign.views.errors.forbidden"
handler404 = "campaign.views.errors.not_found"
