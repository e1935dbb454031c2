"""Regions changing hands, and going back."""

from campaign.models import Annulment, Region, Title
from campaign.rules.banners import Custody
from campaign.services.actions import Entry, HasSubject
from campaign.services.battlefield.state import Battlefield


def latest(region: Region) -> Title:
    return Title.objects.filter(region=region).latest("pk")


def standing(region: Region) -> Title:
    """The last thing that moved it, and that has not since been corrected or made void."""
    return Title.objects.filter(region=region, is_return=False, annulment=None).latest("pk")


def stays_put(region: Region) -> str:
    return f"{region} has changed hands, so stays put."


def entitle(
    entry: Entry,
    region: Region,
    holder_id: int | None,
    *,
    with_banner: bool = False,
    is_return: bool = False,
) -> None:
    """`with_banner` moves the banner now, unless it has been lent or committed (B10)."""
    before = latest(region).holder_id
    moves_banner = with_banner and _can_move_its_banner(entry, region)
    entry.add(
        Title, region=region, holder_id=holder_id, is_return=is_return, moves_banner=moves_banner
    )
    entry.changes(region)
    entry.names(*filter(None, [before, holder_id]))


def give_back(entry: Entry, contest: HasSubject) -> list[str]:
    """Annul whatever land a bout or battle has moved (W12). Returns what the hall is told."""
    told = []
    given = Title.objects.filter(action__about=contest.subject, is_return=False, annulment=None)
    for title in given.select_related("region"):
        region, is_last = title.region, standing(title.region) == title
        entry.add(Annulment, title=title)
        entry.changes(region)
        if not is_last:
            told.append(stays_put(region))
            continue
        earlier = standing(region)
        former = entry.cast.seats.get(earlier.holder_id or 0)
        former = None if former and former.retired else former
        holder_id = former.pk if former else None
        with_banner = _is_owed_the_banner(entry, earlier, holder_id)
        entitle(entry, region, holder_id, with_banner=with_banner, is_return=True)
        told.append(f"{region} goes back to {former or 'nobody'}.")
    return told


def _is_owed_the_banner(entry: Entry, title: Title, holder_id: int | None) -> bool:
    """Not if they still have it, nor if they won the region only this round."""
    battlefield = Battlefield(entry.cast, entry.today)
    banner = battlefield.banner_of(title.region)
    has_it = (banner and banner.owner.pk) == holder_id
    return not has_it and battlefield.titles_with_banners().filter(pk=title.pk).exists()


def _can_move_its_banner(entry: Entry, region: Region) -> bool:
    banner = Battlefield(entry.cast, entry.today).banner_of(region)
    if banner is None:
        return True
    entry.changes(banner.banner)
    entry.names(banner.owner.pk)
    if banner.fight is None and banner.custody is Custody.KEPT:
        return True
    where = f"committed to {banner.fight}" if banner.fight else f"with {banner.carrier}"
    entry.tell_control(f"The {banner} is {where}, so stays there for this round.")
    return False
