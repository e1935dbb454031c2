from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from campaign.hall.chronicle import export
from campaign.hall.management.base import DataCommand
from campaign.models import Campaign
from campaign.rules.refusal import Refusal
from campaign.rules.wording import listed


class Command(DataCommand):
    help = "Write a campaign as a workbook (.xlsx), or its ledger as CSV (.csv)."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--campaign", required=True, metavar="SLUG")
        parser.add_argument("--output", required=True, type=Path, metavar="FILE")
        parser.add_argument(
            "--notes", action="store_true", help="Add the notes, which are for Control alone."
        )

    def handle(self, campaign: str, output: Path, notes: bool, **options: Any) -> None:
        known = {one.slug: one for one in Campaign.objects.all()}
        if campaign not in known:
            others = f"This data folder has {listed(known)}." if known else "There are none yet."
            raise Refusal(f"There is no campaign “{campaign}”. {others}")
        export.to_file(known[campaign], output, with_notes=notes)
        self.stdout.write(f"Exported {known[campaign]} to {output}.")
