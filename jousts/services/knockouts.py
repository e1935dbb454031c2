"""Drawing a knock-out, and giving a walkover (D1, D2)."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from campaign.models import Settlement
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.rules.results import WON, Cause, Reckoning
from campaign.rules.tokens import Tokens
from campaign.rules.wording import listed
from campaign.services import settlements
from campaign.services.actions import Entry, action
from campaign.services.cast import Seat
from campaign.services.standings import holdings
from jousts.models import Challenge, ChallengeEnding, Joust, Knockout, Match, Seed
from jousts.rules import bracket
from jousts.rules.bout import Format, Outcome
from jousts.rules.bracket import FINAL, STRUCK_OUT, Seeding, match_name
from jousts.rules.cups import check_dice
from jousts.rules.queue import Fate
from jousts.services import dice, hosting, progress, sheets
from jousts.services.knockout_state import Draw, draw_at
from jousts.services.riders import Entrant, Jouster, mount, npc, player_id

USUAL_DICE = 3


@dataclass(frozen=True)
class Conditions:
    """The same for every bout. The stake and the prize are in renown."""

    stake: int = 0
    prize: int = 0
    dice: int = USUAL_DICE


@action(Kind.DRAW)
def draw(
    entry: Entry,
    joust: Joust,
    entrants: Sequence[Entrant],
    seeding: Seeding,
    conditions: Conditions,
    *,
    chance: Random = dice.SYSTEM,
) -> None:
    """By hand, the entrants are given top seed first."""
    joust = hosting.of_this_round(entry, joust)
    if not entry.today.is_high_noon:
        raise Refusal("A knock-out is drawn during High Noon.", clause="D1")
    if Knockout.objects.filter(joust=joust).exists():
        raise Refusal("The draw has already been made. Undo it to draw again.", clause="D1")
    riders = [mount(entry, entrant) for entrant in dict.fromkeys(entrants)]
    bracket.check_field(len(riders))
    check_dice(conditions.dice, field="dice")
    _require_fit_to_ride(entry, joust, riders)
    seeds = _seeded(entry, riders, seeding, chance)

    knockout = entry.add(
        Knockout, joust=joust, stake=conditions.stake, prize=conditions.prize, dice=conditions.dice
    )
    for rider in seeds:
        entry.add(Seed, knockout=knockout, player_id=player_id(rider), npc=npc(rider))
    for number in range(FINAL, bracket.places_for(len(seeds))):
        entry.changes(entry.add(Match, knockout=knockout, number=number))
    drawn = draw_at(joust.pk, entry.cast)
    assert drawn is not None
    progress.seat_pairs(entry, drawn)
    entry.action.about = joust.subject
    where = "" if entry.campaign.is_tourney else f" at {joust.notice.venue}"
    entry.log(
        f"A knock-out of {len(seeds)} was drawn by {seeding}{where}.",
        [f"Seeds, from the top: {listed(seeds)}.", *_described(conditions)],
    )


@action(Kind.DRAW)
def admit_late(entry: Entry, joust: Joust, entrant: Entrant, match: int) -> None:
    """In the place of the bye in that match."""
    joust, rider = hosting.of_this_round(entry, joust), mount(entry, entrant)
    drawn = draw_at(joust.pk, entry.cast)
    if drawn is None or (seed := drawn.bracket.open_byes().get(match)) is None:
        raise Refusal(
            "That bye has been taken, or its holder has begun their next bout.", clause="D1"
        )
    if rider.subject in drawn.riders:
        raise Refusal(f"{rider} is already in the draw.", clause="D1")
    _require_fit_to_ride(entry, joust, [rider])
    holder = drawn.riders[drawn.bracket.victor(match) or ""]
    entry.add(
        Seed, knockout=drawn.knockout, player_id=player_id(rider), npc=npc(rider), number=seed
    )
    progress.after_match(entry, drawn.matches[match])
    entry.action.about = joust.subject
    entry.log(f"{rider} came late, and takes the place of a bye, against {holder}.")


@action(Kind.QUEUE)
def give_walkover(entry: Entry, challenge: Challenge, outcome: Outcome) -> None:
    """With no victor, both are struck out. It counts in the knock-out's own round, however late."""
    drawn = progress.require_waiting(entry, challenge)
    entry.add(ChallengeEnding, challenge=challenge, fate=Fate.WALKOVER)
    entry.is_about(challenge)
    reckoning, number = _walkover(drawn, challenge, outcome), drawn.round.number
    when = settlements.last_in(entry, number)
    settlements.settle(entry, Cause.WALKOVER, reckoning, of=challenge, when=when)
    entry.log(settlements.told_late(entry, number, reckoning.sentence))
    progress.after_match(entry, _match(challenge))


