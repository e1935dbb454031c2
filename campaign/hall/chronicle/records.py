"""What has been won, counted by id: bouts, battles and land."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, fields
from functools import lru_cache

from django.db.models import Count

from campaign.hall.chronicle import events
from campaign.hall.chronicle.events.contests import BattleEvent, BoutEvent
from campaign.hall.chronicle.last_changes import LastChange
from campaign.models import Campaign, Verdict
from campaign.services.cast import Cast, Seat
from jousts.models import Announcement, Bout, Pass, Stake
from jousts.rules.bout import Format
from jousts.services import summaries
from jousts.services.knockout_state import draws_at

RECORDS_KEPT = 8


@dataclass(frozen=True)
class Records:
    # By player.
    bouts_ridden: Counter[int] = field(default_factory=Counter)
    bouts_won: Counter[int] = field(default_factory=Counter)
    battles_fought: Counter[int] = field(default_factory=Counter)
    battles_won: Counter[int] = field(default_factory=Counter)
    regions_won: Counter[int] = field(default_factory=Counter)
    # By the rider's subject, since an NPC may be champion.
    knockouts_won: Counter[str] = field(default_factory=Counter)
    # By bout.
    tokens_staked: Counter[int] = field(default_factory=Counter)
    passes: Counter[int] = field(default_factory=Counter)
    # By battle: both armies' together.
    points: Counter[int] = field(default_factory=Counter)

    @classmethod
    def of(cls, cast: Cast) -> "Records":
        """Only the present round is read afresh."""
        if (last_change := LastChange.of_ended_rounds(cast.campaign)) is None:
            return cls()
        return _of_ended(last_change) + _read(cast, [last_change.round_number])

    def __add__(self, other: "Records") -> "Records":
        totals = {one.name: getattr(self, one.name).copy() for one in fields(self)}
        for name, total in totals.items():
            total.update(getattr(other, name))
        return Records(**totals)


@lru_cache(RECORDS_KEPT)
def _of_ended(last_change: LastChange) -> Records:
    cast = Cast(Campaign.objects.get(pk=last_change.campaign_id))
    return _read(cast, range(1, last_change.round_number))


def _read(cast: Cast, round_numbers: Collection[int]) -> Records:
    records, played = Records(), events.in_public(cast, round_numbers)
    bouts = [event for event in played if isinstance(event, BoutEvent) and event.was_ridden]
    battles = [event for event in played if isinstance(event, BattleEvent)]
    _count_bouts(records, bouts)
    _count_battles(records, battles)
    for event in (one for one in played if isinstance(one, BoutEvent | BattleEvent)):
        records.regions_won.update(one.holder.pk for one in event.transfers if one.holder)
    jousts = Announcement.objects.filter(
        round__campaign=cast.campaign, round__number__in=round_numbers
    ).values_list("joust", flat=True)
    champions = (draw.bracket.champion for draw in draws_at(jousts, cast).values())
    records.knockouts_won.update(filter(None, champions))
    return records


def _count_bouts(records: Records, ridden: list[BoutEvent]) -> None:
    ids = [event.bout.pk for event in ridden]
    stakes = Stake.objects.filter(bout__in=ids).values_list("bout", "side", "renown", "infamy")
    # Putting a bout right stakes it again, and the latest wins.
    staked = {(bout, side): renown + infamy for bout, side, renown, infamy in stakes}
    passes = {bout: count for format_ in Format for bout, count in _passes(format_, ids).items()}
    for event in ridden:
        pk = event.bout.pk
        records.bouts_ridden.update(event.player_ids)
        if isinstance(event.victor, Seat):
            records.bouts_won[event.victor.pk] += 1
        records.tokens_staked[pk] = staked.get((pk, 0), 0) + staked.get((pk, 1), 0)
        records.passes[pk] = passes.get(pk, 0)


def _passes(format_: Format, bout_ids: Collection[int]) -> dict[int, int]:
    """Of those among the bouts that have that format."""
    match format_:
        case Format.CUPS:
            rows = Pass.objects.filter(bout__in=bout_ids).order_by().values_list("bout")
            return dict(rows.annotate(Count("pk")))
        case Format.TILT:
            tilts = Bout.objects.filter(pk__in=bout_ids, format=format_).whole()
            return {tilt.pk: summaries.passes_ridden(tilt) for tilt in tilts}


def _count_battles(records: Records, fought: list[BattleEvent]) -> None:
    verdicts = Verdict.objects.filter(battle__in=[event.battle.pk for event in fought])
    tallies = dict(verdicts.values_list("battle", "tally"))
    for event in fought:
        pk = event.battle.pk
        records.points[pk] = sum(points for army in tallies[pk] for _, points in army)
        records.battles_fought.update(event.player_ids)
        records.battles_won.update(p for p, army in event.armies.items() if army is event.victor)
