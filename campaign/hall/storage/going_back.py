"""Restoring a backup under a running server, in one transaction that every other write waits for.

Open screens find that their campaign's era has changed, and are drawn afresh.
"""

import shutil
import sqlite3
import threading
from pathlib import Path

from django.db import IntegrityError, connection, transaction
from django.db.models import Model

from campaign.hall.storage import backups, databases, location, shelving, staging
from campaign.hall.storage.backups import carrying, copying, losses, transfer
from campaign.hall.storage.backups.retention import Occasion
from campaign.models import Account, Campaign, CampaignRole, Invitation
from campaign.models.accounts import WrongCodes
from campaign.models.campaign import new_era
from campaign.rules.refusal import Refusal
from campaign.services import accounts, broadcast

CAMPAIGN_APPS = ("campaign", "jousts")
# Of those apps, these belong to the server and to no one campaign.
THE_SERVERS = (Account, Invitation, WrongCodes)
EVERYONE_SIGNS_IN = (
    "Everyone else signs in afresh: players by the code on their card, and the team by password "
    "or by a fresh link from Team."
)
CLASHES = (
    "Nothing was restored. That campaign cannot come back by itself, because another campaign "
    "here has its address or some of its records. Restore everything instead."
)

_one_at_a_time = threading.Lock()


def restore(ticket: str, by: Account, session: str, only: int | None = None) -> None:
    """Everything, or `only` one campaign. Asked twice, it is done once."""
    with _one_at_a_time:
        if staging.report_of(ticket) is not None:
            return
        watched = list(Campaign.objects.values_list("pk", flat=True))
        try:
            report = _restore(staging.staged(ticket), by, session, only)
        except IntegrityError as clash:
            raise Refusal(CLASHES) from clash
        except (OSError, sqlite3.Error) as failure:
            raise Refusal(f"Nothing was restored: {copying.cause(failure)}.") from failure
        staging.replace_with_report(ticket, report)
    backups.soon()
    for pk in watched:
        broadcast.send(pk)


@transaction.atomic
def _restore(file: Path, by: Account, session: str, only: int | None) -> list[str]:
    _hold_up_writers()
    with copying.scratch_folder() as scratch:
        trial = Path(shutil.copy(file, Path(scratch, "trial")))
        present = _entitlements(Path(scratch, "present"))
        backups.take(Occasion.RESTORE)
        if only:
            return _one_campaign(trial, present, only)
        return _everything(trial, present, by, session)


def _hold_up_writers() -> None:
    """On SQLite, beginning the transaction has done so."""
    if not location.has_database():
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {Campaign._meta.db_table} IN EXCLUSIVE MODE")


def _entitlements(present: Path) -> carrying.Entitlements:
    """They can be read only from SQLite, so PostgreSQL is first copied to `present`."""
    if location.has_database():
        return carrying.read()
    transfer.export(present)
    with databases.use_connection(databases.sqlite_file(present)):
        return carrying.read()


def _everything(
    trial: Path, present: carrying.Entitlements, by: Account, session: str
) -> list[str]:
    dropped = losses.told(losses.not_in(trial))
    with databases.use_connection(databases.sqlite_file(trial)):
        if not (is_ours := bool(carrying.marks() & present.marks)):
            present.sessions[:] = [one for one in present.sessions if one.pk == session]
        kept = carrying.carry_over(present, by)
        accounts.owner_named(by.name)
    transfer.empty(transfer.every_model())
    transfer.add(trial, transfer.every_model())
    return [*dropped, *kept] if is_ours else [*dropped, *kept, EVERYONE_SIGNS_IN]


def _one_campaign(trial: Path, present: carrying.Entitlements, pk: int) -> list[str]:
    if not staging.is_ours(trial):
        raise Refusal(CLASHES)
    dropped = [loss for loss in losses.not_in(trial) if loss.campaign.pk == pk]
    here = Campaign.objects.filter(pk=pk).first()
    with databases.use_connection(databases.sqlite_file(trial)):
        if not Campaign.objects.filter(pk=pk).exists():
            raise Refusal("That campaign is not in this backup.")
        with transaction.atomic():
            for other in Campaign.objects.exclude(pk=pk):
                shelving.erase(other)
        kept = carrying.keep_cards(present, carrying.read())
        Campaign.objects.update(era=new_era())
        if here:
            # Its team is as it is now. A campaign that was deleted gets back the team that it had.
            CampaignRole.objects.all().delete()
    team = list(CampaignRole.objects.filter(campaign=pk))
    if here:
        shelving.erase(here)
    transfer.add(trial, [model for model in transfer.every_model() if _is_a_campaigns(model)])
    CampaignRole.objects.bulk_create(team)
    return [*losses.told(dropped), *kept]


def _is_a_campaigns(model: type[Model]) -> bool:
    return model._meta.app_label in CAMPAIGN_APPS and model not in THE_SERVERS
