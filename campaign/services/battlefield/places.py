"""Where each character is (P1, P3). This is secret from all but Control and their own player."""

from typing import Any

from django.db.models import Exists, Max, OuterRef, QuerySet

from campaign.models import Campaign, Occupation, Papers
from campaign.rules import titles
from campaign.services.cast import Cast


def places(cast: Cast) -> dict[int, int]:
    """Each player's region, where it is known. None is, until a campaign's first papers."""
    papers = _latest(Papers.objects.standing().filter(round__campaign=cast.campaign), "region")
    if not papers:
        return {}
    # Attending replaces earlier papers, and withdrawing restores them: the latest standing wins.
    moves = sorted([*papers, *_latest(_attendances(cast.campaign), "venue")])
    return _at_first(cast) | {player: region for _, player, region in moves}


def _attendances(campaign: Campaign) -> QuerySet[Occupation]:
    later = Occupation.objects.filter(
        round=OuterRef("round"), player=OuterRef("player"), pk__gt=OuterRef("pk")
    )
    return Occupation.objects.filter(~Exists(later), round__campaign=campaign).exclude(venue=None)


def _latest(moves: QuerySet[Any], to: str) -> list[tuple[int, int, int]]:
    """Each player's last, as its action, the player and the region."""
    last = moves.order_by().values("player").annotate(last=Max("pk")).values("last")
    return list(moves.filter(pk__in=last).values_list("action", "player", to))


def _at_first(cast: Cast) -> dict[int, int]:
    """A home region that they held as play began."""
    holders = titles.holders(grant for grant in cast.grants if grant.is_from_set_up)
    homes: dict[int, int] = {}
    for pk, land in cast.lands.items():
        holder = cast.seat(holders.get(pk))
        if holder and holder.house.pk == land.region.home_id:
            homes.setdefault(holder.pk, pk)
    return homes
