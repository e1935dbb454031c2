from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce

from campaign.rules.refusal import Refusal
from jousts.rules.bout import State
from jousts.rules.sides import Pair, Side, pair
from jousts.rules.tilt.passes import Pass
from jousts.rules.tilt.rulings import Rulings
from jousts.rules.tilt.run import Count, Run
from jousts.rules.tilt.sheet import Sheet
from jousts.rules.tilt.steps import Due, TiltStep
from jousts.rules.tilt.verdict import PassVerdict


@dataclass(frozen=True)
class Correction:
    state: State
    victor: Side | None

    def sentence(self, names: Pair[str]) -> str:
        if self.victor is not None:
            return f"By Control's word, {names[self.victor]} is the victor."
        state = "a demurral" if self.state is State.DEMURRED else self.state
        return f"By Control's word, the bout is {state}."


@dataclass(frozen=True)
class Tilt:
    """A tilt so far. Each entry gives a new one, so its entries are all that need be stored."""

    sheets: Pair[Sheet]
    rulings: Rulings
    passes: tuple[Pass, ...]
    entries: tuple[TiltStep, ...] = ()
    # How Control has it ending, where that is not as the dice had it.
    correction: Correction | None = None

    @classmethod
    def begin(cls, sheets: Pair[Sheet], rulings: Rulings, first: Side = Side.CHALLENGER) -> "Tilt":
        def fresh(side: Side) -> Run:
            sheet = sheets[side]
            return Run(sheet, sheet.base(rulings.damage_rank), sheet.health, Count())

        return cls(sheets, rulings, (Pass(pair(fresh), first, rulings.passes),))

    @property
    def names(self) -> Pair[str]:
        return pair(lambda side: self.sheets[side].name)

    @property
    def current(self) -> Pass:
        """The pass being ridden, or the one that ended the tilt."""
        return self.passes[-1]

    @property
    def due(self) -> tuple[Due, ...]:
        return self.current.due

    @property
    def verdict(self) -> PassVerdict | None:
        """None until the tilt is over. A draw is a verdict with no victor."""
        return None if self.due else self.current.verdict

    def enter(self, entry: TiltStep) -> "Tilt":
        if self.verdict:
            raise Refusal("This tilt is over.", clause="T9")
        ridden = self.current.enter(entry)
        passes = (*self.passes[:-1], ridden)
        if not ridden.due and ridden.verdict and not ridden.verdict.ends_tilt:
            passes = (*passes, ridden.following())
        return replace(self, passes=passes, entries=(*self.entries, entry))

    def replay(self, entries: Iterable[TiltStep]) -> "Tilt":
        return reduce(Tilt.enter, entries, self)
