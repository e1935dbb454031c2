from itertools import chain, count

from django.db import transaction

from campaign.hall import demo, phases
from campaign.hall.storage import locks
from campaign.models import Campaign
from campaign.services import clock, setup

# Four Houses: one to host, two to attack and one to look on.
PLAYERS = 16


def to_practise_in() -> Campaign:
    """The one that plays itself, or else a new one. Any other may hold a real game by now."""
    with locks.command():
        campaigns = list(Campaign.objects.all())
        if playing := next((one for one in campaigns if one.plays_itself), None):
            return playing
        taken = {campaign.slug for campaign in campaigns}
        slugs = chain([demo.SLUG], (f"{demo.SLUG}-{number}" for number in count(2)))
        return found(next(slug for slug in slugs if slug not in taken))


@transaction.atomic
def found(slug: str = demo.SLUG) -> Campaign:
    """At its first Dawn, with the clock paused, so that nothing happens before anyone is ready."""
    campaign = setup.create_campaign(demo.NAME, None, slug=slug)
    control = setup.control(campaign)
    demo.invent_the_cast(control, PLAYERS)
    phases.advance(control, None)
    clock.pause(control)
    # Last, since seating a player ends a practice.
    setup.save(campaign, {"practice_era": campaign.era})
    campaign.refresh_from_db()
    return campaign
