"""What one player may see. However many phones there are, the queries are the same few."""

from collections.abc import Collection
from dataclasses import dataclass

from campaign.hall.kinds import Aspect
from campaign.hall.live.changes import Changes
from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.state import CampaignState
from campaign.models import Forewarning, Player, Purse
from campaign.services.battlefield import muster
from campaign.views.access import Access
from jousts.rules.bout import Format
from jousts.services.proclamations import Terms

# Loans and replies name the few players whom they concern. These can concern anyone.
FIGHTS = {Aspect.PHASE, Aspect.BATTLES, Aspect.LAND}


def purse(state: CampaignState, players: Collection[int]) -> dict[int, Context]:
    seats = state.cast.seats
    return {pk: {"seat": seats[pk], "purse": state.holdings[seats[pk].purse_id]} for pk in players}


@dataclass(frozen=True)
class JoustInvitation:
    joust: int
    house: str
    venue: str
    table: str
    is_host: bool
    attending: bool | None
    # Their papers put them somewhere else, by an overruling.
    is_away: bool


def invitations(state: CampaignState, players: Collection[int]) -> dict[int, Context]:
    """One that has closed is gone, unless they took it up."""
    if not (state.today.is_high_noon or (state.today.in_play and state.today.keeps_secrets)):
        return {pk: {} for pk in players}
    jousts = [(j.pk, Terms.of(j.notice), j.host_ids, j.answers) for j in state.jousts]
    can_reply = state.today.keeps_secrets
    contexts = {}
    for pk in players:
        seat = state.cast.seats[pk]
        is_away = muster.is_away_from_their_joust(state.battlefield, seat)
        mine = tuple(
            JoustInvitation(
                joust, t.house.name, t.venue.name, t.table, pk in hosts, answers.get(pk), is_away
            )
            for joust, t, hosts, answers in jousts
            if pk in hosts or answers.get(pk) or (can_reply and (pk in answers or t.invites(seat)))
        )
        lost = state.round_jousts.lost_bouts.get(seat.subject)
        defeat = Format(lost.format).defeat if lost else ""
        contexts[pk] = {"invitations": mine, "defeat": defeat, "can_reply": can_reply}
    return contexts


def my_round(state: CampaignState, players: Collection[int]) -> dict[int, Context]:
    """Their own row of the muster."""
    if state.today.ended:
        return {pk: {} for pk in players}
    return {
        pk: {
            "row": muster.row(state.battlefield, state.cast.seats[pk], sees_secrets=False),
            "time_of_day": state.today.time_of_day,
            "duels": tuple(duel for duel in state.duels if pk in duel.player_ids),
        }
        for pk in players
    }


def summons(state: CampaignState, players: Collection[int]) -> dict[int, Context]:
    """Before High Noon, only what Control has chosen to warn them of."""
    told: dict[int, Context] = {pk: {} for pk in players}
    if state.today.keeps_secrets:
        warnings = Forewarning.objects.filter(battle__round=state.today.round, player__in=players)
        for warning in warnings.select_related("region", "house"):
            heading = "warnings" if _still_holds(state, warning) else "lapsed"
            told[warning.player_id].setdefault(heading, []).append(warning)
    for pk in players:
        if fights := state.battlefield.summonses(state.cast.seats[pk]):
            told[pk]["fights"] = fights
    return told


def _still_holds(state: CampaignState, warning: Forewarning) -> bool:
    """Not once the order is withdrawn, or is no longer that House's for that region."""
    fight = state.battlefield.fights.get(warning.battle_id)
    warned_of = warning.house, warning.region
    return fight is not None and (fight.order.house, fight.order.region) == warned_of


def paid(state: CampaignState, changes: Changes) -> list[int]:
    owners = state.cast.purse_owners
    return [owners[purse] for purse in changes.ids(Purse) if purse in owners]


def named(state: CampaignState, changes: Changes) -> set[int]:
    return changes.ids(Player)


def _named_or_lending(state: CampaignState, changes: Changes) -> set[int]:
    """What a lent banner may do depends on its carrier, which its owner learns at High Noon."""
    players = named(state, changes)
    loans = state.battlefield.entrusted if players and not state.today.keeps_secrets else []
    return players | {banner.owner.pk for banner in loans if banner.carrier.pk in players}


PANELS = [
    Panel("purse", Access.PLAYER, purse, (), paid),
    Panel(
        "invitations",
        Access.PLAYER,
        invitations,
        {Aspect.PHASE, Aspect.JOUSTS},
        named,
        is_plain=True,
    ),
    Panel(
        "my_round",
        Access.PLAYER,
        my_round,
        FIGHTS | {Aspect.PAPERS},
        _named_or_lending,
        is_plain=True,
    ),
    Panel("summons", Access.PLAYER, summons, FIGHTS),
]
