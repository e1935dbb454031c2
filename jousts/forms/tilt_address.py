"""How a quick tilt's entries are written in its address, and read back."""

import re
from dataclasses import asdict
from urllib.parse import urlencode

from django.http import QueryDict

from campaign.rules.refusal import Refusal
from jousts.forms.quick_tilt import PREFIXES
from jousts.rules.sides import Side
from jousts.rules.tilt.draft import Draft
from jousts.rules.tilt.manoeuvre import Manoeuvre
from jousts.rules.tilt.passes import Pass
from jousts.rules.tilt.steps import Slot, StepKind, TiltStep
from jousts.rules.tilt.tilt import Tilt

# Final passes can go on for ever, and anyone may write an address.
MOST_PASSES = 200
# Between the dots of `entries`: a manoeuvre, faces, "s" and a sum, or "no" to breath.
ROLL = re.compile(r"(?P<faces>[1-6]+)|s(?P<sum>[0-9]{1,2})|no")
NOT_ITS_DICE = "The dice in this address do not fit its riders."


def fields(draft: Draft, ride: str = "") -> dict[str, object]:
    """The sheets and rulings as their form would send them, which ride it is, and the entries."""
    tilt = draft.tilt
    sheets = {
        f"{prefix}-{field}": value
        for prefix, sheet in zip(PREFIXES, tilt.sheets, strict=True)
        for field, value in asdict(sheet).items()
        if value
    }
    ridden = {
        "ride": ride,
        "spare": ".".join(f"{slot}-{_word(entry)}" for slot, entry in draft.spare.items()),
        "entries": ".".join(map(_word, tilt.entries)),
    }
    begun = sheets | asdict(tilt.rulings) | {"first": tilt.current.first.value}
    return begun | {name: words for name, words in ridden.items() if words}


def query(draft: Draft, ride: str = "") -> str:
    return urlencode(fields(draft, ride))


def resumed(tilt: Tilt, given: QueryDict) -> Draft:
    """Each word of `entries` answers what is due at that point, so none need say whose it is."""
    words = filter(None, given.get("entries", "").split("."))

    def next_entry(ridden: Pass) -> TiltStep | None:
        if not (word := next(words, None)):
            return None
        if not ridden.slot:
            raise ValueError("The tilt is over.")
        return _entry(word, ridden.slot)

    try:
        tilt = tilt.ride(next_entry)
        spare = dict(_spare(word, tilt) for word in given.get("spare", "").split(".") if word)
    except (Refusal, ValueError) as error:
        raise Refusal(NOT_ITS_DICE) from error
    return within_the_limit(Draft(tilt, spare))


def within_the_limit(draft: Draft) -> Draft:
    if sum(ridden.is_revealed for ridden in draft.tilt.passes) > MOST_PASSES:
        raise Refusal(f"A quick tilt holds at most {MOST_PASSES} passes.")
    return draft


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
