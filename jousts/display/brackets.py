"""A knock-out as it is drawn, and as it is written out to be pasted."""

from collections.abc import Collection
from dataclasses import dataclass

from campaign.rules.tokens import Tokens
from campaign.services.cast import Cast
from jousts.models import Joust
from jousts.rules.bracket import Bracket, feeders, stage_name
from jousts.rules.sides import Pair, Side, pair
from jousts.rules.tilt.markup import Markup
from jousts.rules.tilt.transcript import Transcript
from jousts.services.knockout_state import Draw, draws_at
from jousts.services.riders import Jouster


@dataclass(frozen=True)
class MatchSide:
    """One side of a match. With no rider it is a bye, or is still to be decided."""

    rider: Jouster | None
    seed: int | None
    has_won: bool
    has_lost: bool
    # What to say in place of a rider.
    vacancy: str = ""


@dataclass(frozen=True)
class MatchDisplay:
    number: int
    sides: Pair[MatchSide]
    is_bye: bool
    is_riding: bool
    is_struck_out: bool
    is_decided: bool
    # It had begun when an earlier result was corrected, so its riders stay (D3).
    stands: bool
    bout_id: int | None
    # The id of the result, if that is what decided it.
    walkover_id: int | None
    # The id of the pair, if it has yet to begin.
    waiting_id: int | None

    @classmethod
    def of(cls, draw: Draw, number: int) -> "MatchDisplay":
        bracket, walkover = draw.bracket, draw.walkover(number)
        subjects, victor = bracket.riders(number), bracket.victor(number)
        is_decided, has_begun = bracket.is_decided(number), number in bracket.meetings

        def side_of(side: Side) -> MatchSide:
            if (subject := subjects[side]) is None:
                return MatchSide(None, None, False, False, _vacancy(bracket, feeders(number)[side]))
            seed = bracket.seeds.index(subject) + 1
            has_lost = is_decided and victor != subject
            return MatchSide(
                draw.riders[subject], seed, has_won=victor == subject, has_lost=has_lost
            )

        return cls(
            number,
            pair(side_of),
            is_bye=bracket.is_bye(number),
            is_riding=has_begun and not is_decided,
            is_struck_out=has_begun and bracket.is_empty(number),
            is_decided=is_decided,
            stands=subjects != bracket.due(number),
            bout_id=draw.bout_id(number),
            walkover_id=walkover.pk if walkover else None,
            waiting_id=draw.queued[number].pk if number in draw.queued else None,
        )

    @property
    def victor(self) -> Side | None:
        return next((side for side in Side if self.sides[side].has_won), None)

    @property
    def note(self) -> str:
        """Why its riders are not those whom the matches before it would give."""
        if not self.stands:
            return ""
        pair_ = " against ".join(str(side.rider) for side in self.sides)
        return f"{pair_} had begun when an earlier result was put right, so it stands."

    def line(self, markup: Markup) -> str:
        names = [markup.escape(str(b.rider)) if b.rider else "?" for b in self.sides]
        if self.is_struck_out:
            return f"{' and '.join(names)} were both struck out"
        if self.victor is None and self.is_decided:
            return "Nobody is left to ride"
        if self.victor is None:
            return " v ".join(names) + (", riding now" if self.is_riding else "")
        won, lost = markup.strong(names[self.victor]), names[self.victor.other]
        if self.is_bye:
            return f"{won} has a {self.sides[self.victor.other].vacancy.lower()}"
        return f"{won} had a walkover against {lost}" if self.walkover_id else f"{won} beat {lost}"


@dataclass(frozen=True)
class StageDisplay:
    name: str
    matches: list[MatchDisplay]

    @property
    def is_over(self) -> bool:
        return all(match.is_decided for match in self.matches)

    def piece(self, nth: int, of: int) -> "StageDisplay":
        size = len(self.matches) // of
        return StageDisplay(self.name, self.matches[nth * size : (nth + 1) * size])

    def written(self, markup: Markup) -> str:
        lines = [match.line(markup) for match in self.matches]
        notes = [markup.escape(match.note) for match in self.matches if match.stands]
        return markup.section(self.name, [*lines, *notes])


@dataclass(frozen=True)
class BracketDisplay:
    joust: Joust
    stages: list[StageDisplay]
    champion: Jouster | None
    stake: Tokens
    prize: Tokens

    @classmethod
    def of(cls, joust: Joust, draw: Draw) -> "BracketDisplay":
        stages = [
            StageDisplay(
                f"The {stage_name(numbers[0])}", [MatchDisplay.of(draw, n) for n in numbers]
            )
            for numbers in draw.bracket.stages
        ]
        knockout = draw.knockout
        return cls(joust, stages, draw.champion, Tokens(knockout.stake), Tokens(knockout.prize))

    def wings(self, most: int) -> list[list[StageDisplay]]:
        """What is still to be ridden, cut into pieces with no more than `most` matches a stage."""
        depth = most.bit_length()
        over = sum(stage.is_over for stage in self.stages)
        stages = self.stages[max(0, min(over, len(self.stages) - depth)) :][:depth]
        pieces = len(stages[-1].matches)
        return [[stage.piece(nth, pieces) for stage in stages] for nth in range(pieces)]

    @property
    def is_over(self) -> bool:
        return self.stages[-1].is_over

    @property
    def matches(self) -> list[MatchDisplay]:
        return [match for stage in self.stages for match in stage.matches]

    @property
    def transcribed(self) -> dict[str, list[Transcript]]:
        """By title: the whole bracket, and then each stage."""
        whole = [Transcript(markup, self._written(markup)) for markup in Markup]
        return {"The bracket": whole} | {
            stage.name: [Transcript(markup, stage.written(markup)) for markup in Markup]
            for stage in self.stages
        }

    def _written(self, markup: Markup) -> str:
        sections = [stage.written(markup) for stage in self.stages]
        if self.champion:
            sections.append(markup.strong(f"{markup.escape(str(self.champion))} is the champion."))
        return "\n\n".join(sections)


def _vacancy(bracket: Bracket[str], feeder: int) -> str:
    if not bracket.is_empty(feeder):
        return "To come"
    return "Bye" if feeder >= bracket.places else "Walkover"


def brackets_of(jousts: Collection[Joust], cast: Cast) -> list[BracketDisplay]:
    """Of those that are knock-outs."""
    draws = draws_at([joust.pk for joust in jousts], cast)
    return [BracketDisplay.of(joust, draws[joust.pk]) for joust in jousts if joust.pk in draws]
