import json
from pathlib import Path
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from campaign.rules.refusal import Refusal
from jousts.rules.tilt import transcript
from jousts.rules.tilt.markup import Markup
from jousts.rules.tilt.run import Run
from jousts.services import dice, tilt_file
from jousts.services.tilt_script import Script

JSON = "json"


class Command(BaseCommand):
    help = "Ride the tilt in a file, rolling whatever it leaves out, or work out its odds."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="riders and dice, as JSON")
        parser.add_argument("--odds", action="store_true", help="print each rider's chance instead")
        parser.add_argument("--seed", type=int, metavar="N", help="roll the same dice every time")
        parser.add_argument("--format", choices=[*map(str, Markup), JSON], default="text")

    def handle(self, file: Path, odds: bool, seed: int | None, **options: Any) -> str:
        try:
            script = tilt_file.read(file.read_bytes())
            if odds:
                return self._odds(script, options["format"])
            return self._ride(script, options["format"], seed)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except Refusal as refusal:
            where = ": ".join(filter(None, [str(file), refusal.field]))
            raise CommandError(Markup.TEXT.escape(f"{where}: {refusal.sentence}")) from refusal

    def _ride(self, script: Script, form: str, seed: int | None) -> str:
        tilt = script.ride(dice.SYSTEM if seed is None else Random(seed))
        for note in script.unused(tilt):
            self.stderr.write(f"Not used: {note}")
        if form != JSON:
            return transcript.of_tilt(tilt, Markup(form))
        assert tilt.verdict
        passes = [[_as_json(run) for run in ridden.runs] for ridden in tilt.passes]
        return json.dumps({"victor": tilt.verdict.victor, "passes": passes})

    def _odds(self, script: Script, form: str) -> str:
        from jousts.rules.tilt import exact_odds  # noqa: PLC0415 - only odds wait for numpy

        odds = exact_odds.odds(script.pairing, script.stances)
        if form == JSON:
            return json.dumps({"win": odds.win, "draw": odds.draw})
        return transcript.of_odds(script.pairing, script.stances, odds, Markup(form))


def _as_json(run: Run) -> dict[str, int]:
    return {
        "total": run.total,
        "degrees": run.degrees,
        "unhorsed": run.is_unhorsed,
        "health": run.health,
    }
