import io
import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import transaction

from campaign.hall import demo
from campaign.hall.management.base import DataCommand
from campaign.hall.roster import importing, reading
from campaign.hall.roster.headings import Column
from campaign.hall.roster.planning import ImportPlan
from campaign.models import Campaign
from campaign.models.fields import NAME_LENGTH
from campaign.rules.wording import listed
from campaign.services import setup
from campaign.services.cast import Cast


class Command(DataCommand):
    help = "Read a cast list from CSV, TSV or xlsx into a campaign: all of it, or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--campaign",
            default="",
            metavar="SLUG",
            help="made if it is new; needed only when there are several",
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="print the roster as read, and change nothing"
        )

    def prepare(self, **options: Any) -> None:
        # First, so that a mistyped name or a trial run makes no data folder.
        try:
            with Path(options["file"]).open("rb") as file:
                self.roster = reading.read_file(file)
        except OSError as error:
            raise CommandError(f"Cannot read {options['file']}: {error.strerror}.") from error
        if options["campaign"] or not options["dry_run"]:
            super().prepare(**options)

    def handle(self, file: Path, campaign: str, dry_run: bool, **options: Any) -> None:
        # Windows would write a redirected roster in a code page that lacks some names.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        self._note(*self.roster.notes)
        if dry_run:
            self._rehearse(campaign)
        else:
            self.stdout.write("\n".join(self._import(campaign, file)))

    def _rehearse(self, slug: str) -> None:
        if slug and (campaign := Campaign.objects.filter(slug=slug).first()):
            plan = ImportPlan(Cast(campaign), self.roster)
            self._note(
                f"This would make {plan.summary or 'no change'}.", *plan.changes, *plan.notes
            )
        self.stdout.write(self.roster.as_csv(list(Column)), ending="")

    @transaction.atomic
    def _import(self, slug: str, file: Path) -> list[str]:
        said = []
        if (campaign := _existing(slug)) is None:
            name = " ".join((slug or file.stem).replace("_", " ").replace("-", " ").split())
            name = name.title()[:NAME_LENGTH] or "Campaign"
            campaign = setup.create_campaign(name, None, slug=slug)
            said.append(f"Made the campaign “{campaign.slug}”. Its Settings page can rename it.")
        self._note(*ImportPlan(Cast(campaign), self.roster).notes)
        action = importing.import_roster(setup.control(campaign), self.roster)
        return [*said, f"{campaign.slug}: {action}", *action.details]

    def _note(self, *notes: str) -> None:
        for note in notes:
            self.stderr.write(note, style_func=str)


def _existing(slug: str) -> Campaign | None:
    if slug:
        setup.require_slug(slug)
        return Campaign.objects.filter(slug=slug).first()
    # A real cast is never meant for the practice campaign unless someone says so.
    campaigns = Campaign.objects.exclude(slug=demo.SLUG)
    if len(campaigns) > 1:
        slugs = listed(campaign.slug for campaign in campaigns)
        raise CommandError(f"There are several campaigns: {slugs}. Name one with --campaign.")
    return campaigns.first()
