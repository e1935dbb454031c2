"""Which House, alliance or region each name in a sheet stands for."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

from campaign.hall.roster.answers import MAX_OFFERED, NEW, Answers, Choice, key_for
from campaign.hall.roster.headings import Column
from campaign.hall.roster.likeness import Lookalikes, house_key
from campaign.hall.roster.planning.earlier import Earlier
from campaign.hall.roster.reading.rows import RosterRow
from campaign.models import Named
from campaign.rules.names import folded

N = TypeVar("N", bound=Named)

RENAME = "rename"
SAME = "same"


@dataclass(eq=False)
class Target(Generic[N]):
    """One that a sheet names. If it does not exist, the import makes it."""

    # What it is called once the import is done.
    name: str
    existing: N | None = None

    @property
    def pk(self) -> int | None:
        return self.existing.pk if self.existing else None

    @property
    def is_renamed(self) -> bool:
        return self.existing is not None and self.existing.name != self.name

    @property
    def is_retired(self) -> bool:
        return self.existing is not None and self.existing.retired


class Names(Generic[N]):
    """The names in one column."""

    def __init__(
        self, column: Column, things: Iterable[N], earlier: Earlier, answers: Answers
    ) -> None:
        self.column = column
        self.noun = "House" if column is Column.HOUSE else column.value
        self.things = {thing.pk: thing for thing in things}
        self.answers = answers
        self.remembered = earlier.taken_for(column)
        self.existing = {pk: Target(thing.name, thing) for pk, thing in self.things.items()}
        # By the name as the sheet writes it.
        self.targets: dict[str, Target[N]] = {}
        self.choices: dict[str, Choice] = {}
        self._lookalikes = Lookalikes(thing.name for thing in self.things.values())
        self._by_name = {thing.name: thing for thing in self.things.values()}
        # Those that no row names, so that a new name may be theirs.
        self._spare = {pk: thing for pk, thing in self.things.items() if not thing.retired}

    def of(self, part: RosterRow) -> Target[N] | None:
        return self.targets.get(getattr(part, self.column))

    def settle(
        self, parts: list[RosterRow], had: Mapping[int, int | None], sizes: Counter[int | None]
    ) -> None:
        """`had` gives the id of the one that each row's seat had, and `sizes` counts its seats."""
        rows = defaultdict(list)
        for part in parts:
            if written := getattr(part, self.column):
                rows[written].append(part.row)
        self._take_known(rows)
        # Old names first, so that what they stand for is not offered to a new one.
        strange = [written for written in rows if written not in self.targets]
        for written in sorted(strange, key=lambda name: folded(name) not in self.remembered):
            inherited = Counter(had.get(row) for row in rows[written])
            forerunners = [pk for pk, seats in inherited.items() if pk and 2 * seats > sizes[pk]]
            self._take(written, self._choose(written, rows[written][0], forerunners))

    def _take_known(self, names: Iterable[str]) -> None:
        by_folded = {folded(name): thing for name, thing in self._by_name.items()}
        by_key = {self._key(name): thing for name, thing in self._by_name.items()}
        for written in names:
            # Stored data may hold two spellings of one name. The sheet means the one it uses.
            exact = self._by_name.get(written) or by_folded.get(folded(written))
            if thing := exact or by_key.get(self._key(written)):
                self._take(written, f"{SAME}:{thing.pk}")

    def _key(self, name: str) -> str:
        return house_key(name) if self.column is Column.HOUSE else folded(name)

    def _take(self, written: str, answer: str) -> None:
        if answer == NEW:
            self.targets[written] = Target(written)
            return
        deed, _, pk = answer.partition(":")
        target = self.targets[written] = self.existing[int(pk)]
        self._spare.pop(int(pk), None)
        if deed == RENAME:
            target.name = written

    def _choose(self, written: str, row: int, forerunners: list[int]) -> str:
        suspect, likely, question = self._guess(written, forerunners)
        options = {NEW: f"A new {self.noun}"}
        for thing in filter(None, [suspect, *islice(self._spare.values(), MAX_OFFERED)]):
            options[f"{RENAME}:{thing.pk}"] = f"Rename {thing} to {written}"
            options[f"{SAME}:{thing.pk}"] = f"It is {thing}, which keeps its name"
        if suspect and likely != NEW:
            likely = f"{likely}:{suspect.pk}"
        key = key_for(self.column, written)
        answer = self.answers.choose(key, options, likely, question=question, row=row)
        if len(options) > 1:
            self.choices[written] = self.answers.choices[key]
        return answer

    def _guess(self, written: str, forerunners: list[int]) -> tuple[N | None, str, str]:
        """The one that it may be, what to do about it, and the question if that is in doubt."""
        if old := self.things.get(self.remembered.get(folded(written), 0)):
            if old.pk in self._spare or old.retired:
                return old, SAME, ""
            return old, self._unless_region(SAME), f"Does “{written}” still mean {old}?"
        if before := next((self._spare[pk] for pk in forerunners if pk in self._spare), None):
            deed = SAME if _was_once_called(before, written) else RENAME
            return before, deed, f"“{written}” stands where {before} did. Is it that {self.noun}?"
        like = self._by_name.get(self._lookalikes.nearest(written) or "")
        is_settled = self.answers.given.get(key_for("slip", written)) == NEW
        is_another_rows = like and self.column is Column.REGION and like.pk not in self._spare
        if like and not (like.retired or is_settled or is_another_rows):
            question = f"“{written}” is very like {like}. Is it that {self.noun}?"
            return like, self._unless_region(SAME), question
        return None, NEW, ""

    def _unless_region(self, likely: str) -> str:
        """Many can share a House or an alliance, but a region would be taken from its holder."""
        return NEW if self.column is Column.REGION else likely


def _was_once_called(thing: Named, name: str) -> bool:
    """For a cast that was typed in, only the history knows its old names."""
    return thing.campaign.actions.filter(sentence=f"{name} was renamed {thing}.").exists()
