"""Regions won and lost at the lists (W8). Each function returns what Control should be told."""

from campaign.models import Region, Title
from campaign.rules.refusal import Objection, Refusal
from campaign.services import cast_changes
from campaign.services.actions import Entry
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Seat
from jousts.models import Conveyance, Result, Stake


def check(entry: Entry, rider: Seat, region: Region, field: str) -> None:
    """Only its holder stakes it, and they are in one open bout: so the region is too."""
    entry.reads(region)
    if _title(region).holder_id != rider.pk:
        raise Refusal(f"{rider} does not hold {region}.", clause="W8", field=field)
    fights = Battlefield(entry.cast, entry.today).fights.values()
    if any(fight.is_open and fight.order.region == region for fight in fights):
        sentence = f"{region} is under attack, so cannot be staked."
        entry.add_objections(Objection(sentence, clause="W8", about=region.subject))


def has_dropped_out(stake: Stake) -> bool:
    return stake.region is not None and _title(stake.region).action_id > stake.action_id


def convey(entry: Entry, result: Result, stake: Stake, loser: Seat, victor: Seat) -> list[str]:
    if (region := stake.region) is None:
        return []
    entry.reads(region)
    moved_meanwhile = stake.action != entry.action and has_dropped_out(stake)
    if moved_meanwhile or _title(region).holder_id != loser.pk:
        return [f"{region} has changed hands, so stays put."]
    cast_changes.entitle(entry, region, victor.pk)
    entry.add(Conveyance, result=result, region=region, former_holder_id=loser.pk)
    return [f"{region} is now held by {victor}."]


def give_back(entry: Entry, result: Result | None) -> list[str]:
    conveyance = Conveyance.objects.filter(result=result).first()
    if conveyance is None:
        return []
    region = conveyance.region
    entry.reads(region)
    if _title(region).action_id != conveyance.action_id:
        return [f"{region} has changed hands, so stays put."]
    cast_changes.entitle(entry, region, conveyance.former_holder_id)
    return [f"{region} goes back to {entry.cast.seats[conveyance.former_holder_id]}."]


def _title(region: Region) -> Title:
    return Title.objects.filter(region=region).latest("pk")
