import gc
import io
import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line

from campaign.config.hosting import Misconfigured

USAGE = """\
usage: tiltyard COMMAND [--help]

  open     Open Tiltyard in the browser, signed in, starting it if need be.
  serve    Serve the hall. With --demo, open a practice campaign.
  link     Print a one-time Control sign-in link.
  import   Read a cast list from CSV, TSV or xlsx.
  demo     Make a practice campaign.
  backup   Copy everything to one file.
  restore  Replace everything with a backup.
  tilt     Ride the tilt in a file, or work out its odds.
  export   Write a campaign as a workbook, or its ledger as CSV.
  verify   Check every ledger against its history.
"""


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.config.settings"
    # Django makes many long-lived objects, and collecting every 700 slows migrations and taps.
    gc.set_threshold(50_000)
    _write_utf8()
    arguments = sys.argv[1:]
    if arguments in ([], ["-h"], ["--help"]):
        sys.stdout.write(USAGE)
    elif arguments == ["--version"]:
        sys.stdout.write(f"{version('tiltyard')}\n")
    else:
        try:
            execute_from_command_line(["tiltyard", *arguments])
        except Misconfigured as fault:
            sys.exit(str(fault))


def _write_utf8() -> None:
    """Windows gives a redirected stream a code page that lacks the letters of many names."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