@action(Kind.CORRECTION)
def put_right(entry: Entry, mistake: Settlement, outcome: Outcome | None, reason: str) -> None:
    """A walkover. With no outcome it is made void, and the pair waits to ride again."""
    settlements.require_standing(entry, mistake)
    challenge = mistake.challenges.get()
    progress.require_last_attempt(entry, challenge)
    drawn = progress.draw_of(entry, _match(challenge))
    entry.is_about(challenge)
    if outcome is None:
        sentence = f"The walkover between {listed(drawn.pair(challenge.rider_subjects))}"
        settlements.void(entry, mistake, sentence, reason, of=challenge)
        entry.log(f"{sentence} was made void ({reason}).")
    else:
        reckoning = _walkover(drawn, challenge, outcome)
        settlements.settle(
            entry, Cause.WALKOVER, reckoning, of=challenge, replaces=mistake, reason=reason
        )
        entry.log(f"Put right ({reason}): {reckoning.sentence}")
    progress.after_match(entry, _match(challenge))


def _match(challenge: Challenge) -> Match:
    assert challenge.match is not None
    return challenge.match


def _walkover(drawn: Draw, challenge: Challenge, outcome: Outcome) -> Reckoning:
    riders, match = drawn.pair(challenge.rider_subjects), match_name(_match(challenge).number)
    if (victor := outcome.victor) is None:
        return Reckoning(f"{listed(riders)} were both struck out, in {match}.", STRUCK_OUT)
    sentence = f"{riders[victor]} had a walkover against {riders[victor.other]}, in {match}."
    return Reckoning(sentence, WON, victor)


def _require_fit_to_ride(entry: Entry, joust: Joust, riders: Sequence[Jouster]) -> None:
    seats = [rider for rider in riders if isinstance(rider, Seat)]
    if absent := [seat for seat in seats if seat.pk not in joust.jouster_ids]:
        raise Refusal(f"The draw is from its jousters, and not {listed(absent)}.", clause="D1")
    entry.names(*(seat.pk for seat in seats))
    if joust.notice.format != Format.TILT:
        return
    if lacking := [rider for rider in riders if not sheets.of(rider)]:
        raise Refusal(f"A tilt needs a sheet for {listed(lacking)}.", clause="T1")


def _seeded(
    entry: Entry, riders: Sequence[Jouster], seeding: Seeding, chance: Random
) -> list[Jouster]:
    """Equal standings go by lot, and NPCs after every player."""
    if seeding is Seeding.HAND:
        return list(riders)
    shuffled = chance.sample(riders, len(riders))
    if seeding is Seeding.LOT:
        return shuffled
    purses = holdings(entry.campaign)
    return sorted(shuffled, key=lambda r: (bool(npc(r)), -purses[r.purse_id].owned.standing))


def _described(conditions: Conditions) -> list[str]:
    stake = [f"Each bout is for {Tokens(conditions.stake)} each."] if conditions.stake else []
    prize = [f"The champion takes {Tokens(conditions.prize)}."] if conditions.prize else []
    return [*stake, *prize]
