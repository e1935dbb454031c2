"""The games for a pin, played by the code on the path. Run alone, it prints their slugs as JSON."""

import json
import sys

import django

PASSWORD = "a throw-away password"


def play():
    # These can be imported only once Django is set up.
    from campaign.models import Account, Campaign  # noqa: PLC0415
    from campaign.services import accounts  # noqa: PLC0415
    from tests.game import Game, create_campaign  # noqa: PLC0415
    from tests.hall.play import openings  # noqa: PLC0415

    accounts.set_password(ada := Account.objects.create(name="Ada", is_owner=True), PASSWORD)
    # The tests look for Spring, and for its rows under the first ids.
    openings.after_the_battle(Game(create_campaign("Spring", ada), ada))
    for opening in openings.OPENINGS:
        opening(Game(create_campaign(opening.__name__, ada), ada))
    return [campaign.slug for campaign in Campaign.objects.all()]


if __name__ == "__main__":
    django.setup()
    json.dump(play(), sys.stdout)
