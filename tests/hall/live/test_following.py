"""A page that is not made of panels names what it follows, and is told whenever it has changed."""

import re
from random import Random

import pytest

from campaign.hall.live.changes import Changes
from campaign.hall.live.rendering import PanelId, outdated
from campaign.hall.live.state import CampaignState
from campaign.models import Campaign
from jousts.rules.cups import Claim
from jousts.rules.sides import Side
from jousts.services import cups
from tests.hall.live.test_panels import recorded
from tests.hall.play import moves
from tests.hall.play.openings import cups_and_a_battle
from tests.routes import routes

pytestmark = pytest.mark.usefixtures("no_backups")

MAIN = re.compile(r"<main.*</main>", re.DOTALL)
# Panels keep themselves current, and each says which revision it was drawn at.
REVISION = re.compile(r'data-revision="\d+"')
FOLLOWED = re.compile(r'data-panel="(follow_\w+-\d+)"')


def is_told(game, page, since):
    campaign = Campaign.objects.get(pk=game.campaign.pk)
    followed = PanelId.parse(FOLLOWED.search(page)[1])
    return bool(outdated(CampaignState(campaign), {followed}, Changes.since(campaign, since)))


def revision(game):
    return Campaign.objects.get(pk=game.campaign.pk).revision


def test_a_seal_fetches_no_page_but_its_riders_own(game, control, laptop):
    game.to_the_lists()
    bout = game.start(2)
    before = revision(game)

    cups.seal(control, bout, Side.CHALLENGER, 1, Claim(1, 1))

    def told(path):
        return is_told(game, laptop.get(game.url(path)).text, before)

    assert not any([told("people"), told("settings"), told(f"players/{game.yelena.pk}/overview")])
    assert told(f"players/{game.maud.pk}/overview")


@pytest.mark.thorough
def test_after_any_play_a_page_that_has_changed_has_been_told(game, laptop):
    def main_of(page):
        return REVISION.sub("", MAIN.search(page)[0])

    cups_and_a_battle(game)
    ids = {"players": game.maud.pk, "houses": game.ashgrove.pk, "regions": game.millford.pk}
    ids |= {"jousts": game.campaign.actions.filter(about__startswith="joust:").last().about_id}
    paths = (
        route.path(game.campaign.slug, **ids)
        for route in routes()
        if "<slug:slug>" in route.pattern
        and set(re.findall(r"([\w-]+)/<", route.pattern)) <= {"c", *ids}
    )
    answers = {path: laptop.get(path) for path in paths}
    pages = {
        path: answer.text
        for path, answer in answers.items()
        if b'data-panel="follow_' in answer.content
    }
    assert len(pages) >= 12
    chance, since, changed = Random(1), dict.fromkeys(pages, revision(game)), 0
    for seed in range(60):
        if not (done := recorded(game, chance.choice(moves.WEIGHTED), seed)):
            continue
        for path, page in pages.items():
            if (answer := laptop.get(path)).status_code != 200:
                continue
            if is_told(game, page, since[path]):
                changed += main_of(answer.text) != main_of(page)
            else:
                assert main_of(answer.text) == main_of(page), (path, done.sentence)
            pages[path], since[path] = answer.text, revision(game)
    assert changed
