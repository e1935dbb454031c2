"""Which row holds the headings, and what each column is read as."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.text import Truncator

from campaign.hall.roster import headings
from campaign.hall.roster.answers import Answers, Choice, key_for
from campaign.hall.roster.headings import FIGURES, REQUIRED_FIGURES, Column
from campaign.hall.roster.sheet import MAX_TITLE_ROWS, Grid, SheetRow, column_letter
from campaign.rules.wording import listed

IGNORE = "ignore"
NO_HEADINGS = "none"
MEANINGS = {IGNORE: "Ignored", **{column.value: column.label for column in Column}}


@dataclass(frozen=True)
class SheetColumn:
    heading: str
    sample: str
    choice: Choice


class Layout:
    def __init__(self, grid: Grid, answers: Answers) -> None:
        self.headings = _heading_row(grid.rows, answers)
        self.body = [row for row in grid.rows if row.number > self.headings.number]
        samples = {n: c for row in reversed(self.body) for n, c in enumerate(row.cells) if c}
        used = sorted({*samples, *(n for n, cell in enumerate(self.headings.cells) if cell)})

        likely, questions = self._guesses()
        meanings = _corrected(likely, used, answers)
        self.places = {column: place for place, column in meanings.items()}
        self.columns = []
        for place in used:
            key = _key(place)
            # Saying that another column has this meaning answers the question too.
            is_moot = place not in meanings and key not in answers.given
            question = "" if is_moot else questions.get(place, "")
            meaning = meanings.get(place, IGNORE)
            answers.choose(key, MEANINGS, meaning, question=question, row=self.headings.number)
            sample = Truncator(samples.get(place, "")).chars(30)
            self.columns.append(SheetColumn(self.name(place), sample, answers.choices[key]))

    def name(self, place: int) -> str:
        return Truncator(self.headings.cell(place)).chars(60) or f"column {column_letter(place)}"

    def pick(self, row: SheetRow) -> dict[Column, str]:
        """The cells that are ours. The rest go no further than this."""
        return {column: row.cell(place) for column, place in self.places.items()}

    @property
    def ignored(self) -> list[str]:
        return [column.heading for column in self.columns if column.choice.answer == IGNORE]

    def faults(self) -> Iterator[str]:
        at = f"Row {self.headings.number} has" if self.headings.number else "There is"
        if Column.HOUSE not in self.places:
            yield f"{at} no heading for Houses. Say which column is the House."
            if len(self.ignored) > 1 and list(self.places) == [Column.CHARACTER]:
                yield (
                    f"If {listed(self.ignored[:10])} are Houses, this sheet has a column for each "
                    "House. Lay it out with a row for each seat: House, Character, Player."
                )
        if not self.places.keys() & {Column.PLAYER, Column.CHARACTER}:
            yield f"{at} no heading for players or characters. Say which column has them."
        if self.places.keys() & FIGURES and (lacking := set(REQUIRED_FIGURES) - self.places.keys()):
            missing = listed(column.label for column in REQUIRED_FIGURES if column in lacking)
            yield f"A tilt sheet also needs {missing}. Say where, or ignore its other columns."

    def _guesses(self) -> tuple[dict[int, Column], dict[int, str]]:
        """What each place likely is, and a question for each that is in doubt."""
        found, questions = headings.recognised(self.headings), {}
        # By itself, Strength or Ride is likelier to be an army's, or a lift to the hall.
        if not found.keys() >= set(REQUIRED_FIGURES):
            found = {column: places for column, places in found.items() if column not in FIGURES}
        for column, places in found.items():
            if len(places) > 1:
                rivals = listed(f"“{self.name(place)}”" for place in places)
                questions[places[0]] = (
                    f"{rivals} could each be the {column.label.lower()} column. "
                    f"What is “{self.name(places[0])}”?"
                )
        likely = {places[0]: column for column, places in found.items()}
        if not headings.is_enough(found):
            for place, heading in enumerate(self.headings.cells):
                hint = headings.hinted(heading)
                if hint and place not in likely and hint not in likely.values():
                    likely[place] = hint
                    questions[place] = f"What is the column “{self.name(place)}”?"
        return likely, questions


def _heading_row(rows: list[SheetRow], answers: Answers) -> SheetRow:
    likely = headings.likely_heading_row(rows)
    candidates = {str(row.number): row for row in rows[:MAX_TITLE_ROWS]}
    options = {
        number: Truncator(f"Row {number}: {', '.join(filter(None, row.cells))}").chars(50)
        for number, row in candidates.items()
    }
    options[NO_HEADINGS] = "There are none"
    chosen = answers.choose("headings", options, str(likely.number))
    return candidates.get(chosen, SheetRow(0, []))


def _corrected(likely: dict[int, Column], used: list[int], answers: Answers) -> dict[int, Column]:
    """No two columns mean the same, so each answer displaces whichever had that meaning."""
    meanings, places = dict(likely), {_key(place): place for place in used}
    for key, answer in list(answers.given.items()):
        if key not in places or answer not in MEANINGS:
            continue
        meanings.pop(places[key], None)
        for displaced in [place for place in meanings if meanings[place] == answer]:
            del meanings[displaced]
            answers.given.pop(_key(displaced), None)
        if answer != IGNORE:
            meanings[places[key]] = Column(answer)
    return meanings


def _key(place: int) -> str:
    return key_for("column", column_letter(place))
