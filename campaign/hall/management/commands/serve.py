import sys
import threading
import webbrowser
from contextlib import ExitStack
from importlib import import_module
from typing import Any

from channels.routing import get_default_application
from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connection
from django.urls import reverse
from wakepy import keep

from campaign.hall.demo import SLUG
from campaign.hall.management.base import DataCommand
from campaign.hall.management.port import USUAL_PORT, note_served, own_address, require_free
from campaign.hall.practice import founding, running
from campaign.hall.server import time_mark
from campaign.hall.storage import locks
from campaign.hall.storage.backups import scheduler
from campaign.models import Campaign
from campaign.services import accounts, network


class Command(DataCommand):
    help = "Serve the hall, and print its addresses and a Control sign-in link."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true", help="open a practice campaign")
        parser.add_argument("--host", default=settings.HALL_HOST, help="the address to listen on")
        parser.add_argument("--port", type=int, default=USUAL_PORT)
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def execute(self, *args: Any, **options: Any) -> Any:
        with ExitStack() as self.until_stopped:
            return super().execute(*args, **options)

    def prepare(self, **options: Any) -> None:
        # Before anything is written: the port may be busy with a game that uses this folder.
        require_free(options["host"], options["port"])
        with locks.command():
            self.until_stopped.enter_context(locks.serving())
            super().prepare(**options)

    def handle(self, demo: bool, host: str, port: int, no_browser: bool, **options: Any) -> None:
        # Read now, so that a folder where the key cannot be kept stops us here.
        str(settings.SECRET_KEY)
        settings.HALL_HOST = host
        time_mark.resume()
        landing = f"?next={self._practice_page()}" if demo else ""
        here = f"http://{own_address(host)}:{port}"
        if settings.BEHIND_PROXY and settings.HALL_URL:
            here = settings.HALL_URL
        link, control = self.way_in(here, landing)
        self.until_stopped.enter_context(scheduler.keeping_up())
        self.until_stopped.enter_context(running.playing())
        awake = self.until_stopped.enter_context(keep.running(on_fail="pass"))

        def ready() -> None:
            note_served(port)
            self._announce(host, port, control, is_kept_awake=bool(awake.active))
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

        # Importing Daphne installs Twisted's reactor, which no other command wants.
        daphne = import_module("campaign.hall.server.daphne")
        server = daphne.HallServer(get_default_application(), host, port, ready)
        # Held until we stop. SQLite removes its side files with the last connection, and on a
        # full disk could not make them again, even to read.
        connection.ensure_connection()
        server.run()
        if server.abort_start:
            raise CommandError(f"Could not listen on {host}, port {port}.")

    def way_in(self, here: str, landing: str) -> tuple[str, str]:
        """The address to open in a browser, and what to print of it."""
        # A hosted server's output goes to logs, where the link would open any account.
        if settings.HOSTED and accounts.has_an_owner():
            link = f"{here}{reverse('sign-in')}{landing}"
            return link, f"Control signs in at:   {link} (or run “tiltyard link”)"
        return one_time_link(here, accounts.invite_an_owner(None), landing)

    def _practice_page(self) -> str:
        """A campaign that is already there is never changed, since it may hold a real game."""
        # Servers that share a database may be starting together.
        with locks.command():
            campaign = Campaign.objects.filter(slug=SLUG).first() or founding.found()
        if campaign.plays_itself:
            return reverse("desk", args=[SLUG])
        self.stdout.write(
            f"The campaign “{SLUG}” is already there, and its players do not act by themselves. "
            "For one whose players do, choose Practise on the page of all campaigns."
        )
        return reverse("board", args=[SLUG])

    def _announce(self, host: str, port: int, control: str, *, is_kept_awake: bool) -> None:
        urls = [f"http://{address}:{port}" for address in network.hall_addresses(host)]
        phones = settings.HALL_URL or " or ".join(urls) or "none: only this machine can connect"
        sleep = "held off, while the lid is open" if is_kept_awake else "turn it off yourself"
        self.stdout.write(
            "Tiltyard is serving. Ctrl+C stops it.\n\n"
            f"  Address for phones:    {phones}\n"
            f"  {control}\n"
            f"  Data folder:           {settings.DATA_DIR}\n"
            f"  Sleep:                 {sleep}\n"
        )
        sys.stdout.flush()


def one_time_link(here: str, token: str, landing: str) -> tuple[str, str]:
    link = f"{here}{reverse('welcome', args=[token])}{landing}"
    return link, f"Control (works once):  {link}"
