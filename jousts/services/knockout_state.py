"""A knock-out's rows, run through the rules."""

from collections.abc import Collection
from dataclasses import dataclass

from campaign.models import Round, Settlement
from campaign.services.cast import Cast
from jousts.models import Challenge, Knockout, Match
from jousts.rules.bout import State
from jousts.rules.bracket import FINAL, STRUCK_OUT, Bracket, Meeting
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
    def round(self) -> Round:
        return self.knockout.joust.announcement.round

    def result(self, match: int) -> Settlement | None:
        """Of the bout or the walkover that decided it."""
        return _result(self.attempts[match]) if match in self.bracket.meetings else None

    @property
    def is_over(self) -> bool:
        """It has no champion if the last riders were struck out."""
        return self.bracket.is_decided(FINAL)

    @property
    def deciding_result(self) -> Settlement | None:
        """The final's. If that was not ridden, for want of an opponent, the last that there was."""
        if FINAL in self.bracket.meetings or not self.champion:
            return self.result(FINAL)
        results = filter(None, map(self.result, self.bracket.meetings))
        return max(results, key=lambda result: result.when, default=None)

    def pair(self, subjects: Pair[str]) -> Pair[Jouster]:
        return pair(lambda side: self.riders[subjects[side]])

    def bout_id(self, match: int) -> int | None:
        """Of the bout that is deciding it, or has."""
        ending = self.attempts[match].ending if match in self.bracket.meetings else None
        return ending.bout_id if ending else None

    def walkover(self, match: int) -> Settlement | None:
        """If that is what decided it."""
        return None if self.bout_id(match) else self.result(match)


def draw_at(joust_id: int, cast: Cast) -> Draw | None:
    return draws_at([joust_id], cast).get(joust_id)


def draws_at(joust_ids: Collection[int], cast: Cast) -> dict[int, Draw]:
    """By joust."""
    knockouts = Knockout.objects.filter(joust__in=joust_ids).prefetch_related(
        "seeds__npc",
        "matches__challenges__riders",
        "matches__challenges__results",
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
    numbers = [seed.number or position for position, seed in enumerate(seeds, 1)]
    seeded = {number: rider.subject for number, rider in zip(numbers, riders, strict=True)}
    bracket = Bracket([seeded.get(number) for number in range(1, max(numbers) + 1)], meetings)
    return Draw(knockout, {r.subject: r for r in riders}, bracket, matches, attempts, queued)


def _result(attempt: Challenge) -> Settlement | None:
    assert attempt.ending is not None
    return (attempt.ending.bout or attempt).result


def _meeting(attempt: Challenge) -> Meeting[str] | None:
    """None for one that was drawn, abandoned or void."""
    result = _result(attempt)
    if result is None:
        return Meeting(attempt.rider_subjects)
    if result.state == STRUCK_OUT:
        return Meeting(attempt.rider_subjects, is_struck_out=True)
    if result.side is None:
        return None
    side = Side(result.side)
    return Meeting(attempt.rider_subjects, side.other if result.state == State.DEMURRED else side)
