"""Slips to fill in by hand. Each asks for things in the order that Control types them."""

from dataclasses import dataclass

from jousts.forms.bouts import SlipForm
from jousts.rules.sides import Side


@dataclass(frozen=True)
class Blank:
    # The name of the field that Control types it into.
    field: str
    label: str
    # How many lines there are to write on.
    lines: int = 1
    boxes: tuple[str, ...] = ()
    # Whether it shares its line with the next or the last.
    is_half: bool = False

    @property
    def further_lines(self) -> range:
        return range(1, self.lines)


@dataclass(frozen=True)
class SlipDesign:
    key: str
    heading: str
    plural: str
    to_a_sheet: int
    blanks: tuple[Blank, ...]
    # What Control notes at its foot.
    foot: str = "Round"


def _rider(side: Side, role: str) -> tuple[Blank, ...]:
    return (
        Blank(role, role.capitalize()),
        Blank(f"renown_{side}", "Renown staked", is_half=True),
        Blank(f"infamy_{side}", "Infamy staked", is_half=True),
        Blank(f"region_{side}", "Region staked", is_half=True),
        Blank(f"backing_{side}", "Rides for", is_half=True),
    )


FROM = Blank("player", "Your character")

PAPERS = (
    FROM,
    Blank("destination", "To where", boxes=("I attend the joust there",)),
)
ORDER = (
    FROM,
    Blank("region", "Target"),
    Blank("base", "Base that it starts from"),
    Blank("players", "Attackers", lines=2),
    Blank("banners", "Their banners", lines=2),
    Blank("house", "Attacking House"),
    Blank("holder", "To be held by"),
    Blank("objectives", "Further objectives", lines=2),
    Blank("table", "Table (Control fills this in)"),
    Blank("expected", "Expected supporters"),
)
LOAN = (
    FROM,
    Blank("banners", "Which banners"),
    Blank("carrier", "To"),
    Blank("custody", "", lines=0, boxes=("Lent to an ally", "Left in care, to defend")),
)
NOTE = (FROM, Blank("words", "Your note or Gambit", lines=3))
BOUT = (
    Blank("round", "Round"),
    *_rider(Side.CHALLENGER, "challenger"),
    *_rider(Side.CHALLENGED, "challenged"),
    Blank("words", "Other terms"),
    Blank("ending", "Result", lines=0, boxes=tuple(SlipForm.RESULTS.values())),
    Blank("shame", "Infamy for demurring"),
)

DESIGNS = [
    SlipDesign("papers", "Travel papers", "Papers", 8, PAPERS),
    SlipDesign("orders", "Battle order", "Orders", 4, ORDER),
    SlipDesign("loans", "Banner loan", "Loans", 8, LOAN),
    SlipDesign("notes", "Note to Control", "Notes", 8, NOTE),
    SlipDesign("bouts", "Bout", "Bouts", 4, BOUT, foot="Referee"),
]
