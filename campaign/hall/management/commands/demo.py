from typing import Any

from django.core.management import CommandParser

from campaign.hall import demo
from campaign.hall.management.base import DataCommand


class Command(DataCommand):
    help = "Make a practice campaign, with earlier rounds played and a joust ready to ride."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--campaign", default=demo.SLUG, metavar="SLUG")
        parser.add_argument("--players", type=int, default=demo.PLAYERS, metavar="N")
        parser.add_argument("--rounds", type=int, default=demo.ROUNDS, metavar="N")
        parser.add_argument("--seed", type=int, default=demo.SEED, metavar="N")

    def handle(self, campaign: str, players: int, rounds: int, seed: int, **options: Any) -> None:
        made = demo.make(campaign, players, rounds, seed)
        self.stdout.write(f"Made “{made.slug}”: {players} players, {rounds} rounds played.")
