"""Lines gathered for reading: each bout or battle in one passage, and passages in pages."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q, QuerySet

from campaign.hall.chronicle.parties import bout_subjects
from campaign.hall.chronicle.query import ActionRef, HistoryQuery
from campaign.models import Action, Battle, Verdict
from campaign.rules import subjects
from campaign.rules.kinds import Kind
from jousts.models import Bout, Result

PASSAGES_A_PAGE = 60
# Folded lines cost as much to draw as open ones. A passage is never split, so a page may run over.
LINES_A_PAGE = 400
MIN_FOLDED = 3
BLOW_BY_BLOW = (Kind.PASS, Kind.BATTLE)


@dataclass(frozen=True)
class HistoryLine:
    action: Action
    decides_bout: bool
    bout_is_over: bool
    settles_battle: bool

    @property
    def is_routine(self) -> bool:
        mistake = self.action.undoes
        is_blow = (mistake or self.action).kind in BLOW_BY_BLOW
        return is_blow and not (self.decides_bout or self.settles_battle or self.action.overrulings)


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
        return subjects.in_words(self.about).capitalize()

    @property
    def groups(self) -> list[LineGroup]:
        """The routine middle folds away. How it began and how it stands never do."""
        ends = {self.lines[0].action.pk, self.lines[-1].action.pk}
        groups = []
        for is_routine, group in groupby(
            self.lines, key=lambda line: line.is_routine and line.action.pk not in ends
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


def read_page(query: HistoryQuery, number: int) -> Page:
    """One round reads in the order of play, and the whole campaign latest first.

    Past the end is the last page.
    """
    pages = _paged(_gathered(query, in_order=query.round_number is not None))
    reached, (page, has_next) = 1, next(pages)
    while has_next and reached < number:
        reached, (page, has_next) = reached + 1, next(pages)
    return Page(reached, _load(query, page), has_next)


def in_full(query: HistoryQuery) -> list[Passage]:
    """Every page, in the order of play."""
    pages = _paged(_gathered(query, in_order=True))
    passages = (passage for page, _ in pages for passage in _load(query, page))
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


def _load(query: HistoryQuery, page: list[list[ActionRef]]) -> list[Passage]:
    results = Result.objects.filter(bout__round__campaign=query.campaign)
    wanted: QuerySet[Action] = Action.objects.filter(pk__in=[m.pk for one in page for m in one])
    actions = (
        wanted.select_related("undone_by", "undoes")
        .defer("entered")
        .annotate(
            decides=Exists(Result.objects.filter(action=OuterRef("pk"))),
            settles=Exists(Verdict.objects.filter(action=OuterRef("pk"))),
            is_over=ExpressionWrapper(Q(about__in=bout_subjects(results)), BooleanField()),
        )
    )
    lines = {
        action.pk: HistoryLine(action, action.decides, action.is_over, action.settles)
        for action in actions
    }
    return [
        Passage(refs[0].round_number, _thread(refs[0]), [lines[ref.pk] for ref in refs])
        for refs in page
    ]
