from functools import cache
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.db.models import Q, QuerySet, Value

from campaign.models import EVERYTHING, Account, Action, Campaign, Fact, Subject
from campaign.models.prepared import Prepared
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.services import ledger, row_changes, settlements
from campaign.services.actions import Entry, action
from campaign.services.today import Today


@action(Kind.UNDO, undoable=False)
def undo(entry: Entry, mistake: Action) -> None:
    """Remove an action's facts and reverse its ledger lines. Its line of history stays."""
    if not mistake.undoable:
        raise Refusal("Set-up and undoing cannot be undone. Enter it again as it should be.")
    if earlier := _undoing.first(mistake.pk):
        raise Refusal(f"{earlier.recorded_by} has already undone that.")
    if mistake.kind == Kind.SETUP:
        _take_back_set_up(entry, mistake)
    elif later := _blocker(mistake):
        raise _blocked(later, "Undo that first, or put it right instead.")
    else:
        row_changes.put_back(mistake)
        _delete_facts(mistake)
    if mistake.kind == Kind.PHASE:
        _keep_set_up_in_a_round_that_has_begun(entry.campaign)
    elif mistake.kind != Kind.SETUP and entry.today.ended and mistake.lines.exists():
        settlements.ask_if_ended(entry)
    ledger.reverse(entry, mistake)

    entry.subjects.update(_subjects(mistake.pk))
    entry.action.undoes = mistake
    entry.action.about, entry.action.about_number = mistake.about, mistake.about_number
    sentence = f"Undone: {mistake.sentence}"
    if mistake.public:
        entry.log(sentence)
    else:
        witnesses = mistake.witnesses.values_list("pk", flat=True)
        entry.log_private(
            sentence, to=witnesses, cover=mistake.cover and f"Undone: {mistake.cover}"
        )


def undo_horizon(campaign: Campaign) -> int:
    """The id of the last phase change, which stands in the way of undoing anything before it."""
    changes = Action.objects.filter(campaign=campaign, kind=Kind.PHASE).standing()
    return changes.values_list("pk", flat=True).last() or 0


def is_for_a_referee_to_undo(mistake: Action, referee: Account) -> bool:
    """Their own play in this phase, or a rider's slip of the thumb in a bout."""
    is_a_riders = mistake.account_id is None and mistake.kind == Kind.PASS
    is_their_own = mistake.account_id == referee.pk and mistake.kind != Kind.SETUP
    return (is_their_own or is_a_riders) and mistake.pk > undo_horizon(mistake.campaign)


@cache
def fact_models() -> list[type[Fact]]:
    """In an order to delete them in, since a fact protects those that it refers to."""
    models = [model for model in apps.get_models() if issubclass(model, Fact)]
    referrers = {
        model: [
            other
            for other in models
            if other is not model and any(f.related_model is model for f in other._meta.fields)
        ]
        for model in models
    }
    return list(TopologicalSorter(referrers).static_order())


def _take_back_set_up(entry: Entry, mistake: Action) -> None:
    """An import also made and edited rows that are not facts."""
    reversal = row_changes.Reversal(entry, mistake)
    if later := _blocker(mistake) or reversal.blocker():
        raise _blocked(later, "Undo that first." if later.undoable else row_changes.INSTEAD)
    _delete_facts(mistake)
    reversal.carry_out()
    # Start again keeps set-up, so it must keep the undoing of set-up too.
    entry.action.kind = Kind.SETUP


def _keep_set_up_in_a_round_that_has_begun(campaign: Campaign) -> None:
    """Seating a player does not stop a Dawn being undone. They then joined in the round before."""
    number = Today.of(campaign).number
    campaign.settlements.filter(round_number__gt=number).update(round_number=number)


def _delete_facts(mistake: Action) -> None:
    added = set(_models_with_facts(mistake.pk))
    for position, model in enumerate(fact_models()):
        if position in added:
            model._default_manager.filter(action=mistake).delete()


@Prepared
def _models_with_facts(action_id: int) -> QuerySet[Any, int]:
    """By their positions in `fact_models`. An action adds to a few of the eighty or so."""
    first, *others = (
        model._default_manager.filter(action=action_id)
        .order_by()
        .values_list(Value(position), flat=True)
        for position, model in enumerate(fact_models())
    )
    return first.union(*others)


def _blocked(later: Action, advice: str) -> Refusal:
    return Refusal(
        f"That cannot be undone, because this came after it: “{later}” "
        f"(recorded by {later.recorded_by}). {advice}"
    )


def _blocker(mistake: Action) -> Action | None:
    """The latest standing action that relied on this one, or changed what this one relied on."""
    if any(name == EVERYTHING and changed is not None for name, changed in _subjects(mistake.pk)):
        return _last_with_any_subject.first(mistake.campaign_id, mistake.pk)
    return _last_to_clash.first(mistake.campaign_id, mistake.pk)


@Prepared
def _last_with_any_subject(campaign_id: int, mistake_id: int) -> QuerySet[Action]:
    return _last_among(campaign_id, _later_subjects(mistake_id))


@Prepared
def _last_to_clash(campaign_id: int, mistake_id: int) -> QuerySet[Action]:
    its_own = Subject.objects.filter(action=mistake_id).values("name")
    changed, read = its_own.filter(changed=True), its_own.filter(changed=False)
    clashes = Q(name=EVERYTHING) | Q(name__in=changed) | Q(name__in=read, changed=True)
    return _last_among(campaign_id, _later_subjects(mistake_id).filter(clashes))


def _later_subjects(mistake_id: int) -> QuerySet[Subject]:
    return Subject.objects.filter(action__gt=mistake_id).exclude(changed=None)


def _last_among(campaign_id: int, subjects: QuerySet[Subject]) -> QuerySet[Action]:
    later = Action.objects.filter(campaign=campaign_id, pk__in=subjects.values("action"))
    return later.standing().reverse()[:1]


@Prepared
def _subjects(action_id: int) -> QuerySet[Subject, tuple[str, bool | None]]:
    return Subject.objects.filter(action=action_id).values_list("name", "changed")


@Prepared
def _undoing(action_id: int) -> QuerySet[Action]:
    return Action.objects.filter(undoes=action_id)
