"""What a heading is taken to mean, and which row looks most like the headings."""

import re
from collections.abc import Callable, Collection, Sequence
from enum import StrEnum

from campaign.hall.roster.sheet import MAX_TITLE_ROWS, SheetRow
from jousts.rules.tilt.sheet import LIMITS, RANKS


class Column(StrEnum):
    HOUSE = "house"
    PLAYER = "player"
    SURNAME = "surname"
    CHARACTER = "character"
    ROLE = "role"
    REGION = "region"
    BORDERS = "borders"
    ALLIANCE = "alliance"
    RENOWN = "renown"
    INFAMY = "infamy"
    # A tilt sheet's figures, by the names of its fields.
    FIGHTING = "fighting"
    SPEARS = "spears"
    ANIMAL_HANDLING = "animal_handling"
    RIDE = "ride"
    ENDURANCE = "endurance"
    STRENGTH = "strength"
    ARMOUR = "armour"
    FIGHTING_MOD = "fighting_mod"
    PASSIVE_MOD = "passive_mod"
    SEAT_MOD = "seat_mod"
    DAMAGE_MOD = "damage_mod"
    HEALTH_MOD = "health_mod"

    @property
    def label(self) -> str:
        return LIMITS[self].label if self in LIMITS else self.capitalize()


FIGURES = [Column(field) for field in LIMITS]
REQUIRED_FIGURES = [Column(field) for field in RANKS]

# The game's own words, then those that are taken only when the sheet has none of them.
HEADINGS: dict[Column, tuple[set[str], set[str]]] = {
    Column.HOUSE: ({"house", "housename"}, {"team", "teamname", "faction", "factionname"}),
    Column.PLAYER: ({"player", "playername", "playersname", "playedby"}, {"realname", "fullname"}),
    Column.SURNAME: ({"surname", "lastname", "familyname"}, {"secondname"}),
    Column.CHARACTER: ({"character", "charactername"}, {"role", "rolename"}),
    Column.REGION: ({"region", "regionname", "homeregion"}, {"territory", "territories", "land"}),
    Column.BORDERS: (
        {
            "borders",
            "borderswith",
            "bordering",
            "neighbours",
            "neighbors",
            "adjacent",
            "adjacentto",
        },
        {"adjacentregions", "neighbouringregions", "neighboringregions", "borderingregions"},
    ),
    Column.ALLIANCE: ({"alliance", "alliancename"}, {"allegiance"}),
    Column.RENOWN: ({"renown", "startingrenown", "openingrenown"}, set()),
    Column.INFAMY: ({"infamy", "startinginfamy", "openinginfamy"}, set()),
    **{
        figure: ({figure.replace("_", ""), figure.label.casefold().replace(" ", "")}, set())
        for figure in FIGURES
    },
    Column.RIDE: ({"ride"}, {"riding"}),
    Column.ARMOUR: ({"armour", "armor"}, {"armourrating", "armorrating"}),
}
# The player's, unless another column already is.
NAME = {"name"}
FIRST_NAME = {"firstname", "forename", "givenname"}
# What a sign-up form puts around the word that matters, and a remark in brackets.
PADDING = re.compile(r"^(what is |what's |what’s )?your |\(.*\)")
# For a longer heading, any one of these words. In this order, since “House name” is no player.
HINTS = {
    Column.HOUSE: {"house", "team", "faction"},
    Column.CHARACTER: {"character", "role"},
    Column.PLAYER: {"player", "name"},
}

MAX_HEADING_LENGTH = 200

Places = dict[Column, list[int]]


def recognised(row: SheetRow) -> Places:
    """Where each column could be. More than one place is a doubt."""
    exact, loose = _Words(row, _word), _Words(row, _loose_word)
    found = {
        column: exact.among(own) or exact.among(other) or loose.among(own | other)
        for column, (own, other) in HEADINGS.items()
    }
    # A Role column names the characters, unless another column does.
    own, roles = HEADINGS[Column.CHARACTER]
    if characters := exact.among(own) or loose.among(own):
        found[Column.CHARACTER] = characters
        found[Column.ROLE] = exact.among(roles) or loose.among(roles)
    names, first_names = exact.among(NAME), loose.among(FIRST_NAME)
    # Either word by itself could head anything.
    if (first := exact.among({"first"})) and (last := exact.among({"last"})):
        first_names, found[Column.SURNAME] = first, last
    if not exact.among(set.union(*HEADINGS[Column.PLAYER])):
        found[Column.PLAYER] = names or found[Column.PLAYER] or first_names or loose.among(NAME)
    elif not exact.among(HEADINGS[Column.CHARACTER][0]):
        found[Column.CHARACTER] += names
    # Beside a first name and a whole name, a surname adds nothing.
    if first_names and found[Column.PLAYER] != first_names:
        found[Column.SURNAME] = []
    if not found[Column.PLAYER]:
        found[Column.PLAYER], found[Column.SURNAME] = found[Column.SURNAME], []
    return {column: sorted(places) for column, places in found.items() if places}


def hinted(heading: str) -> Column | None:
    words = set(re.findall(r"\w+", heading.casefold()))
    return next((column for column, hints in HINTS.items() if words & hints), None)


def is_enough(columns: Collection[Column]) -> bool:
    return Column.HOUSE in columns and (Column.PLAYER in columns or Column.CHARACTER in columns)


def heading_row(rows: Sequence[SheetRow]) -> SheetRow | None:
    """The first that names all that a roster needs, in words that leave no doubt."""
    return next((row for row in rows[:MAX_TITLE_ROWS] if is_enough(recognised(row))), None)


def likely_heading_row(rows: Sequence[SheetRow]) -> SheetRow:
    """Failing those words, the first that is about as wide as the rows below it."""
    widths = [sum(map(bool, row.cells)) for row in rows[:MAX_TITLE_ROWS]]
    wide = (row for row, width in zip(rows, widths, strict=False) if 2 * width > max(widths))
    return heading_row(rows) or next(wide)


class _Words:
    """A row's headings, boiled down to be looked up."""

    def __init__(self, row: SheetRow, boil_down: Callable[[str], str]) -> None:
        self.boil_down = boil_down
        self.words = {n: boil_down(cell) for n, cell in enumerate(row.cells) if cell}

    def among(self, headings: set[str]) -> list[int]:
        wanted = set(map(self.boil_down, headings))
        return [place for place, word in self.words.items() if word in wanted]


def _word(heading: str) -> str:
    return "".join(filter(str.isalnum, heading[:MAX_HEADING_LENGTH].casefold()))


def _loose_word(heading: str) -> str:
    return _word(PADDING.sub("", heading[:MAX_HEADING_LENGTH].casefold())).removesuffix("s")
