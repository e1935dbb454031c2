"""How a player gets in: a personal link or a short code, both reusable until reissued."""

from django.db.models import QuerySet
from django.utils import timezone

from campaign.models import Player
from campaign.models.cast import new_code, new_link
from campaign.models.prepared import Prepared
from campaign.rules import subjects
from campaign.rules.kinds import Kind
from campaign.services import practice
from campaign.services.actions import Entry, action

# The subject of an action that does nothing but give a seat a new card.
CARD = "card"


def by_link(link: str) -> Player | None:
    return _linked.first(link)


@Prepared
def _linked(link: str) -> QuerySet[Player]:
    return Player.objects.filter(link=link, retired=False).select_related("campaign")


def note_arrival(player: Player) -> None:
    """Like an account's last login, this is no part of the game, so it is not an action."""
    # By link, so that a card reissued at this very moment is not marked as used.
    Player.objects.filter(link=player.link).update(signed_in=timezone.now())


def free_code() -> str:
    return free_codes(1)[0]


def free_codes(count: int) -> list[str]:
    codes: set[str] = set()
    while len(codes) < count:
        drawn = {new_code() for _ in range(count - len(codes))}
        codes |= drawn - set(Player.objects.filter(code__in=drawn).values_list("code", flat=True))
    return list(codes)


def new_card(player: Player) -> dict[str, object]:
    """Sessions and sockets remember the link they came in by, so a new one ends them all."""
    return {
        "link": new_link(),
        "code": free_code(),
        "card_edition": player.card_edition + 1,
        "signed_in": None,
    }


@action(Kind.SETUP, undoable=False)
def reissue(entry: Entry, player: Player) -> None:
    _renew(entry, player)
    entry.log_private(f"{entry.seat(player)} has a new link and code. The old ones no longer work.")


@action(Kind.SETUP, undoable=False)
def recast(entry: Entry, player: Player, person: str) -> None:
    """Put someone else, or nobody, in a seat. The ledger stays; the last person is signed out."""
    _renew(entry, player, person=person)
    practice.end(entry)
    entry.log_private(
        f"{entry.seat(player)} is now played by {person or 'nobody'}, with a new code."
    )


def _renew(entry: Entry, player: Player, **values: str) -> None:
    entry.reads(subjects.name(CARD, player.pk))
    player.refresh_from_db()
    Player.objects.filter(pk=player.pk).update(**new_card(player), **values)
    player.refresh_from_db()
