from django.db import transaction

from campaign.hall import demo, phases
from campaign.models import Campaign
from campaign.services import clock, setup

# Four Houses: one to host, two to attack and one to look on.
PLAYERS = 16


@transaction.atomic
def found() -> Campaign:
    """At its first Dawn, with the clock paused, so that nothing happens before anyone is ready."""
    campaign = setup.create_campaign(demo.NAME, None, slug=demo.SLUG)
    control = setup.control(campaign)
    demo.invent_the_cast(control, PLAYERS)
    phases.advance(control, None)
    clock.pause(control)
    # Last, since seating a player ends a practice.
    setup.save(campaign, {"practice_era": campaign.era})
    campaign.refresh_from_db()
    return campaign
