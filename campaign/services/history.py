from functools import cache
from graphlib import TopologicalSorter

from django.apps import apps
from django.db.models import Q

from campaign.models import EVERYTHING, Account, Action, Campaign, Fact, Subject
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
    if earlier := Action.objects.filter(undoes=mistake).first():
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
    elif mistake.kind != Kind.SETUP and mistake.lines.exists():
        settlements.ask_if_ended(entry)
    ledger.reverse(entry, mistake)

    entry.subjects.update(mistake.subjects.values_list("name", "changed"))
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
    for model in fact_models():
        model._default_manager.filter(action=mistake).delete()


def _blocked(later: Action, advice: str) -> Refusal:
    return Refusal(
        f"That cannot be undone, because this came after it: “{later}” "
        f"(recorded by {later.recorded_by}). {advice}"
    )


def _blocker(mistake: Action) -> Action | None:
    """The latest standing action that relied on this one, or changed what this one relied on."""
    subjects = dict(mistake.subjects.exclude(changed=None).values_list("name", "changed"))
    clashing = Subject.objects.filter(action__gt=mistake).exclude(changed=None)
    if EVERYTHING not in subjects:
        changed = [name for name in subjects if subjects[name]]
        clashing = clashing.filter(
            Q(name__in=[EVERYTHING, *changed]) | Q(name__in=subjects, changed=True)
        )
    later = Action.objects.filter(campaign=mistake.campaign_id, pk__in=clashing.values("action"))
    return later.standing().last()
