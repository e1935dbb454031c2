"""The one transaction that every write to a campaign goes through."""

import functools
import uuid
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaign.models import EVERYTHING, Account, Action, Campaign, Contest, Fact, Player, Subject
from campaign.models.prepared import Prepared
from campaign.rules import subjects
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Conflict, Misplaced, Objection, Question, Refusal
from campaign.services import broadcast
from campaign.services.cast import Cast, Seat
from campaign.services.today import Today

P = ParamSpec("P")
F = TypeVar("F", bound=Fact)


class HasSubject(Protocol):
    @property
    def subject(self) -> str: ...


@dataclass(frozen=True)
class Sight:
    """What a screen was showing when a tap was made on it."""

    era: str
    revision: int
    # A tap that names its pass or its result cannot land on another, so play may have gone on
    # meanwhile. Only an undo makes it stale, since that pass may then have been ridden again.
    names_its_step: bool = False


@dataclass(frozen=True)
class Actor:
    """Who is acting, and what their form carried besides its fields."""

    campaign: Campaign
    name: str
    account: Account | None = None
    player_id: int | None = None
    key: str = ""
    # None for a command, which has no screen, and acts on the game as it stands.
    sight: Sight | None = None
    # The browser, by a name that it made up.
    device: str = ""
    takes_over: bool = False
    is_sure: bool = False
    # A reason for each objection overruled, by the objection's code.
    waivers: Mapping[str, str] = field(default_factory=dict)

    @property
    def is_control(self) -> bool:
        return self.player_id is None

    def naming_its_step(self) -> "Actor":
        return replace(self, sight=self.sight and replace(self.sight, names_its_step=True))

    def recorded(self) -> Action | None:
        """The action that this very post has made, now or when it came before."""
        return _keyed.first(self.campaign.pk, self.key) if self.key else None


class Entry:
    """An action while it is being written."""

    def __init__(self, by: Actor, campaign: Campaign, action: Action) -> None:
        self.by = by
        self.campaign = campaign
        self.action = action
        self.cast = Cast(campaign)
        self.today = Today.of(campaign)
        self.subjects: dict[str, bool | None] = {}
        self.questions: list[Question] = []
        self.postscripts: list[str] = []
        # By purse, a sentence for each that is deeper in debt than it was.
        self.debts: dict[int, str] = {}
        self.objections: dict[str, Objection] = {}

    def add(self, model: type[F], **values: Any) -> F:
        return model._default_manager.create(action=self.action, **values)

    def changes(self, *things: HasSubject | str) -> None:
        self.subjects.update(dict.fromkeys(map(_subject, things), True))

    def reads(self, *things: HasSubject | str) -> None:
        for thing in things:
            self.subjects[_subject(thing)] = bool(self.subjects.get(_subject(thing)))

    def names(self, *player_ids: int) -> None:
        """Players whom it concerns, though nothing that they do next bears on undoing it."""
        for pk in player_ids:
            self.subjects.setdefault(Player.subject_for(pk), None)
            self.reads(retirement_of(pk))

    def is_about(self, thing: HasSubject) -> None:
        self.changes(thing)
        self.action.about = thing.subject
        self.action.about_number = thing.number if isinstance(thing, Contest) else None

    def seats(self, players: Iterable[Player]) -> list[Seat]:
        """The players as they stand inside this transaction. None may be retired."""
        ids = list(dict.fromkeys(player.pk for player in players))
        seats = self.cast.only(ids)
        for pk in ids:
            if pk not in seats:
                raise Refusal("That player is not in this campaign.")
            if seats[pk].retired:
                raise Refusal(f"{seats[pk]} has been retired. Restore them first.")
        return [seats[pk] for pk in ids]

    def seat(self, player: Player) -> Seat:
        return self.seats([player])[0]

    def add_objections(self, *objections: Objection) -> None:
        """Objections wait until the end, so that nobody overrules one only to be refused."""
        self.objections.update({objection.code: objection for objection in objections})

    def refuse_if_stale(self, thing: HasSubject) -> None:
        if latest := self.last_unseen(thing):
            # A rider is not shown Control's line, which may be about the other's claim.
            cause = (
                f"{latest.recorded_by} got there first, with “{latest}”"
                if self.by.is_control
                else "Control has undone something since you tapped."
            )
            raise Conflict(
                f"Not recorded: {cause} The screen now shows how things stand.", about=thing.subject
            )

    def last_unseen(self, thing: HasSubject) -> Action | None:
        """The last action about it that this tap's screen had not shown, and that bears on it."""
        if (sight := self.by.sight) is None:
            return None
        latest = _last_undo_since if sight.names_its_step else _last_since
        return latest.first(thing.subject, sight.revision)

    def ask(self, question: Question) -> None:
        """Questions wait until the end, to be asked as one, since one answer covers them all."""
        if self.by.is_control and not self.by.is_sure:
            self.questions.append(question)

    def log(self, sentence: str, details: Iterable[str] = ()) -> None:
        self.action.sentence = sentence
        self.action.details = list(details)

    def add_sentence(self, sentence: str) -> None:
        """What followed from it. This goes after whatever is logged, before or since."""
        self.postscripts.append(sentence)

    def log_private(self, sentence: str, *, to: Iterable[int] = (), cover: str = "") -> None:
        """Tell only Control and these players. A cover keeps it off Control's open screens too."""
        self.action.sentence = sentence
        self.action.public = False
        self.action.cover = cover
        self.action.witnesses.add(*to)

    def log_secret_until_noon(self, sentence: str, *, to: Iterable[int], cover: str) -> None:
        """Confide it before High Noon, and tell the hall after (J8)."""
        if self.today.keeps_secrets:
            self.log_private(sentence, to=to, cover=cover)
        else:
            self.log(sentence)

    def tell_control(self, sentence: str) -> None:
        """Something that Control should know, beside a sentence that the hall may read."""
        if sentence not in self.action.asides:
            self.action.asides.append(sentence)

    def guard_secret(self) -> None:
        """Call before a refusal that would give away someone else's secret (J8)."""
        if not self.by.is_control:
            raise Refusal("That cannot be done from your phone. See Control.")


