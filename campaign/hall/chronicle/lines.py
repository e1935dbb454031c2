"""An action as one reader is shown it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date, tzinfo
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone

from campaign.hall.chronicle.covers import Covers
from campaign.hall.chronicle.payouts import PurseChange, payouts
from campaign.models import Action, Settlement
from campaign.rules import subjects
from campaign.rules.kinds import Kind
from campaign.rules.phases import TimeOfDay
from campaign.rules.results import Cause
from campaign.services.cast import Cast
from campaign.services.today import Today

BLOW_BY_BLOW = (Kind.PASS, Kind.BATTLE)


class Overruling(NamedTuple):
    clause: str
    reason: str
    refusal: str


class HistoryLine(NamedTuple):
    """Plain values alone, so that a line which is the same as before need not be drawn again."""

    pk: int
    kind: str
    about: str
    about_number: int | None
    sentence: str
    details: tuple[str, ...]
    payouts: tuple[PurseChange, ...]
    # For staff alone
    cover: str
    asides: tuple[str, ...]
    overrulings: tuple[Overruling, ...]
    covers_overrulings: bool

    recorded_by: str
    round_number: int
    date: date
    time: str

    is_public: bool
    is_undone: bool
    is_undoable: bool
    is_routine: bool
    decides_bout: bool
    # The result that it recorded, if Control can put that right.
    result_id: int | None
    # A later line has put that result right.
    is_replaced: bool

    @property
    def about_id(self) -> int:
        return subjects.id_of(self.about)


@dataclass(frozen=True)
class LineReader:
    cast: Cast
    today: Today
    sees_all: bool
    # Lines say what they did to this purse, which must be one that the reader may look into.
    purse_id: int | None = None

    def read(self, action_ids: Collection[int]) -> dict[int, HistoryLine]:
        actions = Action.objects.filter(pk__in=action_ids).defer("entered").in_bulk()
        consequences = _Consequences(actions)
        paid = payouts(self.cast, action_ids, self.purse_id)
        return {pk: self._line(one, consequences, paid.get(pk, ())) for pk, one in actions.items()}

    def _line(
        self, action: Action, consequences: "_Consequences", paid: tuple[PurseChange, ...]
    ) -> HistoryLine:
        pk, at = action.pk, action.at.astimezone(self._zone)
        stands = pk not in consequences.undone
        # An undo is as secret, and as routine, as what it undid.
        deed = consequences.mistakes.get(action.undoes_id or 0, action)
        phase = TimeOfDay(action.time_of_day).label if action.time_of_day else ""
        # A tourney has no phases, and may run for weeks.
        when = f"{at.day} {at:%b}" if self.cast.campaign.is_tourney else phase
        overrulings = action.overrulings if self.sees_all else []
        result = consequences.results.get(pk)
        stands_out = result or overrulings
        return HistoryLine(
            pk=pk,
            kind=action.kind,
            about=action.about,
            about_number=action.about_number,
            sentence=action.sentence,
            details=tuple(action.details) if stands else (),
            payouts=paid if stands else (),
            cover=action.cover if self.sees_all and self._covers.hide(deed) else "",
            asides=tuple(action.asides) if self.sees_all else (),
            overrulings=tuple(Overruling(**one) for one in overrulings),
            covers_overrulings=self.sees_all and self._covers.hide_overrulings(action),
            recorded_by=action.recorded_by,
            round_number=action.round_number,
            date=at.date(),
            time=f"{when} {at.hour:02}:{at.minute:02}",
            is_public=action.public,
            is_undone=not stands,
            is_undoable=action.undoable and stands,
            is_routine=deed.kind in BLOW_BY_BLOW and not stands_out,
            decides_bout=result is not None and result.cause == Cause.BOUT,
            result_id=result.pk if result else None,
            is_replaced=result is not None and not result.stands,
        )

    @cached_property
    def _covers(self) -> Covers:
        return Covers(self.today)

    @cached_property
    def _zone(self) -> tzinfo:
        return timezone.get_current_timezone()


class _Consequences:
    """What some actions settled or undid, and which of them have been undone."""

    def __init__(self, actions: Mapping[int, Action]) -> None:
        undoings = Action.objects.filter(undoes__in=actions)
        self.undone = set(undoings.values_list("undoes", flat=True))
        self.mistakes = Action.objects.in_bulk(
            {action.undoes_id for action in actions.values()} - {None}
        )
        self.results = Settlement.objects.by_action(actions)
