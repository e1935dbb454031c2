"""What one player may see. However many phones there are, the queries are the same few."""

from collections.abc import Collection
from dataclasses import dataclass

from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.scene import Scene
from campaign.models import EVERYTHING, Player, Purse
from campaign.services import statements
from campaign.services.battlefield import muster
from campaign.views.access import Access
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.services.cup_state import sealed
from jousts.services.proclamations import Terms
from jousts.services.tilt_state import sealed_manoeuvre

LINES_SHOWN = 8


def purse(scene: Scene, players: Collection[int]) -> dict[int, Context]:
    seats = scene.roll.seats
    return {pk: {"seat": seats[pk], "purse": scene.holdings[seats[pk].purse_id]} for pk in players}


def lines(scene: Scene, players: Collection[int]) -> dict[int, Context]:
    purses = {pk: scene.roll.seats[pk].purse_id for pk in players}
    latest = statements.latest(list(purses.values()), LINES_SHOWN)
    return {pk: {"lines": latest[purse_id]} for pk, purse_id in purses.items()}


@dataclass(frozen=True)
class Invitation:
    joust: int
    house: str
    venue: str
    table: str
    is_host: bool
    attending: bool | None


def invitations(scene: Scene, players: Collection[int]) -> dict[int, Context]:
    jousts = [(j.pk, Terms.of(j.notice), j.host_ids, j.answers) for j in scene.lists.jousts]
    can_reply = scene.today.keeps_secrets and scene.today.in_play
    shared: dict[object, Context] = {}
    contexts = {}
    for pk in players:
        seat = scene.roll.seats[pk]
        mine = tuple(
            Invitation(joust, t.house.name, t.venue.name, t.table, pk in hosts, answers.get(pk))
            for joust, t, hosts, answers in jousts
            if pk in hosts or pk in answers or t.invites(seat)
        )
        facts = {"invitations": mine, "is_unhorsed": pk in scene.lists.unhorsed}
        contexts[pk] = shared.setdefault(tuple(facts.values()), facts | {"can_reply": can_reply})
    return contexts


def my_bout(scene: Scene, players: Collection[int]) -> dict[int, Context]:
    """Their open bout, or else their last of this round."""
    no_bout: Context = {}
    contexts = dict.fromkeys(players, no_bout)
    for bout in sorted(scene.bouts, key=lambda bout: bout.result is None):
        card = scene.cards[bout.pk]
        claims = sealed(bout, card.cups.number) if card.cups else (None, None)
        chosen = sealed_manoeuvre(bout)
        for corner in card.corners:
            if corner.player_id and corner.player_id in contexts:
                contexts[corner.player_id] = {
                    "card": card,
                    "me": corner,
                    "claim": claims[corner.side],
                    "manoeuvre": chosen.manoeuvre if chosen and corner.has_sealed else None,
                    "manoeuvres": list(Manoeuvre),
                }
    return contexts


def orders(scene: Scene, players: Collection[int]) -> dict[int, Context]:
    """Their own row of the muster."""
    return {
        pk: {
            "row": muster.row(scene.field, scene.roll.seats[pk], for_control=False),
            "duels": [d for d in scene.duels if pk in (d["caller"].pk, d["called"].pk)],
        }
        for pk in players
    }


def summons(scene: Scene, players: Collection[int]) -> dict[int, Context]:
    not_summoned: Context = {}
    called = {pk: scene.field.summonses(scene.roll.seats[pk]) for pk in players}
    return {pk: {"fights": fights} if fights else not_summoned for pk, fights in called.items()}


def _themselves(scene: Scene, pk: int) -> list[str]:
    return [Player.subject_for(pk), Purse.subject_for(scene.roll.seats[pk].purse_id)]


PANELS = [
    Panel("purse", Access.PLAYER, purse, (), own=_themselves),
    Panel("lines", Access.PLAYER, lines, (), own=_themselves),
    Panel("invitations", Access.PLAYER, invitations, {EVERYTHING, "joust"}, own=_themselves),
    Panel("orders", Access.PLAYER, orders, {EVERYTHING, "battle", "region"}, own=_themselves),
    Panel("summons", Access.PLAYER, summons, {EVERYTHING, "battle", "region"}),
    Panel("my_bout", Access.PLAYER, my_bout, {EVERYTHING, "bout", "joust", "region"}),
]
