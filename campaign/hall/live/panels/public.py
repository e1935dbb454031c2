"""What the whole hall may see."""

from functools import partial

from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.scene import BOUTS, DUELS, FIELD, JOUSTS, Scene
from campaign.models import Title
from campaign.views.access import Access
from jousts.display.proclamations import Scroll
from jousts.models import Joust

LEADERS = 10
RESULTS_SHOWN = 2


def clock(scene: Scene) -> Context:
    today = scene.today
    return {"today": today, "clock": today.clock() if today.in_play else None}


def proclamations(scene: Scene) -> Context:
    """Cancelled jousts stay up, marked, so that nobody turns up to one."""
    jousts = Joust.objects.filter(announcement__round=scene.today.round).whole()
    shown = []
    for joust in jousts if scene.today.round else ():
        guests = [] if scene.today.keeps_secrets else joust.jouster_ids[len(joust.host_ids) :]
        shown.append((Scroll.of(joust, scene.roll), [scene.roll.seats[pk] for pk in guests]))
    return {"jousts": shown}


def bouts(scene: Scene) -> Context:
    """A bout keeps its place as it ends, so that the hall sees the unhorsing.

    With the lists busy, it gives way to the next challenge.
    """
    begun = [bout.action_id for bout in scene.bouts if not bout.result]
    since = max(begun) if len(begun) >= RESULTS_SHOWN else 0
    ended = sorted((bout.result.action_id, bout.pk) for bout in scene.bouts if bout.result)
    shown = {pk for action_id, pk in ended[-RESULTS_SHOWN:] if action_id > since}
    return {"cards": [card for card in scene.cards.values() if card.is_open or card.pk in shown]}


def tidings(scene: Scene) -> Context:
    """This round's battles once they are known, land that has changed hands, and duels due."""
    today, roll = scene.today, scene.roll
    holders = {}
    if today.round:
        titles = Title.objects.filter(
            action__gt=today.round.action_id, region__campaign=scene.campaign
        )
        holders = dict(titles.exclude(action__kind="setup").values_list("region", "holder"))
    return {
        "fights": [] if today.keeps_secrets else list(scene.field.fights.values()),
        "titles": [(roll.lands[pk].region, roll.seats.get(by or 0)) for pk, by in holders.items()],
        "duels": [duel for duel in scene.duels if duel.is_due],
    }


def standings(scene: Scene, most: int | None = None) -> Context:
    if scene.campaign.standings_hidden:
        return {}
    return tables(scene, most)


def tables(scene: Scene, most: int | None = None) -> Context:
    ranked = scene.standings(most)
    return {
        "tables": {
            "Houses": ranked.houses,
            "Alliances": ranked.alliances,
            "Players": ranked.players,
        }
    }


PANELS = [
    Panel("clock", Access.ANYONE, single(clock), {"phase", "clock"}),
    Panel("proclamations", Access.ANYONE, single(proclamations), JOUSTS),
    Panel("bouts", Access.ANYONE, single(bouts), {*BOUTS, "joust", "region"}),
    Panel("tidings", Access.ANYONE, single(tidings), FIELD | DUELS),
    Panel("leaders", Access.ANYONE, single(partial(standings, most=LEADERS)), {"purse"}),
    Panel("standings", Access.ANYONE, single(standings), {"purse"}),
]