def retirement_of(player_id: int) -> str:
    return subjects.name("retirement", player_id)


def latest_about(thing: HasSubject) -> Action | None:
    return _last_since.first(thing.subject, 0)


def action(
    kind: Kind, *, undoable: bool = True
) -> Callable[[Callable[Concatenate[Entry, P], None]], Callable[Concatenate[Actor, P], Action]]:
    """Make a service of a function that fills in an Entry. A Refusal rolls back all it did."""

    def decorate(
        write: Callable[Concatenate[Entry, P], None],
    ) -> Callable[Concatenate[Actor, P], Action]:
        @functools.wraps(write)
        def service(by: Actor, /, *args: P.args, **kwargs: P.kwargs) -> Action:
            with transaction.atomic():
                campaign = _lock(by)
                if repeated := by.recorded():
                    return repeated
                _require_same_era(by, campaign)
                entry = _open(by, campaign, kind, undoable)
                write(entry, *args, **kwargs)
                _close(entry)
            return entry.action

        return service

    return decorate


def several_actions(
    run: Callable[Concatenate[Actor, Actor, P], Action],
) -> Callable[Concatenate[Actor, P], Action]:
    """For one tap that records several actions, or none.

    The function is given two actors. One action must be by the first, which has the tap's key.
    """

    @functools.wraps(run)
    def service(by: Actor, /, *args: P.args, **kwargs: P.kwargs) -> Action:
        with transaction.atomic():
            campaign = _lock(by)
            if repeated := by.recorded():
                return repeated
            _require_same_era(by, campaign)
            # Or its own first action would make its second stale.
            by = replace(by, sight=None)
            return run(by, replace(by, key=""), *args, **kwargs)

    return service


def _lock(by: Actor) -> Campaign:
    if campaign := _locked.first(by.campaign.pk):
        return campaign
    raise Refusal("This campaign has just been deleted.")


def _require_same_era(by: Actor, campaign: Campaign) -> None:
    if by.sight and by.sight.era != campaign.era:
        raise Misplaced(
            "This was tapped before the game was started again, or restored from a backup. "
            "Is it still wanted?",
            era=campaign.era,
        )


def _open(by: Actor, campaign: Campaign, kind: Kind, undoable: bool) -> Entry:
    campaign.revision += 1
    campaign.save(update_fields=["revision"])
    row = campaign.actions.create(
        revision=campaign.revision,
        key=by.key or uuid.uuid4().hex,
        kind=kind,
        at=timezone.now(),
        account=by.account,
        recorded_by=by.name,
        device=by.device,
        undoable=undoable,
    )
    return Entry(by, campaign, row)


def _close(entry: Entry) -> None:
    row = entry.action
    if entry.questions:
        sentences = dict.fromkeys(question.sentence for question in entry.questions)
        points = [point for question in entry.questions for point in question.points]
        raise Question(" ".join(sentences), go_ahead=entry.questions[0].go_ahead, points=points)
    for code, objection in entry.objections.items():
        reason = entry.by.waivers.get(code) if entry.by.is_control else None
        if not reason:
            raise objection
        row.overrulings.append(
            {"clause": objection.clause, "refusal": objection.sentence, "reason": reason}
        )
    today = Today.of(entry.campaign) if EVERYTHING in entry.subjects else entry.today
    row.sentence = " ".join([row.sentence, *entry.postscripts])
    row.asides += entry.debts.values()
    row.round_number = today.number
    row.time_of_day = today.time_of_day or ""
    row.save()
    Subject.objects.bulk_create(
        Subject(action=row, name=name, changed=changed) for name, changed in entry.subjects.items()
    )
    transaction.on_commit(functools.partial(broadcast.send, entry.campaign.pk))


def _subject(thing: HasSubject | str) -> str:
    return thing if isinstance(thing, str) else thing.subject


@Prepared
def _locked(campaign_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.select_for_update().filter(pk=campaign_id)


@Prepared
def _keyed(campaign_id: int, key: str) -> QuerySet[Action]:
    return Action.objects.filter(campaign=campaign_id, key=key)


@Prepared
def _last_since(subject: str, revision: int) -> QuerySet[Action]:
    return Action.objects.filter(about=subject, revision__gt=revision).reverse()[:1]


@Prepared
def _last_undo_since(subject: str, revision: int) -> QuerySet[Action]:
    since = Action.objects.filter(about=subject, revision__gt=revision)
    return since.exclude(undoes=None).reverse()[:1]
