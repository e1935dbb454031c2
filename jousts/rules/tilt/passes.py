from dataclasses import dataclass, replace
from functools import cached_property

from campaign.rules.refusal import Refusal
from campaign.rules.wording import listed
from jousts.rules.sides import Pair, Side, pair
from jousts.rules.tilt.run import Run
from jousts.rules.tilt.steps import Due, Slot, StepKind, TiltStep
from jousts.rules.tilt.test import RollResult, Test
from jousts.rules.tilt.verdict import PassVerdict, judge


@dataclass(frozen=True)
class Pass:
    """Simultaneous, but entered in turns: manoeuvres, strikes, seat tests, breath (T4)."""

    runs: Pair[Run]
    first: Side
    regular_passes: int
    number: int = 1

    @property
    def is_final(self) -> bool:
        return self.number > self.regular_passes

    @property
    def is_revealed(self) -> bool:
        """Until both manoeuvres are in, either one is a secret (K4)."""
        return all(run.manoeuvre for run in self.runs)

    @property
    def order(self) -> Pair[Side]:
        return self.first, self.first.other

    @cached_property
    def verdict(self) -> PassVerdict | None:
        if not self.is_revealed or self._rolls_due():
            return None
        return judge(self.runs, self.regular_passes - self.number)

    @cached_property
    def due(self) -> tuple[Due, ...]:
        """What may be entered now. Only manoeuvres come two at a time."""
        if not self.is_revealed:
            undecided = [side for side in self.order if not self.runs[side].manoeuvre]
            return tuple(self._due(side, StepKind.MANOEUVRE) for side in undecided)
        return tuple((self._rolls_due() or self._breaths_due())[:1])

    @property
    def slot(self) -> Slot | None:
        """Of the next entry."""
        return Slot(self.number, self.due[0].side, self.due[0].step) if self.due else None

    def enter(self, entry: TiltStep) -> "Pass":
        due = next(
            (due for due in self.due if (due.side, due.step) == (entry.side, entry.step)), None
        )
        if not due:
            raise Refusal(f"The tilt is waiting for {listed(self.due)}.", clause="T4")
        run = self.runs[entry.side]
        if not due.test:
            if not entry.manoeuvre:
                raise Refusal("Choose a manoeuvre, or none.", clause="T3", field="manoeuvre")
            return self._with(entry.side, replace(run, manoeuvre=entry.manoeuvre))
        if entry.roll:
            return self._rolled(entry.side, entry.step, due.test.taken(entry.roll))
        if entry.step is not StepKind.BREATH:
            raise due.test.pool.refusal(f"A {entry.step.label} cannot be declined.")
        return self._with(entry.side, replace(run, declined_breath=True))

    def following(self) -> "Pass":
        runs = pair(lambda side: self.runs[side].following())
        return replace(self, runs=runs, number=self.number + 1)

    def _rolled(self, side: Side, step: StepKind, result: RollResult) -> "Pass":
        run, other = self.runs[side], self.runs[side.other]
        if step is StepKind.STRIKE:
            struck = replace(other, wound=other.sheet.wound(run.base, result.degrees))
            return self._with(side, replace(run, strike=result))._with(side.other, struck)
        if step is StepKind.SEAT:
            fall = 0 if result.is_success else other.base
            return self._with(side, replace(run, seat=result, fall=fall))
        return self._with(side, replace(run, breath=result))

    def _rolls_due(self) -> list[Due]:
        strikes, seats = [], []
        for side in self.order:
            run, other = self.runs[side], self.runs[side.other]
            assert run.manoeuvre
            assert other.manoeuvre
            if not run.strike:
                test = run.sheet.strike_test(run.manoeuvre, other.sheet, other.manoeuvre)
                strikes.append(self._due(side, StepKind.STRIKE, test))
            if other.degrees and not run.seat:
                test = run.sheet.seat_test(run.manoeuvre, other.degrees)
                seats.append(self._due(side, StepKind.SEAT, test))
        return strikes + seats

    def _breaths_due(self) -> list[Due]:
        if not (verdict := self.verdict) or verdict.ends_tilt:
            return []
        hurt = [side for side in self.order if self.runs[side].may_catch_breath]
        return [
            self._due(side, StepKind.BREATH, self.runs[side].sheet.breath_test()) for side in hurt
        ]

    def _due(self, side: Side, step: StepKind, test: Test | None = None) -> Due:
        return Due(side, self.runs[side].sheet.name, step, test)

    def _with(self, side: Side, run: Run) -> "Pass":
        return replace(self, runs=pair(lambda each: run if each is side else self.runs[each]))
