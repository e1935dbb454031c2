"""Regions won and lost at the lists (W8)."""

from campaign.models import Region, Round
from campaign.rules import titles
from campaign.rules.refusal import Objection, Question, Refusal
from campaign.rules.results import When
from campaign.services.actions import Entry
from campaign.services.battlefield.state import Battlefield
from campaign.services.cast import Cast, Seat
from jousts.models import Bout, Stake


def check(entry: Entry, rider: Seat, region: Region, field: str) -> None:
    """A region cannot be staked twice, because its holder rides one bout at a time."""
    entry.reads(region)
    if entry.cast.lands[region.pk].holder_id != rider.pk:
        raise Refusal(f"{rider} does not hold {region}.", clause="W8", field=field)
    fights = Battlefield(entry.cast, entry.today).fights.values()
    if any(fight.is_open and fight.order.region == region for fight in fights):
        sentence = f"{region} is under attack, so cannot be staked."
        entry.add_objections(Objection(sentence, clause="W8", about=region.subject))


def has_dropped_out(cast: Cast, bout: Bout, stake: Stake) -> bool:
    """Of an open bout: whether the region has left its rider's hands since it was staked."""
    if stake.region_id is None:
        return False
    is_still_theirs = cast.lands[stake.region_id].holder_id == bout.rider_ids[stake.side]
    return not is_still_theirs or changed_hands_during(cast, bout, stake.region_id, ended=None)


def changed_hands_during(cast: Cast, bout: Bout, region_id: int, ended: When | None) -> bool:
    """A bout for land starts as it opens, so that is when its regions were staked."""
    began = When(bout.round.number, bout.action.revision)
    return any(
        grant.region_id == region_id and began < grant.when and (not ended or grant.when < ended)
        for grant, _ in cast.passings
    )


def ask_unless_held(entry: Entry, rider: Seat, region: Region, when: When) -> None:
    """Not a refusal, since the result that gave it to them may be waiting to be put right."""
    holder = entry.cast.seat(titles.holders_before(entry.cast.grants, when).get(region.pk))
    if holder != rider:
        sentence = (
            f"By the record, {region} was then held by {holder or 'nobody'}, not {rider}. "
            f"If {rider} did not stake it, take it out of the stake."
        )
        entry.ask(Question(sentence, go_ahead="Record it all the same"))


def staked_regions(round_: Round | None) -> dict[int, str]:
    """A caution for each region that is staked in an open bout, by the region's id."""
    stakes = Stake.objects.filter(bout__round=round_, bout__results=None).exclude(region=None)
    return {
        region: f"{name} is staked in bout {bout}."
        for region, name, bout in stakes.values_list("region", "region__name", "bout__number")
    }
