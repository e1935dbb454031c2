"""A plan, laid out for the page. Each choice is offered in one place."""

from dataclasses import dataclass

from campaign.hall.roster.answers import Choice, key_for
from campaign.hall.roster.headings import Column
from campaign.hall.roster.planning import ImportPlan
from campaign.hall.roster.planning.notes import MAX_NAMED
from campaign.hall.roster.planning.steps import Step
from campaign.hall.roster.reading.lines import Line
from campaign.hall.roster.sheet import first_few
from campaign.rules.wording import listed


@dataclass(frozen=True)
class PreviewRow:
    line: Line
    # None for a row that is left out, or that cannot be read.
    step: Step | None
    seat_choice: Choice | None
    person_choice: Choice | None
    # Empty unless the row is read, and has a region.
    region: str
    borders: str

    @property
    def player(self) -> str:
        return self.line.cells[Column.PLAYER]


class Preview:
    def __init__(self, plan: ImportPlan) -> None:
        self.plan = plan
        self.faults = first_few(plan.faults)
        self.heading_choice = plan.answers.choices["headings"]
        self.columns = plan.roster.layout.columns
        # A column's question is asked beside the other columns.
        of_columns = {column.choice.key for column in self.columns}
        self.questions = [one for one in plan.answers.questions if one.key not in of_columns]
        self.has_roles = Column.ROLE in plan.roster.columns
        self.has_borders = Column.BORDERS in plan.roster.columns
        self.cautions = plan.cautions
        self.to_check = len(self.questions) + len(self.cautions)

    @property
    def new_seats(self) -> str:
        """Named when they are few, since one may be a player who was deleted on purpose."""
        new = [f"{step.name} of {step.house.name}" for step in self.plan.steps if not step.seat]
        return listed(new) if 0 < len(new) <= MAX_NAMED else ""

    @property
    def names(self) -> list[tuple[str, Choice]]:
        """Those that the campaign does not have, and that raised no question."""
        return [
            (f"The {names.noun} “{written}”", choice)
            for names in self.plan.names
            for written, choice in names.choices.items()
            if not choice.question
        ]

    @property
    def rows(self) -> list[PreviewRow]:
        steps = {step.part.row: step for step in self.plan.steps}
        regions = {land.row: land.region for land in self.plan.roster.lands}
        neighbours = self.plan.geography.neighbours
        return [
            PreviewRow(
                line,
                steps.get(line.row),
                seat_choice=self._unasked("row", line),
                person_choice=self._unasked("person", line),
                region=regions.get(line.row, ""),
                borders="; ".join(land.name for land in neighbours.get(line.row, ())),
            )
            for line in self.plan.roster.lines
            if line.who or line.fault or line.is_left_out or line.is_only_land
        ]

    def _unasked(self, topic: str, line: Line) -> Choice | None:
        choice = self.plan.answers.choices.get(key_for(topic, line.row))
        return None if choice is None or choice.question else choice
