"""How a player gets in: a personal link or a short code, both reusable until reissued."""

from campaign.models import Player
from campaign.models.cast import new_code, new_link
from campaign.services.actions import Entry, action


def by_link(link: str) -> Player | None:
    return Player.objects.filter(link=link, retired=False).first()


def by_code(typed: str) -> Player | None:
    code = "".join(filter(str.isalnum, typed)).upper()
    return Player.objects.filter(code=code, retired=False).first()


def free_code() -> str:
    while Player.objects.filter(code=(code := new_code())).exists():
        pass
    return code


@action("setup", undoable=False)
def reissue(entry: Entry, player: Player) -> None:
    _renew(player)
    entry.confide(f"{entry.seat(player)} has a new link and code. The old ones no longer work.")


@action("setup", undoable=False)
def recast(entry: Entry, player: Player, person: str) -> None:
    """Put someone else, or nobody, in a seat. The ledger stays; the last person is signed out."""
    _renew(player, person=person)
    entry.confide(f"{entry.seat(player)} is now played by {person or 'nobody'}, with a new code.")


def _renew(player: Player, **values: str) -> None:
    # Sessions and sockets remember the link they came in by, so a new one ends them all.
    Player.objects.filter(pk=player.pk).update(link=new_link(), code=free_code(), **values)
    player.refresh_from_db()
