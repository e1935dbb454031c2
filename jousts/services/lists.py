"""The lists: a round's jousts and bouts, and who may ride in them."""

from collections.abc import Iterator
from functools import cached_property

from campaign.models import Round
from campaign.rules.refusal import Objection, Refusal
from campaign.services.roll import Seat
from jousts.models import Bout, Joust
from jousts.rules.bout import State


class Lists:
    def __init__(self, round_: Round | None) -> None:
        self.round = round_

    @cached_property
    def jousts(self) -> list[Joust]:
        return list(Joust.objects.announced().filter(announcement__round=self.round).whole())

    @cached_property
    def bouts(self) -> list[Bout]:
        return list(Bout.objects.filter(round=self.round).outline())

    @cached_property
    def joust_of(self) -> dict[int, Joust]:
        return {pk: joust for joust in self.jousts for pk in joust.jouster_ids}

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

    def against_riding(self, seat: Seat) -> Iterator[Refusal]:
        """Why this player may not ride now, the refusal that stands first."""
        if seat.pk in self.riding:
            yield Refusal(
                f"{seat} is already in {self.riding[seat.pk]}. Finish that first.", clause="W1"
            )
        if seat.pk not in self.joust_of:
            yield Objection(f"{seat} is not at a joust.", clause="W1", about=seat.subject)
        if seat.pk in self.unhorsed:
            yield Objection(
                f"{seat} has been unhorsed, and rides no more this round.",
                clause="W11",
                about=seat.subject,
            )
        yield from seat.if_held("ride")
