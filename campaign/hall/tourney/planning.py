"""What a list of riders would change in a tourney. The preview shows this, and entering does it."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from campaign.hall.roster import files, likeness
from campaign.hall.roster.answers import Answers, key_for
from campaign.hall.roster.sheet import Grid
from campaign.hall.tourney import reading
from campaign.hall.tourney.reading import ListedRider
from campaign.models import Campaign, Player
from campaign.rules.names import folded
from campaign.rules.refusal import Refusal
from campaign.rules.wording import counted, listed
from jousts.models import Npc, PlayerSheet, Seed
from jousts.models.sheets import figures
from jousts.rules.bracket import MAX_RIDERS
from jousts.rules.tilt.sheet import LIMITS, Sheet
from jousts.services.riders import Entrant

RECAST, SPELLING = "recast", "spelling"


@dataclass(frozen=True)
class RiderStep:
    """One row. Whatever the list has no column for stays as it was."""

    listed: ListedRider
    known: Entrant | None
    sheet: Sheet
    is_npc: bool
    person: str
    gets_a_new_link: bool = False
    changes: tuple[str, ...] = ()

    @property
    def changes_kind(self) -> bool:
        return self.known is not None and isinstance(self.known, Npc) is not self.is_npc


class RidersPlan:
    def __init__(self, tourney: Campaign | None, grid: Grid, given: Iterable[str] = ()) -> None:
        """With no tourney, it is for a new one."""
        self.answers = Answers(given)
        self.grid = files.as_answered(grid, self.answers)
        self.steps: list[RiderStep] = []
        self.unread: list[str] = []
        riders: list[Entrant] = [*tourney.players.all(), *tourney.npcs.all()] if tourney else []
        # One who has changed between player and NPC has left a retired namesake.
        riders.sort(key=lambda rider: not rider.retired)
        self.known = {folded(rider.name): rider for rider in riders}
        seeds = Seed.objects.filter(knockout__joust__campaign=tourney) if tourney else []
        self.drawn = [seed.npc or seed.player for seed in seeds]
        try:
            listing = reading.read(self.grid)
        except Refusal as refusal:
            # Shown in the preview, where another encoding may mend them.
            self.faults = refusal.sentence.splitlines()
        else:
            self.steps, self.unread = list(map(self._step, listing.entrants)), listing.unread
            self.faults = list(self._faults())

    @property
    def new(self) -> list[RiderStep]:
        return [step for step in self.steps if step.known is None]

    @property
    def summary(self) -> str:
        """Empty if it changes nothing."""
        changed = sum(bool(step.changes) for step in self.steps)
        counts = {"Entered": len(self.new), "Changed": changed}
        return " ".join(f"{deed}: {counted(n, 'rider')}." for deed, n in counts.items() if n)

    @property
    def digest(self) -> str:
        """So that what is entered is what was previewed."""
        shown = [(step.sheet, step.known is None, step.changes) for step in self.steps]
        return hashlib.sha256(ascii(shown).encode()).hexdigest()

    def _step(self, row: ListedRider) -> RiderStep:
        if (known := self.known.get(folded(row.sheet.name))) is None:
            return RiderStep(row, None, row.sheet, bool(row.is_npc), row.person or "")
        was_npc = isinstance(known, Npc)
        stored = known if isinstance(known, Npc) else PlayerSheet.objects.get(player=known)
        old_sheet, old_person = stored.sheet(known.name), getattr(known, "person", "")
        sheet = replace(old_sheet, **row.given)
        is_npc = was_npc if row.is_npc is None else row.is_npc
        person = "" if is_npc else old_person if row.person is None else row.person
        changes = [
            f"{LIMITS[field].label} {value}, from {figures(old_sheet)[field]}"
            for field, value in figures(sheet).items()
            if value != figures(old_sheet)[field]
        ]
        is_recast = False
        if is_npc is not was_npc:
            changes.append("becomes an NPC, with no link" if is_npc else "is no longer an NPC")
        elif isinstance(known, Player) and person != old_person:
            is_recast = self._is_recast(row, old_person, person)
            link = ", with a new link" if is_recast else ""
            changes.append(f"played by {person or 'nobody'}{link}")
        return RiderStep(row, known, sheet, is_npc, person, is_recast, tuple(changes))

    def _is_recast(self, row: ListedRider, was: str, now: str) -> bool:
        if not (was and now):
            return bool(was)
        answer = self.answers.choose(
            key_for("person", row.row),
            {
                RECAST: "Someone else: the old link stops working",
                SPELLING: "The same: keep the link",
            },
            SPELLING if likeness.resembles(was, now) else RECAST,
            question=f"Is {now} the same person as {was}?",
            row=row.row,
        )
        return answer == RECAST

    def _faults(self) -> Iterator[str]:
        if stuck := [s.sheet.name for s in self.steps if s.changes_kind and s.known in self.drawn]:
            yield (
                f"The draw has been made, so {listed(stuck)} cannot change between player and NPC. "
                "You can still enter any rider’s part of a tilt for them."
            )
        in_all = len(self.new) + sum(not rider.retired for rider in self.known.values())
        if in_all > MAX_RIDERS:
            yield f"That would make {in_all} riders. A tourney has up to {MAX_RIDERS}."
