"""How a quick tilt is written in its address, and read back.

`entries` lists all that was done, in order, mends included. Taking back drops the last.
"""

import re
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from urllib.parse import urlencode

from django.http import QueryDict

from campaign.rules.refusal import Refusal
from jousts.forms.quick_tilt import PREFIXES
from jousts.rules.sides import Side
from jousts.rules.tilt.draft import Draft
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.steps import Slot, StepKind, TiltStep
from jousts.rules.tilt.tilt import Tilt

# Final passes can go on for ever, and anyone may write an address.
MOST_PASSES = 200
# Each rides the tilt again.
MOST_MENDS = 40
# Moves are parted by dots. A move is one word, or several parted by "~" if one tap entered them.
# A mend begins with its slot, as in "1-0-strike-6544".
BETWEEN_MOVES, BETWEEN_WORDS, AFTER_A_SLOT = ".", "~", "-"
# A word is a manoeuvre, faces, "s" and a sum, or "no" to breath.
ROLL = re.compile(r"(?P<faces>[1-6]+)|s(?P<sum>[0-9]{1,2})|no")
NOT_ITS_DICE = "The dice in this address do not fit its riders."


@dataclass(frozen=True)
class Ride:
    beginning: Tilt
    # So that a browser's list can tell two rides of the same riders apart.
    name: str = ""
    moves: tuple[str, ...] = ()
    # The next to be put back comes first.
    taken_back: tuple[str, ...] = ()
    # Release 2 wrote the entries that a mend had set aside, and not the mend itself.
    spare: tuple[str, ...] = ()

    @classmethod
    def read(cls, beginning: Tilt, given: QueryDict) -> "Ride":
        def listed(key: str) -> tuple[str, ...]:
            return tuple(filter(None, given.get(key, "").split(BETWEEN_MOVES)))

        return cls(beginning, given.get("ride", ""), *map(listed, ("entries", "back", "spare")))

    @cached_property
    def draft(self) -> Draft:
        return self.fold()

    def fold(self) -> Draft:
        """Where the moves have brought it."""
        if sum(AFTER_A_SLOT in move for move in self.moves) > MOST_MENDS:
            raise Refusal(f"A quick tilt holds at most {MOST_MENDS} mends.")
        try:
            draft = Draft(self.beginning, dict(_spare(one, self.beginning) for one in self.spare))
            for move in self.moves:
                draft = _after(draft, move)
                if len(draft.tilt.passes) > MOST_PASSES + 1:
                    break
        except (Refusal, ValueError) as error:
            raise Refusal(NOT_ITS_DICE) from error
        if sum(ridden.is_revealed for ridden in draft.tilt.passes) > MOST_PASSES:
            raise Refusal(f"A quick tilt holds at most {MOST_PASSES} passes.")
        return draft

    @property
    def ends_in_a_mend(self) -> bool:
        return bool(self.moves) and AFTER_A_SLOT in self.moves[-1]

    def then(self, entries: list[TiltStep], mending: Slot | None) -> "Ride":
        """Refused if that takes it past a limit, while its page still has the way back."""
        words = BETWEEN_WORDS.join(map(_word, entries))
        move = f"{mending}{AFTER_A_SLOT}{words}" if mending else words
        longer = replace(self, moves=(*self.moves, move), taken_back=())
        longer.fold()
        return longer

    def take_back(self) -> "Ride":
        return replace(self, moves=self.moves[:-1], taken_back=self.moves[-1:] + self.taken_back)

    def put_back(self) -> "Ride":
        return replace(self, moves=self.moves + self.taken_back[:1], taken_back=self.taken_back[1:])

    @property
    def fields(self) -> dict[str, object]:
        """The sheets and rulings as their form would send them, and then the rest."""
        tilt = self.beginning
        sheets = {
            f"{prefix}-{field}": value
            for prefix, sheet in zip(PREFIXES, tilt.sheets, strict=True)
            for field, value in asdict(sheet).items()
            if value
        }
        lists = {"spare": self.spare, "back": self.taken_back, "entries": self.moves}
        ridden = {"ride": self.name} | {key: BETWEEN_MOVES.join(one) for key, one in lists.items()}
        begun = sheets | asdict(tilt.rulings) | {"first": tilt.current.first.value}
        return begun | {key: words for key, words in ridden.items() if words}

    @property
    def query(self) -> str:
        return urlencode(self.fields)


def _after(draft: Draft, move: str) -> Draft:
    """Each word answers what is due at that point, so none need say whose it is."""
    mended, _, words = move.rpartition(AFTER_A_SLOT)
    if mended:
        draft = draft.back_to(read_slot(mended))
    tilt = draft.tilt
    for word in words.split(BETWEEN_WORDS):
        if not (slot := tilt.current.slot):
            raise ValueError("The tilt is over.")
        tilt = tilt.enter(_entry(word, slot))
    return draft.enter(tilt.entries[len(draft.tilt.entries) :])


def read_slot(written: str) -> Slot:
    number, side, step = written.split("-")
    return Slot(int(number), Side(int(side)), StepKind(step))


def _word(entry: TiltStep) -> str:
    row = entry.row
    return row["manoeuvre"] or row["faces"] or (f"s{row['kept_sum']}" if entry.roll else "no")


def _entry(word: str, slot: Slot) -> TiltStep:
    if slot.step is StepKind.MANOEUVRE:
        return TiltStep(slot.side, slot.step, Manoeuvre(word))
    if not (roll := ROLL.fullmatch(word)):
        raise ValueError(word)
    kept_sum = int(roll["sum"]) if roll["sum"] else None
    return TiltStep.from_row(slot.side, slot.step, faces=roll["faces"] or "", kept_sum=kept_sum)


def _spare(written: str, tilt: Tilt) -> tuple[Slot, TiltStep]:
    """Checked now, since one that failed when its turn came would stop the tilt there."""
    place, _, word = written.rpartition("-")
    slot = read_slot(place)
    entry, sheet = _entry(word, slot), tilt.sheets[slot.side]
    pools = {StepKind.STRIKE: sheet.strike_pool, StepKind.SEAT: sheet.seat_pool}
    if entry.roll:
        pools.get(slot.step, sheet.breath_pool).check(entry.roll)
    elif slot.step in pools:
        raise ValueError(word)
    return slot, entry
