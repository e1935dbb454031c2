"""Who has sent what, House by House, since Control chases papers table by table."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from campaign.hall.daybreak import inbox
from campaign.hall.kinds import Aspect
from campaign.hall.live.panel import Context, Panel, single
from campaign.hall.live.state import BATTLEFIELD, CampaignState
from campaign.models import Dispatch, House
from campaign.rules.banners import Custody
from campaign.rules.dispatches import Sort
from campaign.rules.kinds import Kind
from campaign.services.battlefield import muster
from campaign.services.cast import Seat
from campaign.views.access import Access

# How many of the latest papers are listed, for one who types without looking up.
READ_BACK = 3


@dataclass(frozen=True)
class Sender:
    seat: Seat
    owes_papers: bool
    # Such as "Saltmarsh", or "No papers".
    papers: str
    still_at: str
    # The region that they are in, by papers or for want of them.
    place_id: int | None
    # A word or two for each other thing that they have sent.
    sent: list[str]


@dataclass(frozen=True)
class HouseTable:
    house: House
    senders: list[Sender]

    @property
    def missing(self) -> int:
        return sum(sender.owes_papers for sender in self.senders)


def houses(state: CampaignState) -> Context:
    sent = _sent(state)
    tables = [
        HouseTable(house, [_sender(state, seat, sent[seat.pk]) for seat in seats])
        for house, seats in groupby(state.cast.playing, key=lambda seat: seat.house)
    ]
    total, missing = len(state.cast.playing), sum(table.missing for table in tables)
    papers = state.campaign.actions.filter(kind=Kind.PAPERS, round_number=state.today.number)
    return {
        "tables": tables,
        "total": total,
        "handed_in": total - missing,
        "latest": papers.standing().reverse()[:READ_BACK],
    }


def _sender(state: CampaignState, seat: Seat, sent: list[str]) -> Sender:
    battlefield = state.battlefield
    where = muster.where_this_round(battlefield, seat)
    return Sender(
        seat,
        owes_papers=muster.owes_papers(battlefield, seat),
        papers=where or ("Held" if seat.held else "No papers"),
        still_at=muster.still_at(battlefield, seat),
        place_id=battlefield.places.get(seat.pk),
        sent=list(dict.fromkeys(sent)),
    )


def _sent(state: CampaignState) -> dict[int, list[str]]:
    sent = defaultdict(list)
    for joust in state.jousts:
        for pk in joust.host_ids:
            sent[pk].append("hosts")
        for pk, is_attending in joust.answers.items():
            if is_attending or pk not in state.battlefield.occupied:
                sent[pk].append("attends" if is_attending else "declines")
    for banner in state.battlefield.entrusted:
        sent[banner.owner.pk].append("lends" if banner.custody is Custody.LENT else "left in care")
    for seat in state.cast.playing:
        if state.battlefield.attacks_by(seat):
            sent[seat.pk].append("attacks")
    for dispatch in inbox.unsettled(state.campaign, state.today):
        if dispatch.sort != Sort.NOTE:
            sent[dispatch.sender_id].append(f"{dispatch.label} waiting")
    notes = Dispatch.objects.filter(round=state.today.round, sort=Sort.NOTE)
    for pk in notes.values_list("sender", flat=True):
        sent[pk].append("note")
    return sent


def orders_taken(state: CampaignState) -> Context:
    return {"fights": list(state.battlefield.fights.values())}


PANELS = [
    Panel("houses", Access.REFEREE, single(houses), BATTLEFIELD | {Aspect.INBOX}),
    Panel("orders_taken", Access.REFEREE, single(orders_taken), BATTLEFIELD),
]
