"""Which House each row is in."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import groupby, islice

from campaign.hall.roster.answers import LEAVE_OUT, MAX_OFFERED, NEW, Answers, key_for
from campaign.hall.roster.headings import Column
from campaign.hall.roster.likeness import Lookalikes, house_key
from campaign.hall.roster.reading import cells
from campaign.hall.roster.reading.lines import Line

SAME = "same"


def settle(lines: list[Line], answers: Answers, existing: Collection[str]) -> None:
    """Give every wanted line a House, each spelt one way. `existing` names are never slips."""
    _spell_as_first(lines)
    with_own = {line.row for line in lines if line.house}
    _place(lines, answers)
    wanted = [line for line in lines if line.is_wanted]
    _mend_slips(wanted, answers, set(map(house_key, existing)))
    _share_alliances(wanted, answers, with_own)


def _spell_as_first(lines: list[Line]) -> None:
    spellings: dict[str, str] = {}
    for line in lines:
        line.cells[Column.HOUSE] = spellings.setdefault(house_key(line.house), line.house)


def _place(lines: list[Line], answers: Answers) -> None:
    named = dict.fromkeys(line.house for line in lines if not cells.is_nothing(line.house))
    offered = list(islice(named, MAX_OFFERED))
    for line, above, doubt in list(_unplaced(lines)):
        if not doubt:
            line.cells[Column.HOUSE] = above
        elif line.is_wanted:
            houses = {house: f"Put them in {house}" for house in [above, *offered] if house}
            answer = answers.choose(
                key_for("place", line.row),
                {LEAVE_OUT: "Leave the row out", **houses},
                LEAVE_OUT,
                question=f"{line.who} has no House, {doubt}.",
                row=line.row,
            )
            line.is_left_out = answer == LEAVE_OUT
            line.cells[Column.HOUSE] = "" if line.is_left_out else answer


def _unplaced(lines: list[Line]) -> Iterator[tuple[Line, str, str]]:
    """Each line with no House, the House above it, and any reason to doubt that it is theirs."""
    habit = "" if _fills_down(lines) else "though other rows name their own"
    above, doubt = "", "and there is none above"
    for before, line in zip([None, *lines], lines, strict=False):
        if not cells.is_nothing(line.house):
            above, doubt = line.house, habit
            continue
        if line.house:
            doubt = f"since row {line.row} has only {cells.quoted(line.house)} for one"
        elif before and _is_caption(line, before):
            doubt = doubt or f"and another list seems to start at row {line.row}"
        yield line, above, doubt


def _fills_down(lines: list[Line]) -> bool:
    """Whether the sheet's habit is to write a House once, for all the rows below it."""
    seats = [line for line in lines if line.who]
    written = [line.house for line in seats if line.house]
    repeats = len(written) - len(set(written))
    runs_of_blanks = sum(is_blank for is_blank, _ in groupby(seats, lambda line: not line.house))
    return repeats < runs_of_blanks


def _is_caption(line: Line, before: Line) -> bool:
    """One cell after an empty row, where a seat has more: “Waiting list”, say."""
    own, usual = (
        sum(bool(cell) for column, cell in each.cells.items() if column is not Column.HOUSE)
        for each in (line, before)
    )
    return line.follows_gap and own == 1 and usual > 1


def _mend_slips(lines: list[Line], answers: Answers, existing: set[str]) -> None:
    """A House on fewer rows than one that it resembles may be a slip for it."""
    members: dict[str, list[Line]] = {}
    for line in lines:
        members.setdefault(line.house, []).append(line)
    sizes = Counter(line.house for line in lines)
    larger = Lookalikes()
    names: dict[str, str] = {}
    for house, size in sizes.most_common():
        key = house_key(house)
        like = names.get(larger.nearest(key) or "")
        if like and key not in existing and (size == 1 or size < sizes[like]):
            answer = answers.choose(
                key_for("slip", house),
                {SAME: f"Yes, it is {like}", NEW: "No, it is another House"},
                SAME,
                question=f"Is “{house}” a slip for {like}?",
                row=members[house][0].row,
            )
            if answer == SAME:
                for line in members[house]:
                    line.cells[Column.HOUSE] = like
                continue
        larger.add(key)
        names[key] = house


def _share_alliances(lines: list[Line], answers: Answers, with_own: set[int]) -> None:
    """An alliance written once, beside a House written once, may be meant for all its rows."""
    for house, (first, *rest) in groupby(lines, key=lambda line: line.house):
        alliance = first.cells[Column.ALLIANCE]
        are_bare = all(n.row not in with_own and not n.cells[Column.ALLIANCE] for n in rest)
        if rest and are_bare and not cells.is_nothing(alliance):
            answer = answers.choose(
                key_for("allies", first.row),
                {"all": f"All of {house}", "one": f"{first.who} alone"},
                "all",
                question=f"Is {alliance} for {first.who} alone, or all of {house}?",
                row=first.row,
            )
            for line in rest if answer == "all" else ():
                line.cells[Column.ALLIANCE] = alliance
