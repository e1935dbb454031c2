"""A practice campaign, played through the same services as a real one."""

from random import Random

from django.db import transaction

from campaign.hall.demo import names
from campaign.hall.demo.rehearsal import Rehearsal
from campaign.models import Campaign
from campaign.rules.refusal import Refusal
from campaign.services import settings, setup
from campaign.services.actions import Actor

SLUG = "practice"
NAME = "The Practice Tourney"
PLAYERS = 32
ROUNDS = 2
SEED = 1
HOUSE_SIZE = 4


@transaction.atomic
def make(
    slug: str = SLUG, players: int = PLAYERS, rounds: int = ROUNDS, seed: int = SEED
) -> Campaign:
    _check(slug, players, rounds)
    campaign = setup.create_campaign(NAME, None, slug=slug)
    control = setup.control(campaign)
    if rounds >= campaign.planned_rounds:
        settings.configure(control, campaign, {"planned_rounds": rounds + 1})
    invent_the_cast(control, players)
    rehearsal = Rehearsal(control, Random(seed))
    for _ in range(rounds):
        rehearsal.play_round()
    rehearsal.set_the_stage()
    campaign.refresh_from_db()
    return campaign


def _check(slug: str, players: int, rounds: int) -> None:
    setup.require_slug(slug)
    if Campaign.objects.filter(slug=slug).exists():
        raise Refusal(f"There is already a campaign “{slug}”. Name another with --campaign.")
    if not 2 <= players <= 2000:
        raise Refusal("A practice campaign has from 2 to 2,000 players.")
    if not 0 <= rounds <= 99:
        raise Refusal("A practice campaign has from 0 to 99 rounds played.")


def invent_the_cast(control: Actor, players: int) -> None:
    campaign = control.campaign
    alliances = [
        campaign.alliances.get(pk=setup.add_alliance(control, name).about_id)
        for name in names.ALLIANCES
    ]
    for first in range(0, players, HOUSE_SIZE):
        nth = first // HOUSE_SIZE
        house = campaign.houses.get(pk=setup.add_house(control, names.house(nth)).about_id)
        alliance = [*alliances, None][nth % (len(alliances) + 1)]
        for n in range(first, min(first + HOUSE_SIZE, players)):
            seated = setup.add_player(
                control, names.character(n), house, f"Player {n + 1}", alliance
            )
            setup.add_region(
                control, names.region(n), house, campaign.players.get(pk=seated.about_id)
            )
