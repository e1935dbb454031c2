from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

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
    # How Control has it ending, where the dice had it otherwise or had yet to decide.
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

    @property
    def beginning(self) -> "Tilt":
        return Tilt.begin(self.sheets, self.rulings, self.current.first)

    def enter(self, entry: TiltStep) -> "Tilt":
        return self.replay([entry])

    def replay(self, entries: Iterable[TiltStep]) -> "Tilt":
        remaining = iter(entries)
        return self.ride(lambda _: next(remaining, None))

    def ride(self, next_entry: Callable[[Pass], TiltStep | None]) -> "Tilt":
        """Enters whatever is given for the pass as it stands, until nothing is."""
        passes, entries = list(self.passes), list(self.entries)
        while entry := next_entry(passes[-1]):
            if not passes[-1].due:
                raise Refusal("This tilt is over.", clause="T9")
            passes[-1] = ridden = passes[-1].enter(entry)
            entries.append(entry)
            if not ridden.due and ridden.verdict and not ridden.verdict.ends_tilt:
                passes.append(ridden.following())
        return replace(self, passes=tuple(passes), entries=tuple(entries))
