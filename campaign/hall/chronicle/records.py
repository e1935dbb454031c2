"""What has been won, counted by id: bouts, battles and land, each as last corrected."""

from collections import Counter
from dataclasses import dataclass, field, fields
from functools import lru_cache

from django.db.models import Count, Q, QuerySet

from campaign.hall.chronicle import results
from campaign.hall.chronicle.editions import Edition
from campaign.models import Battle, Campaign, Part, Round, Title
from campaign.services.cast import Cast
from jousts.models import Announcement, Bout, Pass, Rider, Stake
from jousts.rules.bout import Format
from jousts.services import summaries
from jousts.services.knockout_state import draws_at

EDITIONS_KEPT = 8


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
    def of(cls, campaign: Campaign) -> "Records":
        """Only the present round is read afresh."""
        if (edition := Edition.of_ended_rounds(campaign)) is None:
            return cls()
        present = campaign.rounds.filter(number=edition.round_number)
        return _of_ended(edition) + _read(campaign, present)

    def __add__(self, other: "Records") -> "Records":
        totals = {one.name: getattr(self, one.name).copy() for one in fields(self)}
        for name, total in totals.items():
            total.update(getattr(other, name))
        return Records(**totals)


@lru_cache(EDITIONS_KEPT)
def _of_ended(edition: Edition) -> Records:
    campaign = Campaign.objects.get(pk=edition.campaign_id)
    return _read(campaign, campaign.rounds.filter(number__lt=edition.round_number))


def _read(campaign: Campaign, rounds: QuerySet[Round]) -> Records:
    records = Records()
    round_ids = list(rounds.values_list("pk", flat=True))
    bouts = Bout.objects.filter(round__in=round_ids)
    battles = Battle.objects.filter(round__in=round_ids, verdict__isnull=False).standing()
    ridden = _count_bouts(records, bouts)
    fought = _count_battles(records, battles)
    _count_land(records, [*map(Bout.subject_for, ridden), *map(Battle.subject_for, fought)])
    jousts = Announcement.objects.filter(round__in=round_ids).values_list("joust", flat=True)
    champions = (draw.bracket.champion for draw in draws_at(jousts, Cast(campaign)).values())
    records.knockouts_won.update(filter(None, champions))
    return records


def _count_bouts(records: Records, bouts: QuerySet[Bout]) -> dict[int, str]:
    """Returns the format of each that was won or drawn."""
    riders = results.ridden(Rider.objects.filter(bout__in=bouts))
    formats = {}
    for bout, format_, player, side, victor in riders.values_list(
        "bout", "bout__format", "player", "side", "victor"
    ):
        formats[bout] = format_
        if player:
            records.bouts_ridden[player] += 1
            records.bouts_won[player] += side == victor
    stakes = Stake.objects.filter(bout__in=formats).values_list("bout", "side", "renown", "infamy")
    # A correction stakes again, and the latest wins.
    latest = {(bout, side): renown + infamy for bout, side, renown, infamy in stakes}
    for (bout, _), tokens in latest.items():
        records.tokens_staked[bout] += tokens
    passes = Pass.objects.filter(bout__in=formats).order_by().values_list("bout")
    records.passes.update(dict(passes.annotate(Count("pk"))))
    tilts = [pk for pk, format_ in formats.items() if format_ == Format.TILT]
    for tilt in Bout.objects.filter(pk__in=tilts).whole():
        records.passes[tilt.pk] = summaries.passes_ridden(tilt)
    return formats


def _count_battles(records: Records, battles: QuerySet[Battle]) -> dict[int, int]:
    """Returns the army that won each."""
    victors = {}
    for pk, victor, tally in battles.values_list(
        "pk", results.battle_victor("verdict"), "verdict__tally"
    ):
        victors[pk] = victor
        records.points[pk] = sum(points for army in tally for _, points in army)
    parts = Part.objects.filter(verdict__battle__in=victors)
    for battle, player, army in parts.values_list("verdict__battle", "player", "army"):
        records.battles_fought[player] += 1
        records.battles_won[player] += army == victors[battle]
    return victors


def _count_land(records: Records, contests: list[str]) -> None:
    won = Title.objects.filter(~Q(holder=None), is_return=False, annulment=None)
    records.regions_won.update(
        won.filter(action__about__in=contests).values_list("holder", flat=True)
    )
