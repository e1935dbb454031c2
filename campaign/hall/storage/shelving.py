"""Putting a whole campaign away: out of the lists, or out of the database."""

from django.db import transaction

from campaign.hall.storage import backups
from campaign.hall.storage.backups.retention import Occasion
from campaign.models import Campaign, LedgerLine
from campaign.rules.kinds import Kind
from campaign.rules.refusal import Refusal
from campaign.services import setup
from campaign.services.actions import Entry, action
from campaign.services.history import fact_models


@action(Kind.SETUP, undoable=False)
def archive(entry: Entry, *, archived: bool) -> None:
    setup.save(entry.campaign, {"archived": archived})
    entry.log_private(
        f"{entry.campaign} was {'archived' if archived else 'taken out of the archive'}."
    )


@transaction.atomic
def delete(campaign: Campaign, revision: int) -> None:
    """`revision` is what the page showed, so that one left open deletes no later play."""
    if not Campaign.objects.select_for_update().filter(pk=campaign.pk, revision=revision):
        raise Refusal(
            "Nothing was deleted: something has been recorded since you opened this. Reload it."
        )
    try:
        backups.take(Occasion.DELETION)
    except Refusal as failure:
        raise Refusal(f"Nothing was deleted. {failure.sentence}") from failure
    erase(campaign)
    transaction.on_commit(backups.soon)


def erase(campaign: Campaign) -> None:
    # Each of these protects what comes after it.
    for model in fact_models():
        model._default_manager.filter(action__campaign=campaign).delete()
    LedgerLine.objects.filter(action__campaign=campaign).delete()
    for members in (campaign.regions, campaign.players, campaign.houses, campaign.alliances):
        members.all().delete()
    Campaign.objects.filter(pk=campaign.pk).delete()
