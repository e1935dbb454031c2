from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.urls import reverse

from campaign.hall.management.base import DataCommand
from campaign.hall.management.port import last_served
from campaign.services import accounts


class Command(DataCommand):
    help = "Print a one-time Control sign-in link for a server that is already running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--port", type=int, help="the server's port, if not the last one served"
        )

    def handle(self, port: int | None, **options: Any) -> None:
        path = reverse("welcome", args=[accounts.invite_an_owner(None)])
        # Behind a proxy the sign-in cookie may be sent over HTTPS only.
        origin = settings.BEHIND_PROXY and settings.HALL_URL
        self.stdout.write((origin or f"http://127.0.0.1:{port or last_served()}") + path)
