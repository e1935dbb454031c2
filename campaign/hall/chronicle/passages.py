"""Lines gathered for reading: each bout or battle in one passage, and passages in pages."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from campaign.hall.chronicle.lines import HistoryLine, LineReader
from campaign.hall.chronicle.query import ActionRef, HistoryQuery
from campaign.models import Battle
from campaign.rules import subjects
from campaign.rules.kinds import Kind
from jousts.models import Bout

PASSAGES_A_PAGE = 30
# Folded lines cost as much to draw as open ones. A passage is never split, so a page may run over.
LINES_A_PAGE = 120
MIN_FOLDED = 3


@dataclass(frozen=True)
class LineGroup:
    lines: list[HistoryLine]
    is_folded: bool


@dataclass(frozen=True)
class Passage:
    round_number: int
    # The bout or battle, if this is one.
    about: str
    lines: list[HistoryLine]

    @property
    def title(self) -> str:
        """By the number that people know it by, which its id need not be."""
        number = self.lines[0].about_number or subjects.id_of(self.about)
        return f"{subjects.noun_of(self.about).capitalize()} {number}"

    @property
    def is_bout(self) -> bool:
        return Bout.is_subject(self.about)

    @property
    def groups(self) -> list[LineGroup]:
        """The routine middle folds away. How it began and how it stands never do."""
        ends = {self.lines[0].pk, self.lines[-1].pk}
        groups = []
        for is_routine, group in groupby(
            self.lines, key=lambda line: line.is_routine and line.pk not in ends
        ):
            lines = list(group)
            groups.append(LineGroup(lines, is_routine and len(lines) >= MIN_FOLDED))
        return groups


@dataclass(frozen=True)
class Page:
    """A page. It has no total, since counting would mean reading the whole campaign."""

    number: int
    passages: list[Passage]
    has_next: bool


def read_page(query: HistoryQuery, reader: LineReader, number: int) -> Page:
    """One round reads in the order of play, and the whole campaign latest first.

    Past the end is the last page.
    """
    pages = _paged(_gathered(query, in_order=query.round_number is not None))
    reached, (page, has_next) = 1, next(pages)
    while has_next and reached < number:
        reached, (page, has_next) = reached + 1, next(pages)
    return Page(reached, _load(reader, page), has_next)


def in_full(query: HistoryQuery, reader: LineReader) -> list[Passage]:
    """Every page, in the order of play."""
    rounds = groupby(_gathered(query, in_order=True), key=lambda refs: refs[0].round_number)
    passages = (passage for _, of_round in rounds for passage in _load(reader, list(of_round)))
    return sorted(passages, key=lambda passage: passage.round_number)


def _thread(ref: ActionRef) -> str:
    is_contest = Bout.is_subject(ref.about) or Battle.is_subject(ref.about)
    return ref.about if is_contest and ref.kind != Kind.DUEL else ""


def _gathered(query: HistoryQuery, *, in_order: bool) -> Iterator[list[ActionRef]]:
    """Last round first. Within its round, a passage stands where its last line does."""
    for _, refs in groupby(query.refs(), key=lambda ref: ref.round_number):
        threads = defaultdict(list)
        for ref in sorted(refs):
            threads[_thread(ref) or ref.pk].append(ref)
        yield from sorted(threads.values(), key=lambda one: one[-1].pk, reverse=not in_order)


def _paged(passages: Iterator[list[ActionRef]]) -> Iterator[tuple[list[list[ActionRef]], bool]]:
    """Each page, and whether another follows it."""
    page: list[list[ActionRef]] = []
    for passage in passages:
        if len(page) >= PASSAGES_A_PAGE or sum(map(len, page)) >= LINES_A_PAGE:
            yield page, True
            page = []
        page.append(passage)
    yield page, False


def _load(reader: LineReader, page: list[list[ActionRef]]) -> list[Passage]:
    lines = reader.read([ref.pk for refs in page for ref in refs])
    return [
        Passage(refs[0].round_number, _thread(refs[0]), [lines[ref.pk] for ref in refs])
        for refs in page
    ]
