import shlex
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import transaction

from campaign.hall import demo
from campaign.hall.management.base import DataCommand
from campaign.hall.roster import files, importing
from campaign.hall.roster.answers import Answers, Choice
from campaign.hall.roster.planning import ImportPlan
from campaign.hall.roster.reading import Roster
from campaign.hall.roster.sheet import Faults, first_few
from campaign.hall.storage.backups import scheduler
from campaign.models import Campaign
from campaign.models.fields import NAME_LENGTH
from campaign.rules.wording import listed
from campaign.services import setup
from campaign.services.cast import Cast

MAX_OPTIONS_SHOWN = 8


class Command(DataCommand):
    help = (
        "Read a cast list from CSV, TSV, xlsx, xls or ods into a campaign: all of it, or nothing."
    )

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
        parser.add_argument(
            "--answer",
            action="append",
            default=[],
            metavar="KEY=ANSWER",
            help="answer a question, such as row:5=leave-out or column:C=player; can be repeated",
        )
        parser.add_argument(
            "--yes", action="store_true", help="take the likely answer to every other question"
        )

    def prepare(self, **options: Any) -> None:
        self.given, self.takes_likely = options["answer"], options["yes"]
        self.is_a_trial = options["dry_run"]
        # First, so that a mistyped name or a trial run makes no data folder.
        try:
            with Path(options["file"]).open("rb") as file:
                self.grid = files.read_file(file)
        except OSError as error:
            raise CommandError(f"Cannot read {options['file']}: {error.strerror}.") from error
        if options["campaign"] or not options["dry_run"]:
            super().prepare(**options)

    def handle(self, file: Path, campaign: str, dry_run: bool, **options: Any) -> None:
        if dry_run:
            self.stdout.write(self._rehearse(campaign).as_csv(), ending="")
        else:
            self.stdout.write("\n".join(self._import(campaign, file)))
            # No server may be running to do it.
            scheduler.catch_up()

    def _rehearse(self, slug: str) -> Roster:
        if slug and (campaign := Campaign.objects.filter(slug=slug).first()):
            plan = self._plan(campaign)
            self._note(f"This would make {plan.summary or 'no change'}.", *plan.changes)
            return plan.roster
        answers = Answers(self.given)
        roster = Roster(self.grid, answers)
        self._stop_if_unsettled(roster.faults, answers)
        self._note(*roster.notes)
        return roster

    @transaction.atomic
    def _import(self, slug: str, file: Path) -> list[str]:
        said = []
        if (campaign := _existing(slug)) is None:
            name = " ".join((slug or file.stem).replace("_", " ").replace("-", " ").split())
            name = name.title()[:NAME_LENGTH] or "Campaign"
            campaign = setup.create_campaign(name, None, slug=slug)
            said.append(f"Made the campaign “{campaign.slug}”. Its Settings page can rename it.")
        digest = self._plan(campaign).digest
        action = importing.import_roster(setup.control(campaign), self.grid, self.given, digest)
        return [*said, f"{campaign.slug}: {action}", *action.details]

    def _plan(self, campaign: Campaign) -> ImportPlan:
        plan = ImportPlan(Cast(campaign), self.grid, self.given)
        self._stop_if_unsettled(plan.faults, plan.answers)
        self._note(*plan.cautions, *plan.notes)
        return plan

    def _stop_if_unsettled(self, faults: list[str], answers: Answers) -> None:
        unanswered, encoding = answers.unanswered, answers.choices.get("encoding")
        if encoding and (self.is_a_trial or faults or encoding not in unanswered):
            # A trial run saves nothing, and is how one finds out what to answer.
            unanswered = [choice for choice in unanswered if choice is not encoding]
            self._note(encoding.sentence if encoding.is_answered else _with_flags(encoding))
        if faults:
            raise CommandError(
                f"{Faults(faults).sentence}\n"
                "Mend the sheet, or use --answer, as in row:5=leave-out or column:B=house."
            )
        # A script can name its encoding whether or not this file has an accent in it.
        if unused := [one for one in answers.unused if encoding or not one.startswith("encoding=")]:
            raise CommandError(f"Nothing here is answered by {listed(unused)}.")
        if unanswered and not self.takes_likely:
            questions = first_few([_with_flags(choice) for choice in unanswered])
            advice = "Run it again with an --answer for each, or with --yes for the likely ones."
            raise CommandError("\n".join([*questions, advice]))
        for choice in unanswered:
            self._note(f"{choice.sentence} Taken as: {choice.options[choice.answer]}.")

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


def _with_flags(choice: Choice) -> str:
    likely_first = sorted(choice.options, key=lambda answer: answer != choice.answer)
    lines = [choice.sentence]
    for answer in likely_first[:MAX_OPTIONS_SHOWN]:
        flag = shlex.quote(f"{choice.key}={answer}")
        likely = " (likely)" if answer == choice.answer else ""
        lines.append(f"  --answer {flag}  {choice.options[answer]}{likely}")
    return "\n".join(lines)
