from campaign.models import Detention, Occupation, Papers, Player, Region
from campaign.rules import subjects
from campaign.rules.kinds import Kind
from campaign.rules.phases import TimeOfDay
from campaign.rules.refusal import Objection, Refusal
from campaign.services.actions import Entry, action
from campaign.services.cast import Seat


@action(Kind.PAPERS)
def travel(entry: Entry, player: Player, region: Region) -> None:
    round_, seat = entry.today.playing().round, entry.seat(player)
    if not (entry.by.is_control or entry.today.keeps_secrets):
        raise Refusal("Travel papers by phone closed at High Noon. See Control.", clause="P1")
    if entry.today.time_of_day is TimeOfDay.GLOAMING:
        raise Refusal(f"Travel papers closed when High Noon ended, {seat}’s too.", clause="P1")
    entry.add_objections(*seat.if_held("travel"))
    occupation = Occupation.objects.current(round_).get(seat.pk)
    if occupation and occupation.venue != region:
        sentence = f"{seat} is {occupation.reason}, so cannot travel to {region}."
        entry.add_objections(Objection(sentence, clause="P3", about=seat.subject))
    entry.add(Papers, round=round_, player=player, region=region)
    entry.changes(_papers_of(seat))
    entry.names(seat.pk)
    cover = f"Travel papers {'were typed in' if entry.by.is_control else 'came in by phone'}."
    entry.log_private(f"{seat} travels to {region}.", to=[seat.pk], cover=cover)


def set_aside(entry: Entry, seat: Seat) -> None:
    """This round's, for a character who turns out not to have been free to travel (P4)."""
    handed_in = Papers.objects.standing().filter(round=entry.today.round, player=seat.pk)
    for row in handed_in:
        entry.add(Detention, papers=row)
        entry.changes(_papers_of(seat))
        entry.tell_control(f"{seat} does not travel this round, so their papers are set aside.")


def _papers_of(seat: Seat) -> str:
    return subjects.name("papers", seat.pk)
