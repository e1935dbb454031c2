from collections.abc import Callable, Collection, Iterable
from typing import Self, TypeVar

from django.db import models

from campaign.models import Contest, Fact, Player, Purse, Region, Settlement
from campaign.models.fields import TokenFields, choices
from campaign.models.prepared import Prepared, PreparedQuerySet, prefetch, rows_of
from jousts.models.jousts import Joust
from jousts.models.sheets import Npc
from jousts.rules.backing import Backing
from jousts.rules.bout import Format, State
from jousts.rules.settlement import StakedInfamy
from jousts.rules.sides import Pair, Side, pair
from jousts.rules.wager import Wager

SIDES = [(side.value, side.name.lower()) for side in Side]
OWN_ROWS = {
    Format.CUPS: ("fillings", "claims", "passes"),
    Format.TILT: ("tilt_sheets", "precedences", "tilt_entries"),
}

Row = TypeVar("Row", bound="SideOfBout")
Value = TypeVar("Value")


def by_side(rows: Iterable[Row], read: Callable[[Row], Value]) -> Pair[Value]:
    values = {row.side: read(row) for row in rows}
    return pair(lambda side: values[side])


class BoutQuerySet(PreparedQuerySet["Bout"]):
    def open(self) -> Self:
        return self.filter(results=None)

    def not_void(self) -> Self:
        counting = Settlement.objects.counting().filter(bouts=models.OuterRef("pk"))
        return self.filter(models.Q(results=None) | models.Exists(counting)).distinct()

    def outline(self) -> Self:
        """Who rode, for what, and how it ended."""
        return self.select_related("round").prefetch_related("riders", "stakes", "results")

    def in_common(self) -> Self:
        """With the rows that every format has."""
        return (
            self.outline()
            .select_related("cup_rulings", "tilt_rulings")
            .prefetch_related(
                "riders__npc", "stakes__region", "backings", "written_terms", "offers", "handovers"
            )
        )

    def whole(self) -> list["Bout"]:
        return _with_their_own_rows(list(self.in_common()))


def whole_bouts(campaign_id: int, ids: Collection[int]) -> list["Bout"]:
    """Leaving out an id that is no bout of that campaign."""
    return _with_their_own_rows(_bouts(campaign_id, ids))


@Prepared
def _bouts(campaign_id: int, ids: Collection[int]) -> BoutQuerySet:
    return Bout.objects.filter(round__campaign=campaign_id, pk__in=ids).in_common()


def _with_their_own_rows(bouts: list["Bout"]) -> list["Bout"]:
    """Each gets only the rows that it can have, since a tap is mostly these queries."""
    for format_, relations in OWN_ROWS.items():
        prefetch([bout for bout in bouts if bout.format == format_], *relations)
    prefetch([bout for bout in bouts if bout.was_handed_over], "counts", "appeals__answer")
    prefetch([bout for bout in bouts if bout.state is State.DEMURRED], "duels")
    return bouts


class Bout(Contest):
    """What every format shares. Load it `whole()` to read its properties."""

    # None where Control let two players ride who were at no joust.
    joust = models.ForeignKey(Joust, models.PROTECT, null=True, related_name="bouts")
    format = models.CharField(max_length=10, choices=choices(Format))
    staked_infamy = models.CharField(max_length=20, choices=choices(StakedInfamy))

    objects = BoutQuerySet.as_manager()

    def __str__(self) -> str:
        return f"bout {self.number}"

    @property
    def rider_ids(self) -> Pair[int | None]:
        """Each side's player, or None for an NPC."""
        return by_side(rows_of(self, "riders"), lambda rider: rider.player_id)

    @property
    def rider_subjects(self) -> Pair[str]:
        return by_side(rows_of(self, "riders"), lambda rider: rider.subject)

    @property
    def player_ids(self) -> list[int]:
        return [pk for pk in self.rider_ids if pk]

    @property
    def infamy_rule(self) -> StakedInfamy:
        return StakedInfamy(self.staked_infamy)

    @property
    def wager(self) -> Wager:
        return Wager.after((offer.side, offer.tokens) for offer in self.offers.all())

    @property
    def backing(self) -> Pair[Backing]:
        chosen = {row.side: Backing(row.backing) for row in self.backings.all()}
        return pair(lambda side: chosen.get(side, Backing.SELF))

    @property
    def words(self) -> str:
        """Any terms that Control wrote down."""
        return ["", *(terms.words for terms in self.written_terms.all())][-1]

    @property
    def was_handed_over(self) -> bool:
        """Only such a bout has counts or appeals."""
        return bool(rows_of(self, "handovers"))

    @property
    def riders_keep_score(self) -> bool:
        return [False, *(handover.to_riders for handover in rows_of(self, "handovers"))][-1]

    @property
    def staked(self) -> "Pair[Stake] | None":
        """None until the riders agree, and for a bout since corrected to a demurral."""
        stakes = {stake.side: stake for stake in rows_of(self, "stakes")}
        if not stakes or self.state is State.DEMURRED:
            return None
        return pair(lambda side: stakes[side])

    @property
    def state(self) -> State:
        return State(self.result.state) if self.result else State.OPEN

    @property
    def victor(self) -> Side | None:
        result = self.result
        if result is None or result.side is None or result.state != State.WON:
            return None
        return Side(result.side)

    @property
    def demurrer(self) -> Side | None:
        result = self.result
        if result is None or result.side is None or result.state != State.DEMURRED:
            return None
        return Side(result.side)

    @property
    def has_duel(self) -> bool:
        """Whether the rider who demurred has been called to one."""
        side = self.demurrer
        return side is not None and any(
            d.called_id == self.rider_ids[side] for d in self.duels.all()
        )


class SideOfBout(Fact):
    side = models.PositiveSmallIntegerField(choices=SIDES)

    class Meta(Fact.Meta):
        abstract = True


class PlayerOrNpc(SideOfBout):
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    npc = models.ForeignKey(Npc, models.PROTECT, null=True, related_name="+")

    class Meta(SideOfBout.Meta):
        abstract = True

    @property
    def subject(self) -> str:
        if self.player_id:
            return Player.subject_for(self.player_id)
        assert self.npc_id
        return Npc.subject_for(self.npc_id)


class Rider(PlayerOrNpc):
    bout = models.ForeignKey(Bout, models.PROTECT, related_name="riders")

    class Meta(PlayerOrNpc.Meta):
        constraints = [
            models.UniqueConstraint(fields=["bout", "side"], name="one_rider_a_side"),
            models.CheckConstraint(
                condition=models.Q(player__isnull=False, npc__isnull=True)
                | models.Q(player__isnull=True, npc__isnull=False),
                name="a_rider_is_a_player_or_an_npc",
            ),
        ]


class Offer(SideOfBout, TokenFields):
    bout = models.ForeignKey(Bout, models.PROTECT, related_name="offers")


class RiderBacking(SideOfBout):
    bout = models.ForeignKey(Bout, models.PROTECT, related_name="backings")
    backing = models.CharField(max_length=20, choices=choices(Backing))


class WrittenTerms(Fact):
    bout = models.ForeignKey(Bout, models.PROTECT, related_name="written_terms")
    words = models.TextField(blank=True)


class Stake(SideOfBout, TokenFields):
    bout = models.ForeignKey(Bout, models.PROTECT, related_name="stakes")
    purse = models.ForeignKey(Purse, models.PROTECT, related_name="+")
    winnings_to = models.ForeignKey(Purse, models.PROTECT, related_name="+")
    region = models.ForeignKey(Region, models.PROTECT, null=True, related_name="+")
