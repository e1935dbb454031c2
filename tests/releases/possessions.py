"""Who has which tokens, regions and banners, by the code on the path. Run alone, it prints JSON."""

import json
import sys

import django


def of_every_campaign():
    # These can be imported only once Django is set up.
    from campaign.models import Campaign  # noqa: PLC0415
    from campaign.services.battlefield.state import Battlefield  # noqa: PLC0415
    from campaign.services.cast import Cast  # noqa: PLC0415
    from campaign.services.today import Today  # noqa: PLC0415

    found = {}
    for campaign in Campaign.objects.all():
        cast = Cast(campaign)
        banners = Battlefield(cast, Today.of(campaign)).banners
        found[campaign.slug] = {
            "purses": {one.pk: [one.renown, one.infamy] for one in campaign.purses.all()},
            "holders": {pk: land.holder_id for pk, land in cast.lands.items()},
            "banners": {pk: [one.owner.pk, one.carrier.pk] for pk, one in banners.items()},
        }
    return found


if __name__ == "__main__":
    django.setup()
    json.dump(of_every_campaign(), sys.stdout)
