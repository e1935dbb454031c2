"""Which seat each row of a roster already has, if any."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain, islice
from typing import NamedTuple

from campaign.hall.roster.answers import LEAVE_OUT, MAX_OFFERED, NEW, Answers, key_for
from campaign.hall.roster.headings import Column
from campaign.hall.roster.likeness import resembles
from campaign.hall.roster.planning.earlier import Earlier
from campaign.hall.roster.planning.names import Names
from campaign.hall.roster.reading.rows import RosterRow
from campaign.models import House
from campaign.rules.names import folded
from campaign.services.cast import Cast, Seat


class Marks(NamedTuple):
    """What a row or a seat can be known by. A House is given by its id."""

    house: str
    house_now: str
    name: str
    person: str
    region: str
    # As the last sheet had them.
    listed_house: str
    listed_name: str

    @property
    def lacks(self) -> str:
        return "player" if not self.person else "character" if self.name == self.person else ""


# Surest first. A row and a seat are one when they alone agree on all of a set of marks.
BY_NAME = [
    ("house", "name", "person"),
    ("listed_house", "listed_name"),
    ("house", "name"),
    ("house_now", "name"),
    ("house", "listed_name"),
]
BY_PERSON = [("house", "person"), ("house_now", "person")]
IN_ANY_HOUSE = [("name", "person"), ("name", "region")]
BY_REGION = [("house", "region", "lacks")]


class Matching:
    def __init__(
        self, parts: list[RosterRow], cast: Cast, earlier: Earlier, houses: Names[House]
    ) -> None:
        self.parts = parts
        self.cast = cast
        self.earlier = earlier
        self.houses = houses
        # By row number.
        self.matched: dict[int, Seat] = {}
        self._rows = {part.row: self._marks_of_row(part) for part in parts}
        regions = {seat: cast.lands[pk].region.name for pk, seat in earlier.holder_of.items()}
        self._free = {
            pk: self._marks_of_seat(seat, regions.get(pk, "")) for pk, seat in cast.seats.items()
        }

    def whatever_the_house(self) -> dict[int, Seat]:
        """These tell which House a strange name has taken the place of."""
        self._pair(IN_ANY_HOUSE)
        return self.matched

    def settle(self, answers: Answers) -> dict[int, Seat]:
        """Either the sheet or the app may have renamed, moved or recast a seat."""
        self._take_answers(answers)
        self._pair(BY_NAME)
        # Someone whose seat was retired may well be given a new character.
        self._free = {pk: m for pk, m in self._free.items() if not self.cast.seats[pk].retired}
        self._pair([*BY_PERSON, *IN_ANY_HOUSE, *BY_REGION])

        by_house = defaultdict(list)
        for pk, marks in self._free.items():
            by_house[marks.house].append(self.cast.seats[pk])
        neighbours = {part.row: by_house[self._marks_of_row(part).house] for part in self.parts}
        questions = {
            part.row: self._suspect(part, self._first_free(neighbours[part.row]))
            for part in self.parts
            if part.row in self._rows
        }
        spare = self._first_free(self.cast.playing)
        for part in self.parts:
            offered = [*self._first_free(neighbours[part.row]), *spare]
            self._offer(part, offered, questions.get(part.row, ""), answers)
        return self.matched

    def _take_answers(self, answers: Answers) -> None:
        rows = {key_for("row", row): row for row in self._rows}
        seats = {_answer_for(seat): pk for pk, seat in self.cast.seats.items()}
        # Of two rows that are given one seat, the later answer stands.
        for key, answer in reversed(answers.given.items()):
            if key in rows and answer == NEW:
                del self._rows[rows[key]]
            elif key in rows and seats.get(answer) in self._free:
                self._match(rows[key], seats[answer])

    def _pair(self, likenesses: Iterable[tuple[str, ...]]) -> None:
        for likeness in likenesses:
            seats = _unique(self._free, likeness)
            for marks, row in _unique(self._rows, likeness).items():
                if marks in seats:
                    self._match(row, seats[marks])

    def _match(self, row: int, pk: int) -> None:
        self.matched[row] = self.cast.seats[pk]
        del self._rows[row], self._free[pk]

    def _first_free(self, seats: Iterable[Seat]) -> list[Seat]:
        return list(islice((seat for seat in seats if seat.pk in self._free), MAX_OFFERED))

    def _suspect(self, part: RosterRow, seats: list[Seat]) -> str:
        """Match a seat that is nearly the row's, and give the question to ask about it."""
        doubtful = None
        for seat in seats:
            is_like_name = resembles(part.name, seat.name)
            is_like_person = resembles(part.player, seat.person)
            is_other_person = bool(part.player and seat.person) and not is_like_person
            is_same_role = self.earlier.cell(seat.pk, Column.CHARACTER) == part.character
            is_likely = is_same_role or (is_like_name and not is_other_person)
            if is_likely if part.character else is_like_person or is_like_name:
                self._match(part.row, seat.pk)
                return _question(part, seat)
            if is_like_name or (is_like_person and folded(part.player) != folded(seat.person)):
                doubtful = doubtful or seat
        return _question(part, doubtful) if doubtful else ""

    def _offer(self, part: RosterRow, seats: list[Seat], question: str, answers: Answers) -> None:
        own = self.matched.get(part.row)
        options = {NEW: "A new seat", LEAVE_OUT: "Leave the row out"}
        for seat in chain([own] if own else [], seats):
            options[_answer_for(seat)] = f"{_described(seat)}, {seat.house}"
        likely = _answer_for(own) if own else NEW
        answers.choose(key_for("row", part.row), options, likely, question=question, row=part.row)

    def _marks_of_row(self, part: RosterRow) -> Marks:
        target = self.houses.of(part)
        house = str(target.pk) if target and target.pk else ""
        return Marks(
            house=house,
            house_now=house,
            name=folded(part.name),
            person=folded(part.player),
            region=folded(part.region),
            listed_house=folded(part.house),
            listed_name=folded(part.name),
        )

    def _marks_of_seat(self, seat: Seat, region: str) -> Marks:
        return Marks(
            house=str(self.earlier.house_of[seat.pk]),
            house_now=str(seat.house.pk),
            name=folded(seat.name),
            person=folded(seat.person),
            region=folded(region),
            listed_house=folded(self.earlier.cell(seat.pk, Column.HOUSE) or ""),
            listed_name=folded(self.earlier.cell(seat.pk, "name") or ""),
        )


def _answer_for(seat: Seat) -> str:
    return f"seat:{seat.pk}"


def _described(seat: Seat) -> str:
    return seat.name if seat.person in ("", seat.name) else f"{seat.name} ({seat.person})"


def _question(part: RosterRow, seat: Seat) -> str:
    return f"Is “{part.name}” the seat that was {_described(seat)}, or a new one?"


def _unique(marked: Mapping[int, Marks], likeness: Iterable[str]) -> dict[tuple[str, ...], int]:
    owners = defaultdict(list)
    for owner, marks in marked.items():
        owners[tuple(getattr(marks, mark) for mark in likeness)].append(owner)
    return {marks: found[0] for marks, found in owners.items() if all(marks) and len(found) == 1}
