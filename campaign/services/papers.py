from campaign.models import Occupation, Papers, Player, Region
from campaign.rules import subjects
from campaign.rules.kinds import Kind
from campaign.rules.phases import TimeOfDay
from campaign.rules.refusal import Objection, Refusal
from campaign.services.actions import Entry, action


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
    entry.changes(subjects.name("papers", seat.pk))
    entry.names(seat.pk)
    cover = f"Travel papers {'were typed in' if entry.by.is_control else 'came in by phone'}."
    entry.log_private(f"{seat} travels to {region}.", to=[seat.pk], cover=cover)
