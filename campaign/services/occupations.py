"""Who is otherwise occupied this round. The campaign knows the reason, and nothing of jousts."""

from campaign.models import Occupation, Region, Round
from campaign.rules.refusal import Objection
from campaign.services.actions import Entry
from campaign.services.roll import Seat


def current(round_: Round | None) -> dict[int, Occupation]:
    rows = Occupation.objects.filter(round=round_).select_related("venue")
    latest = {occupation.player_id: occupation for occupation in rows}
    return {player: occupation for player, occupation in latest.items() if occupation.venue}


def occupy(entry: Entry, seat: Seat, doing: str, venue: Region) -> None:
    entry.add(Occupation, round=entry.today.round, player_id=seat.pk, doing=doing, venue=venue)
    entry.changes(seat)


def free(entry: Entry, seat: Seat) -> None:
    entry.add(Occupation, round=entry.today.round, player_id=seat.pk)
    entry.changes(seat)


def if_held(seat: Seat, verb: str) -> list[Objection]:
    if not seat.held:
        return []
    sentence = f"{seat} is held ({seat.held}), so cannot {verb} until released."
    return [Objection(sentence, clause="C4", about=seat.subject)]
