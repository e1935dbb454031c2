"""News that takes the whole screen for a few seconds.

The panel holds only the latest that still stands. So they cannot pile up, and one that is undone
is gone. static/js/herald/takeover.js shows it if it is new.
"""

from collections.abc import Callable
from dataclasses import dataclass

from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.state import EVERY_BOUT, CampaignState
from campaign.models import House, Title
from campaign.rules.kinds import Kind
from campaign.views.access import Access

# Not land that Control hands over, nor a correction.
CONTESTS = (Kind.BATTLE, Kind.BOUT, Kind.PASS, Kind.DUEL)


@dataclass(frozen=True, kw_only=True)
class Takeover:
    """It reads as a sentence: `who`, `deed`, `what`."""

    action_id: int
    cry: str
    who: str
    deed: str
    what: str
    # Whose shield is raised, and whose falls. An NPC has none.
    house: House | None
    fallen: tuple[House | None, ...] = ()


def champion(state: CampaignState) -> Takeover | None:
    found = []
    for joust in state.jousts:
        if (draw := state.draws.get(joust.pk)) and draw.champion:
            where = state.campaign if state.campaign.is_tourney else joust.notice.venue
            found.append(
                Takeover(
                    action_id=draw.last_word,
                    cry="Champion!",
                    who=str(draw.champion),
                    deed="is the champion of",
                    what=str(where),
                    house=draw.champion.house,
                )
            )
    return max(found, key=lambda news: news.action_id, default=None)


def conquest(state: CampaignState) -> Takeover | None:
    title = Title.objects.filter(
        region__campaign=state.campaign,
        action__round_number=state.today.number,
        action__kind__in=CONTESTS,
        holder__isnull=False,
        is_return=False,
        annulment=None,
    ).last()
    if title is None:
        return None
    holder = state.cast.seats[title.holder_id or 0]
    return Takeover(
        action_id=title.action_id,
        cry="Conquest!",
        who=str(holder),
        deed="takes",
        what=str(state.cast.lands[title.region_id].region),
        house=holder.house,
    )


def unhorsing(state: CampaignState) -> Takeover | None:
    """A result that has been corrected is no longer news."""
    won = {
        bout.result.action_id: bout
        for bout in state.bouts
        if bout.result and bout.victor is not None and len(bout.results.all()) == 1
    }
    if not won:
        return None
    latest = max(won)
    loser, victor = sorted(state.display(won[latest]).riders, key=lambda rider: rider.is_victor)
    return Takeover(
        action_id=latest,
        # A tilt can be lost on the count.
        cry="Unhorsed!" if loser.is_unhorsed else "Victory!",
        who=str(victor.seat),
        deed="unhorses" if loser.is_unhorsed else "beats",
        what=str(loser.seat),
        house=victor.seat.house,
        fallen=(loser.seat.house,),
    )


# Each gives its latest of this round. Where one action is news twice over, the first here is shown.
# The panel must depend on every aspect that they read.
SOURCES: list[Callable[[CampaignState], Takeover | None]] = [champion, conquest, unhorsing]


def takeover(state: CampaignState) -> Context:
    if not state.today.in_play:
        return {}
    found = [news for source in SOURCES if (news := source(state))]
    if not found:
        return {}
    latest = max(found, key=lambda news: news.action_id)
    revisions = state.campaign.actions.values_list("revision", flat=True)
    return {"takeover": latest, "revision": revisions.get(pk=latest.action_id)}


PANELS = [
    Panel(
        "herald_takeover",
        Access.ANYONE,
        single(takeover),
        EVERY_BOUT | {Aspect.BOUTS, Aspect.BRACKETS},
    )
]
