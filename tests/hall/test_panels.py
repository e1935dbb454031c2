"""The hub redraws only what has gone stale. That must never leave a screen wrong."""

from random import Random

import pytest

from campaign.hall.live.panels import PANELS, public
from campaign.hall.live.renderer import PanelRenderer, RenderRequest
from campaign.hall.live.rendering import PanelId, render
from campaign.hall.live.state import CampaignState
from campaign.models import Battle, Campaign
from campaign.rules.refusal import Refusal
from jousts.models import Bout
from jousts.services import bouts
from tests.hall import moves


def on_show(game):
    numbers = {
        "player": game.campaign.players.values_list("pk", flat=True),
        "table": Bout.objects.values_list("pk", flat=True).reverse()[:2],
        "battle": Battle.objects.values_list("pk", flat=True).reverse()[:1],
    }
    return {
        PanelId(name, number)
        for name, panel in PANELS.items()
        for number in numbers.get(name, numbers.get(panel.access, [0]))
    }


@pytest.mark.parametrize(
    ("format_", "tries"),
    [
        ("cups", 40),
        *(pytest.param(start, 150, marks=pytest.mark.thorough) for start in [*moves.FORMATS, None]),
    ],
)
def test_after_any_play_the_panels_held_are_those_a_fresh_page_would_draw(game, format_, tries):
    chance, renderer, revision, held = Random(tries), PanelRenderer(game.campaign.pk), 0, {}
    moves.begin(game, format_)
    for _ in range(tries):
        actor, service, arguments = moves.pick(game, chance)
        try:
            action = service(actor, *arguments)
        except Refusal:
            continue
        wanted = on_show(game) | held.keys()
        if chance.random() < 0.3:
            # The answer to the tap moves the state on, and the hub hears only of a later one.
            renderer.panel(chance.choice(sorted(wanted)))
            continue

        update = renderer.prepare(RenderRequest(revision, set(held), wanted - held.keys(), []))

        revision, held = update.revision, held | update.drawn
        fresh = render(CampaignState(Campaign.objects.get(pk=game.campaign.pk)), wanted)
        assert [a for a in wanted if held[a] != fresh[a]] == [], action.sentence


def test_a_result_stays_on_the_herald_until_busy_lists_need_its_place(game, control):
    def shown():
        return [card.pk for card in public.bouts(CampaignState(game.campaign))["bouts"]]

    game.to_the_lists()
    bouts.abandon(control, ended := game.start())
    first = game.start()
    assert shown() == [ended.pk, first.pk]

    second = game.start(1, game.yelena, game.osric)
    assert shown() == [first.pk, second.pk]
