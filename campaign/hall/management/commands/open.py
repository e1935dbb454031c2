import tempfile
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.template.loader import render_to_string

from campaign.hall.management import port
from campaign.hall.management.commands import serve
from campaign.hall.storage import locks, schema
from campaign.rules.refusal import Refusal
from campaign.services import accounts


class Command(serve.Command):
    help = "Open Tiltyard in the browser, signed in, and start it first if it is not running."

    is_running = False

    def add_arguments(self, parser: CommandParser) -> None:
        """It has none, since it is run by a double click."""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except Exception as failure:
            _show_in_the_browser(failure)
            raise

    def prepare(self, **options: Any) -> None:
        # Of two double clicks, the second waits here, and then finds the first one's port.
        with locks.command():
            try:
                self.until_stopped.enter_context(locks.serving())
            except Refusal:
                self.is_running = True
            else:
                port.note_served(port.first_free(settings.HALL_HOST))
            schema.upgrade()

    def handle(self, *args: Any, **options: Any) -> None:
        host = settings.HALL_HOST
        if not self.is_running:
            super().handle(demo=False, host=host, port=port.first_free(host), no_browser=False)
            return
        port.wait_for(host, served := port.last_served())
        link, _ = self.way_in(f"http://{port.own_address(host)}:{served}")
        webbrowser.open(link)
        self.stdout.write("Tiltyard was already running, and is now open in your browser.")

    def way_in(self, here: str, landing: str = "") -> tuple[str, str]:
        return serve.one_time_link(here, accounts.invite_the_first_owner(), landing)


def _show_in_the_browser(failure: Exception) -> None:
    """A launcher may have no window for its words to stay in."""
    cause = failure if isinstance(failure, CommandError) else f"Something broke: {failure!r}"
    context = {"cause": cause, "data_folder": settings.DATA_DIR}
    with suppress(OSError):
        page = Path(tempfile.mkdtemp(prefix="tiltyard-"), "could-not-start.html")
        page.write_text(render_to_string("hall/server/failed_start.html", context), "utf-8")
        webbrowser.open(page.as_uri())
