"""Which row holds the headings, and what each column means."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from django.utils.text import Truncator

from campaign.hall.roster.sheet import MAX_TITLE_ROWS, SheetRow, column_letter
from campaign.rules.refusal import Refusal
from campaign.rules.wording import listed


class Column(StrEnum):
    HOUSE = "house"
    PLAYER = "player"
    CHARACTER = "character"
    REGION = "region"
    ALLIANCE = "alliance"
    RENOWN = "renown"
    INFAMY = "infamy"


# The game's own words, then those that are taken only when the sheet has none of them.
HEADINGS = {
    Column.HOUSE: ({"house", "housename"}, {"team", "teamname", "faction", "factionname"}),
    Column.PLAYER: ({"player", "playername", "playersname", "playedby"}, {"realname", "fullname"}),
    Column.CHARACTER: ({"character", "charactername"}, {"role", "rolename"}),
    Column.REGION: ({"region", "regionname", "homeregion"}, {"territory", "land"}),
    Column.ALLIANCE: ({"alliance", "alliancename"}, {"allegiance"}),
    Column.RENOWN: ({"renown", "startingrenown", "openingrenown"}, set()),
    Column.INFAMY: ({"infamy", "startinginfamy", "openinginfamy"}, set()),
}
# The player's, unless another column already is.
NAME = "name"

NEEDED = (
    "A roster needs a row of headings with House (or Team or Faction), "
    "and Player or Character (or Name or Role)."
)


@dataclass(frozen=True)
class Headings:
    row: SheetRow
    places: dict[Column, int]

    @classmethod
    def of(cls, row: SheetRow) -> "Headings":
        found = {column: _places(row, column) for column in Column}
        names = _named(row)
        if not found[Column.PLAYER]:
            found[Column.PLAYER] = names
        elif not {_word(cell) for cell in row.cells} & HEADINGS[Column.CHARACTER][0]:
            found[Column.CHARACTER] += names
        for column, places in found.items():
            if len(places) > 1:
                rivals = listed(f"“{row.cells[place]}”" for place in sorted(places))
                raise Refusal(
                    f"Row {row.number}: {rivals} could each be the {column} column. "
                    "Rename or remove all but one."
                )
        return cls(row, {column: places[0] for column, places in found.items() if places})

    def pick(self, row: SheetRow) -> dict[Column, str]:
        """The cells that are ours. The rest go no further than this."""
        cells = dict.fromkeys(Column, "")
        return cells | {c: row.cells[n] for c, n in self.places.items() if n < len(row.cells)}

    def ignored(self, body: Iterable[SheetRow]) -> list[str]:
        used = {n for row in (self.row, *body) for n, cell in enumerate(row.cells) if cell}
        labels = dict(enumerate(self.row.cells))
        return [
            Truncator(labels.get(n, "")).chars(40) or f"column {column_letter(n + 1)}"
            for n in sorted(used - set(self.places.values()))
        ]


def heading_row(rows: Iterable[SheetRow]) -> SheetRow | None:
    return next(filter(is_headings, islice(rows, MAX_TITLE_ROWS)), None)


def is_headings(row: SheetRow) -> bool:
    return bool(_places(row, Column.HOUSE)) and _names_someone(row)


def no_headings(rows: Iterable[SheetRow]) -> Refusal:
    """Points at the row that comes nearest, if any does."""
    for row in rows:
        if _places(row, Column.HOUSE):
            return Refusal(f"Row {row.number} has no heading for players or characters. {NEEDED}")
        if _names_someone(row):
            return Refusal(f"Row {row.number} has no heading for Houses. {NEEDED}")
    return Refusal(f"No headings were found. {NEEDED}")


def _names_someone(row: SheetRow) -> bool:
    return bool(_places(row, Column.PLAYER) or _places(row, Column.CHARACTER) or _named(row))


def _places(row: SheetRow, column: Column) -> list[int]:
    own, other = (_under(row, words) for words in HEADINGS[column])
    return own or other


def _named(row: SheetRow) -> list[int]:
    return _under(row, {NAME})


def _under(row: SheetRow, words: set[str]) -> list[int]:
    return [n for n, cell in enumerate(row.cells) if cell and _word(cell) in words]


def _word(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.casefold()))
