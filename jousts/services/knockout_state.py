"""A knock-out's rows, run through the rules."""

from collections.abc import Collection
from dataclasses import dataclass

from campaign.services.cast import Cast
from jousts.models import Bout, Challenge, Knockout, Match
from jousts.rules.bout import State
from jousts.rules.bracket import FINAL, Bracket, Meeting
from jousts.rules.queue import Fate
from jousts.rules.sides import Pair, Side, pair
from jousts.services.riders import Jouster


@dataclass(frozen=True)
class Draw:
    """Its bracket knows each rider by their subject."""

    knockout: Knockout
    riders: dict[str, Jouster]
    bracket: Bracket[str]
    # These three are by the match's number.
    matches: dict[int, Match]
    # The latest that was opened, or given as a walkover. No earlier one counts.
    attempts: dict[int, Challenge]
    queued: dict[int, Challenge]

    @property
    def champion(self) -> Jouster | None:
        return self.riders.get(self.bracket.champion or "")

    @property
    def last_word(self) -> int:
        """The action that decided the final. There must be a champion."""
        ending = self.attempts[FINAL].ending
        assert ending is not None
        result = ending.bout.result if ending.bout else None
        return (result or ending).action_id

    def pair(self, subjects: Pair[str]) -> Pair[Jouster]:
        return pair(lambda side: self.riders[subjects[side]])

    def bout_id(self, match: int) -> int | None:
        """Of the bout that is deciding it, or has."""
        ending = self.attempts[match].ending if match in self.bracket.meetings else None
        return ending.bout_id if ending else None

    def walkover(self, match: int) -> Challenge | None:
        """If that is what decided it."""
        is_walkover = match in self.bracket.meetings and not self.bout_id(match)
        return self.attempts[match] if is_walkover else None


def draw_at(joust_id: int, cast: Cast) -> Draw | None:
    return draws_at([joust_id], cast).get(joust_id)


def draws_at(joust_ids: Collection[int], cast: Cast) -> dict[int, Draw]:
    """By joust."""
    knockouts = Knockout.objects.filter(joust__in=joust_ids).prefetch_related(
        "seeds__npc",
        "matches__challenges__riders",
        "matches__challenges__endings__bout__results",
    )
    return {knockout.joust_id: _draw(knockout, cast) for knockout in knockouts}


def _draw(knockout: Knockout, cast: Cast) -> Draw:
    seeds = knockout.seeds.all()
    seats = cast.only(seed.player_id for seed in seeds if seed.player_id)
    riders: list[Jouster] = [seed.npc or seats[seed.player_id or 0] for seed in seeds]
    matches = {match.number: match for match in knockout.matches.all()}
    attempts, queued = {}, {}
    for number, match in matches.items():
        for challenge in match.challenges.all():
            if challenge.ending is None:
                queued[number] = challenge
            elif any(ending.fate != Fate.RESEATED for ending in challenge.endings.all()):
                attempts[number] = challenge
    meetings = {number: met for number, one in attempts.items() if (met := _meeting(one))}
    bracket = Bracket([rider.subject for rider in riders], meetings)
    return Draw(knockout, {r.subject: r for r in riders}, bracket, matches, attempts, queued)


def _meeting(attempt: Challenge) -> Meeting[str] | None:
    ending = attempt.ending
    assert ending is not None
    if ending.bout is None:
        # A walkover, unless it has been withdrawn.
        gave_way = ending.side
        return None if gave_way is None else Meeting(attempt.rider_subjects, Side(gave_way).other)
    if ending.bout.state is State.OPEN:
        return Meeting(attempt.rider_subjects)
    victor = _goes_through(ending.bout)
    return None if victor is None else Meeting(attempt.rider_subjects, victor)


def _goes_through(bout: Bout) -> Side | None:
    result = bout.result
    if result and result.side is not None and result.state == State.DEMURRED:
        return Side(result.side).other
    return bout.victor
