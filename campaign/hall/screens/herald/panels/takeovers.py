"""News that takes the whole screen for a few seconds.

The panel holds only the latest that still stands. So they cannot pile up, and one that is undone
is gone. static/js/herald/takeover.js shows it if it is new.
"""

from collections.abc import Callable
from dataclasses import dataclass

from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.state import BATTLEFIELD, CampaignState
from campaign.models import House
from campaign.rules.results import Cause
from campaign.rules.wording import counted
from campaign.views.access import Access

# Land that Control hands over is no conquest.
CONTESTS = (Cause.BATTLE, Cause.BOUT)


@dataclass(frozen=True, kw_only=True)
class Takeover:
    """It reads as a sentence: `who`, `deed`, `what`."""

    # When its result was first recorded, so one that is put right is not cried a second time.
    revision: int
    cry: str
    who: str
    deed: str
    what: str
    # Whose shield is raised, and whose falls. An NPC has none.
    house: House | None
    fallen: tuple[House | None, ...] = ()
    # A line beneath the sentence.
    detail: str = ""


def champion(state: CampaignState) -> Takeover | None:
    found = []
    for joust in state.jousts:
        if (
            (draw := state.draws.get(joust.pk))
            and draw.champion
            and (final := draw.deciding_result)
        ):
            where = state.campaign if state.campaign.is_tourney else joust.notice.venue
            found.append(
                Takeover(
                    revision=final.place,
                    cry="Champion!",
                    who=str(draw.champion),
                    deed="is the champion of",
                    what=str(where),
                    house=draw.champion.house,
                )
            )
    return max(found, key=lambda news: news.revision, default=None)


def conquest(state: CampaignState) -> Takeover | None:
    won = [
        grant
        for grant, _ in state.cast.passings
        if grant.when.round_number == state.today.number
        and grant.cause in CONTESTS
        and grant.holder_id
    ]
    if not won:
        return None
    title = won[-1]
    holder = state.cast.seats[title.holder_id or 0]
    return Takeover(
        revision=title.when.place,
        cry="Conquest!",
        who=str(holder),
        deed="takes",
        what=str(state.cast.lands[title.region_id].region),
        house=holder.house,
    )


def unhorsing(state: CampaignState) -> Takeover | None:
    won = {b.result.place: b for b in state.bouts if b.result and b.victor is not None}
    if not won:
        return None
    latest = max(won)
    loser, victor = sorted(state.display(won[latest]).riders, key=lambda rider: rider.is_victor)
    return Takeover(
        revision=latest,
        # A tilt can be lost on the count.
        cry="Unhorsed!" if loser.is_unhorsed else "Victory!",
        who=str(victor.seat),
        deed="unhorses" if loser.is_unhorsed else "beats",
        what=str(loser.seat),
        house=victor.seat.house,
        fallen=(loser.seat.house,),
    )


def revelation(state: CampaignState) -> Takeover | None:
    if state.today.keeps_secrets:
        return None
    revealed = {
        fight.battle.revelation.action.revision: fight
        for fight in state.battlefield.fights.values()
        if fight.is_open and fight.battle.is_revealed
    }
    if not revealed:
        return None
    fight = revealed[max(revealed)]
    attack, defence = fight.sides
    banners = f"{counted(len(attack.banners), 'banner')} against {len(defence.banners)}"
    return Takeover(
        revision=max(revealed),
        cry="To arms!",
        who=str(fight.order.house),
        deed="attacks",
        what=str(fight.order.region),
        house=fight.order.house,
        detail=f"{banners}. The tally is {attack.points} to {defence.points}.",
    )


# Each gives its latest of this round. Where one action is news twice over, the first here is shown.
# The panel must depend on every aspect that they read.
SOURCES: list[Callable[[CampaignState], Takeover | None]] = [
    champion,
    conquest,
    unhorsing,
    revelation,
]


def takeover(state: CampaignState) -> Context:
    if not state.today.in_play:
        return {}
    found = [news for source in SOURCES if (news := source(state))]
    return {"takeover": max(found, key=lambda news: news.revision)} if found else {}


PANELS = [
    Panel(
        "herald_takeover",
        Access.ANYONE,
        single(takeover),
        BATTLEFIELD | {Aspect.BOUTS, Aspect.BRACKETS},
    )
]
