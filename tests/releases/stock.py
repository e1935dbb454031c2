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

    accounts.set_password(ada := Account.objects.create(name="Ada"), PASSWORD)
    for opening in openings.OPENINGS:
        name = "Spring" if opening is openings.after_the_battle else opening.__name__
        opening(Game(create_campaign(name, ada), ada))
    return [campaign.slug for campaign in Campaign.objects.all()]


if __name__ == "__main__":
    django.setup()
    json.dump(play(), sys.stdout)
