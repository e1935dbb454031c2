"""Reading a sheet's columns as the last import with the same headings did."""

import hashlib

from campaign.hall.roster.answers import Answers, key_for
from campaign.hall.roster.reading.layout import Layout
from campaign.hall.roster.sheet import MAX_TITLE_ROWS, Grid, SheetRow, column_letter
from campaign.models import Campaign, ColumnReading
from campaign.rules.names import folded


def digest(headings: SheetRow) -> str:
    cells = [(place, folded(cell)) for place, cell in enumerate(headings.cells) if cell]
    return hashlib.sha256(ascii(cells).encode()).hexdigest()


def settled(layout: Layout) -> dict[str, str]:
    """The meanings that Control chose or agreed to, by letter. The rest need no remembering."""
    choices = (column.choice for column in layout.columns)
    return {
        choice.key.partition(":")[2]: choice.answer
        for choice in choices
        if choice.is_answered or choice.question
    }


def remembered(campaign: Campaign, grid: Grid, given: list[str]) -> list[str]:
    """Answers to put before those given, which then overrule them."""
    said = Answers(given).given.get("headings")
    rows = {
        digest(row): row
        for row in reversed(grid.rows[:MAX_TITLE_ROWS])
        if said in (None, str(row.number))
    }
    last = ColumnReading.objects.filter(action__campaign=campaign, headings__in=rows).last()
    if last is None or not last.meanings:
        return []
    first = rows[last.headings].number
    below = (row for row in grid.rows if row.number >= first)
    used = {place for row in below for place, cell in enumerate(row.cells) if cell}
    letters = [letter for letter in map(column_letter, sorted(used)) if letter in last.meanings]
    return [
        f"headings={first}",
        *(f"{key_for('column', letter)}={last.meanings[letter]}" for letter in letters),
    ]
