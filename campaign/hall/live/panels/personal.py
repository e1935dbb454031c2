"""What one player may see. However many phones there are, the queries are the same few."""

from collections.abc import Collection
from dataclasses import dataclass

from campaign.hall.live.news import News
from campaign.hall.live.panel import Context, Panel
from campaign.hall.live.scene import Scene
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
    contexts = {}
    for pk in players:
        seat = scene.roll.seats[pk]
        mine = tuple(
            Invitation(joust, t.house.name, t.venue.name, t.table, pk in hosts, answers.get(pk))
            for joust, t, hosts, answers in jousts
            if pk in hosts or pk in answers or t.invites(seat)
        )
        is_unhorsed = pk in scene.lists.unhorsed
        contexts[pk] = {"invitations": mine, "is_unhorsed": is_unhorsed, "can_reply": can_reply}
    return contexts


def my_bout(scene: Scene, players: Collection[int]) -> dict[int, Context]:
    """Their open bout, or else their last of this round."""
    contexts: dict[int, Context] = {pk: {} for pk in players}
    theirs = [bout for bout in scene.bouts if not contexts.keys().isdisjoint(bout.player_ids)]
    for bout in sorted(theirs, key=lambda bout: bout.result is None):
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
            "row": muster.row(scene.field, scene.roll.seats[pk], sees_secrets=False),
            "duels": tuple(duel for duel in scene.duels if pk in duel.player_ids),
        }
        for pk in players
    }


def summons(scene: Scene, players: Collection[int]) -> dict[int, Context]:
    called = {pk: scene.field.summonses(scene.roll.seats[pk]) for pk in players}
    return {pk: {"fights": fights} if fights else {} for pk, fights in called.items()}


def _paid(scene: Scene, news: News) -> list[int]:
    owners = scene.roll.purse_owners
    return [owners[purse] for purse in news.ids("purse") if purse in owners]


def _named(scene: Scene, news: News) -> set[int]:
    return news.ids("player")


def _riding(scene: Scene, news: News) -> set[int]:
    """A pass names only its bout."""
    moved = news.ids("bout")
    return _named(scene, news) | {pk for b in scene.bouts if b.pk in moved for pk in b.player_ids}


PANELS = [
    Panel("purse", Access.PLAYER, purse, (), _paid),
    Panel("lines", Access.PLAYER, lines, (), _paid),
    Panel("invitations", Access.PLAYER, invitations, {"phase", "joust"}, _named, is_plain=True),
    Panel("orders", Access.PLAYER, orders, {"phase", "battle", "region"}, _named, is_plain=True),
    Panel("summons", Access.PLAYER, summons, {"phase", "battle", "region"}),
    Panel("my_bout", Access.PLAYER, my_bout, {"phase", "joust", "region"}, _riding),
]
