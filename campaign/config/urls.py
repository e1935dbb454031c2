from django.urls import include, path

from campaign import urls as campaign_urls
from campaign.hall import urls as hall_urls
from jousts import tilt_urls
from jousts import urls as joust_urls

in_campaign = [
    *hall_urls.in_campaign,
    *tilt_urls.in_campaign,
    *joust_urls.in_campaign,
    *campaign_urls.in_campaign,
]

urlpatterns = [
    *hall_urls.urlpatterns,
    *tilt_urls.urlpatterns,
    *campaign_urls.urlpatterns,
    path("c/<slug:slug>/", include(in_campaign)),
]

handler403 = "campaign.views.errors.forbidden"
handler404 = "campaign.views.errors.not_found"
