"""Starting a campaign again after a rehearsal: the one service that removes history."""

from collections import defaultdict

from django.db import transaction

from campaign.hall.storage import backups
from campaign.hall.storage.backups.retention import Occasion
from campaign.hall.storage.restart import recasting
from campaign.models import EVERYTHING, Campaign, Ending, LedgerLine, Purse
from campaign.models.campaign import new_era
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.rules.tokens import Tokens
from campaign.rules.wording import counted
from campaign.services import row_changes
from campaign.services.actions import Entry, action
from campaign.services.audit import CLEARED, Restarts
from campaign.services.cast import Cast
from campaign.services.history import fact_models
from campaign.services.reliance import casting, play
from campaign.services.today import Today


# As set-up, it is kept by the next restart, and every open screen is drawn afresh.
@action(Kind.SETUP, undoable=False)
def start_again(entry: Entry) -> None:
    campaign = entry.campaign
    if last := entry.last_unseen(Restarts(campaign)):
        raise Refusal(
            f"Nothing was cleared: {last.recorded_by} has started again since this page was "
            "opened. Reload it to see what has been played since."
        )
    if not (cleared := play(campaign).count()):
        raise Refusal("There is no play to clear: the campaign is already as it was set up.")
    try:
        # This transaction holds the write lock, so nothing can be recorded after the backup.
        backups.take(Occasion.RESTART)
    except Refusal as failure:
        raise Refusal(f"Nothing was cleared. {failure.sentence}") from failure

    seats, lands = entry.cast.seats, entry.cast.lands
    _clear(campaign)
    campaign.era = new_era()
    campaign.save(update_fields=["era"])
    _add_up_again(campaign)
    entry.cast, entry.today = Cast(campaign), Today.of(campaign)
    exceptions = recasting.keep_what_setup_needs(entry, seats, lands)

    entry.is_about(Restarts(campaign))
    entry.changes(EVERYTHING)
    entry.action.entered = {CLEARED: cleared}
    entry.log_private(
        f"The campaign was started again, clearing {counted(cleared, 'line')} of play."
    )
    entry.action.details = exceptions
    transaction.on_commit(backups.soon)


def _clear(campaign: Campaign) -> None:
    casting(campaign).update(kind=Kind.SETUP)
    played = campaign.actions.exclude(kind=Kind.SETUP)
    # A rehearsal that kept its winners back must not leave the day's standings hidden.
    for ending in played.filter(pk__in=Ending.objects.values("action")):
        row_changes.put_back(ending)
    for model in fact_models():
        model._default_manager.filter(action__in=played).delete()
    played.delete()
    campaign.actions.update(round_number=0, time_of_day="", undoable=False)
    campaign.settlements.update(round_number=0)


def _add_up_again(campaign: Campaign) -> None:
    """A player seated during the rehearsal has an opening line whose balances included play."""
    sums: dict[int, Tokens] = defaultdict(Tokens)
    lines = list(LedgerLine.objects.filter(action__campaign=campaign))
    for line in lines:
        sums[line.source_id] -= line.tokens
        sums[line.target_id] += line.tokens
        source, target = sums[line.source_id], sums[line.target_id]
        line.source_renown, line.source_infamy = source.renown, source.infamy
        line.target_renown, line.target_infamy = target.renown, target.infamy
    balances = ["source_renown", "source_infamy", "target_renown", "target_infamy"]
    LedgerLine.objects.bulk_update(lines, balances)

    purses = [purse for purse in campaign.purses.all() if purse.tokens != sums[purse.pk]]
    for purse in purses:
        purse.renown, purse.infamy = sums[purse.pk].renown, sums[purse.pk].infamy
    Purse.objects.bulk_update(purses, ["renown", "infamy"])
