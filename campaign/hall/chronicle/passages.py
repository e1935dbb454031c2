"""Lines gathered for reading: each bout or battle in one passage, and passages in pages."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q, QuerySet

from campaign.hall.chronicle.parties import bout_subjects
from campaign.hall.chronicle.query import Enquiry, Mark
from campaign.models import Action
from jousts.models import Result

PASSAGES_A_PAGE = 60
# Folded lines cost as much to draw as open ones. A passage is never split, so a page may run over.
LINES_A_PAGE = 400
FEWEST_FOLDED = 3
BLOW_BY_BLOW = ("pass", "battle")


@dataclass(frozen=True)
class Line:
    action: Action
    decides_bout: bool
    bout_is_over: bool

    @property
    def is_routine(self) -> bool:
        mistake = self.action.undoes
        is_blow = (mistake or self.action).kind in BLOW_BY_BLOW
        return is_blow and not (self.decides_bout or self.action.overrulings)


@dataclass(frozen=True)
class Run:
    lines: list[Line]
    is_folded: bool


@dataclass(frozen=True)
class Passage:
    round_number: int
    # The bout or battle, if this is one.
    about: str
    lines: list[Line]

    @property
    def title(self) -> str:
        return self.about.replace(":", " ").capitalize()

    @property
    def runs(self) -> list[Run]:
        """The routine middle folds away. How it began and how it stands never do."""
        ends = {self.lines[0].action.pk, self.lines[-1].action.pk}
        runs = []
        for is_routine, run in groupby(
            self.lines, key=lambda line: line.is_routine and line.action.pk not in ends
        ):
            lines = list(run)
            runs.append(Run(lines, is_routine and len(lines) >= FEWEST_FOLDED))
        return runs


@dataclass(frozen=True)
class Leaf:
    """A page. It has no total, since counting would mean reading the whole campaign."""

    number: int
    passages: list[Passage]
    has_next: bool


def leaf(enquiry: Enquiry, number: int) -> Leaf:
    """One round reads in the order of play, and the whole campaign latest first.

    Past the end is the last page.
    """
    pages = _paged(_gathered(enquiry, in_order=enquiry.round_number is not None))
    reached, (page, has_next) = 1, next(pages)
    while has_next and reached < number:
        reached, (page, has_next) = reached + 1, next(pages)
    return Leaf(reached, _load(enquiry, page), has_next)


def in_full(enquiry: Enquiry) -> list[Passage]:
    """Every page, in the order of play."""
    pages = _paged(_gathered(enquiry, in_order=True))
    passages = (passage for page, _ in pages for passage in _load(enquiry, page))
    return sorted(passages, key=lambda passage: passage.round_number)


def _thread(mark: Mark) -> str:
    is_contest = mark.about.startswith(("bout:", "battle:")) and mark.kind != "duel"
    return mark.about if is_contest else ""


def _gathered(enquiry: Enquiry, *, in_order: bool) -> Iterator[list[Mark]]:
    """Last round first. Within its round, a passage stands where its last line does."""
    for _, marks in groupby(enquiry.marks(), key=lambda mark: mark.round_number):
        threads = defaultdict(list)
        for mark in sorted(marks):
            threads[_thread(mark) or mark.pk].append(mark)
        yield from sorted(threads.values(), key=lambda one: one[-1].pk, reverse=not in_order)


def _paged(passages: Iterator[list[Mark]]) -> Iterator[tuple[list[list[Mark]], bool]]:
    """Each page, and whether another follows it."""
    page: list[list[Mark]] = []
    for passage in passages:
        if len(page) >= PASSAGES_A_PAGE or sum(map(len, page)) >= LINES_A_PAGE:
            yield page, True
            page = []
        page.append(passage)
    yield page, False


def _load(enquiry: Enquiry, page: list[list[Mark]]) -> list[Passage]:
    results = Result.objects.filter(bout__round__campaign=enquiry.campaign)
    wanted: QuerySet[Action] = Action.objects.filter(pk__in=[m.pk for one in page for m in one])
    actions = (
        wanted.select_related("undone_by", "undoes")
        .defer("entered")
        .annotate(
            decides=Exists(Result.objects.filter(action=OuterRef("pk"))),
            is_over=ExpressionWrapper(Q(about__in=bout_subjects(results)), BooleanField()),
        )
    )
    lines = {action.pk: Line(action, action.decides, action.is_over) for action in actions}
    return [
        Passage(marks[0].round_number, _thread(marks[0]), [lines[mark.pk] for mark in marks])
        for marks in page
    ]
