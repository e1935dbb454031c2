"""A round's jousts and bouts, and who may ride in them."""

from collections.abc import Collection, Iterator
from functools import cached_property

from django.db.models import QuerySet

from campaign.models import Round
from campaign.models.prepared import Prepared
from campaign.rules.refusal import Objection, Refusal
from campaign.services.cast import Seat
from jousts.models import Bout, Joust, PlayerSheet
from jousts.rules.bout import Format, State
from jousts.rules.sides import Pair
from jousts.services.riders import Jouster


class RoundJousts:
    def __init__(self, round_: Round | None) -> None:
        self.round = round_

    @classmethod
    def already_read(
        cls, round_: Round | None, jousts: list[Joust], bouts: list[Bout]
    ) -> "RoundJousts":
        known = cls(round_)
        known.jousts, known.bouts = jousts, bouts
        return known

    @cached_property
    def jousts(self) -> list[Joust]:
        return _jousts(self.round.pk) if self.round else []

    @cached_property
    def bouts(self) -> list[Bout]:
        return _bouts(self.round.pk) if self.round else []

    @cached_property
    def joust_of(self) -> dict[int, Joust]:
        return {pk: joust for joust in self.jousts for pk in joust.jouster_ids}

    @cached_property
    def sheetless(self) -> set[int]:
        """The jousters at a tilt who have no sheet to ride with (T1)."""
        tilts = (joust for joust in self.jousts if joust.notice.format == Format.TILT)
        tilting = {pk for joust in tilts for pk in joust.jouster_ids}
        return tilting - set(_with_sheets(tilting))

    @cached_property
    def riding(self) -> dict[int, Bout]:
        """Each player's open bout."""
        return {pk: b for b in self.bouts if b.state is State.OPEN for pk in b.player_ids}

    @cached_property
    def unhorsed(self) -> set[int | None]:
        return {bout.rider_ids[bout.victor.other] for bout in self.bouts if bout.victor is not None}

    @cached_property
    def ridden(self) -> set[int]:
        started = (b for b in self.bouts if b.staked and b.state is not State.VOID)
        return {pk for bout in started for pk in bout.player_ids} | self.riding.keys()

    def joust_for(self, riders: Pair[Jouster]) -> Joust | None:
        """Where these two would meet. Two NPCs go to a tilt if there is one."""
        if seats := [rider for rider in riders if isinstance(rider, Seat)]:
            return next((self.joust_of[s.pk] for s in seats if s.pk in self.joust_of), None)
        return min(self.jousts, key=lambda j: j.notice.format != Format.TILT, default=None)

    def against_riding(self, rider: Jouster, *, is_drawn: bool = False) -> Iterator[Refusal]:
        """Why this rider may not ride now, the refusal that stands first."""
        if bout := self.open_bout_of.get(rider.subject):
            yield Refusal(f"{rider} is already in {bout}. Finish that first.", clause="W1")
        # An NPC is a jouster at any joust (T1).
        if not (rider.pk in self.joust_of if isinstance(rider, Seat) else self.jousts):
            yield Objection(f"{rider} is not at a joust.", clause="W1", about=rider.subject)
        if not is_drawn and (lost := self.lost_bouts.get(rider.subject)):
            yield Objection(
                f"{rider} has {Format(lost.format).defeat}, and rides no more this round.",
                clause="W11",
                about=rider.subject,
            )
        if isinstance(rider, Seat):
            yield from rider.if_held("ride")

    def bar_to_queueing(self, rider: Jouster, joust_id: int) -> str:
        """Why they cannot wait for a bout at that joust. Being in one now is no bar."""
        if rider.retired:
            return f"{rider} has been retired."
        for refusal in self.against_riding(rider):
            if isinstance(refusal, Objection):
                return refusal.sentence
        if isinstance(rider, Seat) and self.joust_of[rider.pk].pk != joust_id:
            return f"{rider} is at {self.joust_of[rider.pk]}."
        return ""

    @cached_property
    def open_bout_of(self) -> dict[str, Bout]:
        """By the rider's subject, so NPCs too."""
        return {who: b for b in self.bouts if b.state is State.OPEN for who in b.rider_subjects}

    @cached_property
    def lost_bouts(self) -> dict[str, Bout]:
        """By the loser's subject."""
        return {b.rider_subjects[b.victor.other]: b for b in self.bouts if b.victor is not None}


@Prepared
def _jousts(round_id: int) -> QuerySet[Joust]:
    return Joust.objects.announced().filter(announcement__round=round_id).whole()


@Prepared
def _bouts(round_id: int) -> QuerySet[Bout]:
    return Bout.objects.filter(round=round_id).outline()


@Prepared
def bout_ids(round_id: int) -> QuerySet[Bout, int]:
    return Bout.objects.filter(round=round_id).values_list("pk", flat=True)


@Prepared
def _with_sheets(player_ids: Collection[int]) -> QuerySet[PlayerSheet, int]:
    return PlayerSheet.objects.filter(player__in=player_ids).values_list("player", flat=True)
