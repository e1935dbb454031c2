from typing import Any

from django.core.management import CommandError

from campaign.hall.management.base import DataCommand
from campaign.hall.storage import audit
from campaign.models import Campaign


class Command(DataCommand):
    help = "Check every ledger against its history. Exits 0 when all are sound."

    def handle(self, **options: Any) -> None:
        faults = []
        for campaign in Campaign.objects.all():
            found = audit.faults(campaign)
            faults += [f"{campaign.slug}: {fault}" for fault in found]
            if not found:
                actions = campaign.actions.count()
                self.stdout.write(f"{campaign.slug}: sound, over {actions} actions.")
        if faults:
            raise CommandError("\n".join(["The ledgers do not add up.", *faults]))
        if not Campaign.objects.exists():
            self.stdout.write("There are no campaigns to check.")
