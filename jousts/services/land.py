"""Regions won and lost at the lists (W8). Each function returns what Control should be told."""

from campaign.models import Region, Round
from campaign.rules.refusal import Objection, Refusal
from campaign.services import titles
from campaign.services.actions import Entry
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Seat
from jousts.models import Conveyance, Result, Stake


def check(entry: Entry, rider: Seat, region: Region, field: str) -> None:
    """Only its holder stakes it, and they are in one open bout: so the region is too."""
    entry.reads(region)
    if titles.latest(region).holder_id != rider.pk:
        raise Refusal(f"{rider} does not hold {region}.", clause="W8", field=field)
    fights = Battlefield(entry.cast, entry.today).fights.values()
    if any(fight.is_open and fight.order.region == region for fight in fights):
        sentence = f"{region} is under attack, so cannot be staked."
        entry.add_objections(Objection(sentence, clause="W8", about=region.subject))


def has_dropped_out(stake: Stake) -> bool:
    return stake.region is not None and titles.standing(stake.region).action_id > stake.action_id


def convey(entry: Entry, result: Result, stake: Stake, loser: Seat, victor: Seat) -> list[str]:
    if (region := stake.region) is None:
        return []
    entry.reads(region)
    first = Result.objects.filter(bout=result.bout).earliest("pk")
    is_correction = first != result
    # A correction stakes it afresh, so what counts is whether it has moved since the bout ended.
    since = first.action_id if is_correction else stake.action_id
    if titles.standing(region).action_id > since or titles.latest(region).holder_id != loser.pk:
        return [titles.stays_put(region)]
    # Had it been recorded rightly, the banner would have followed by now.
    with_banner = is_correction and result.bout.round != entry.today.round
    titles.entitle(entry, region, victor.pk, with_banner=with_banner)
    entry.add(Conveyance, result=result, region=region, former_holder_id=loser.pk)
    return [f"{region} is now held by {victor}."]


def staked_regions(round_: Round | None) -> dict[int, str]:
    """A caution for each region that is staked in an open bout, by the region's id."""
    stakes = Stake.objects.filter(bout__round=round_, bout__results=None).exclude(region=None)
    return {
        region: f"{name} is staked in bout {bout}."
        for region, name, bout in stakes.values_list("region", "region__name", "bout__number")
    }
