"""Old lines keep the names of their time. This puts today's in their place, to find them by.

Renaming leaves no fact, only its line of history.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from campaign.models import Campaign
from campaign.rules.kinds import Kind

EDITED = re.compile(r"(?P<old>.+) was renamed (?P<new>.+)\.")
NPC_SAVED = re.compile(r"(?P<old>.+)'s sheet was saved, as (?P<new>.+?): .*")
NAME_IMPORTED = re.compile(r"(?P<old>.+) is now called (?P<new>.+)\.")
SEAT_IMPORTED = re.compile(r"(?P<new>.+): renamed from (?P<old>.+?)(?:; .*|\.)")


@dataclass(frozen=True)
class Renaming:
    action_id: int
    # By old name. One import can swap two.
    names: dict[str, str]

    def applied_to(self, text: str) -> str:
        return self._old_names.sub(lambda found: self.names[found[0]], text)

    @cached_property
    def _old_names(self) -> re.Pattern[str]:
        return any_of(self.names)


class Renamings:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def in_todays_names(self, action_id: int, text: str) -> str:
        for renaming in self._all:
            if action_id < renaming.action_id:
                text = renaming.applied_to(text)
        return text

    @cached_property
    def _all(self) -> list[Renaming]:
        may_rename = Q(sentence__contains=" was renamed ") | Q(sentence__contains=" saved, as ")
        lines = self.campaign.actions.filter(may_rename | ~Q(details=[]), kind=Kind.SETUP)
        found = [
            Renaming(pk, dict(self._names_in(sentence, details)))
            for pk, sentence, details in lines.values_list("pk", "sentence", "details")
        ]
        return [renaming for renaming in found if renaming.names]

    def _names_in(self, sentence: str, details: list[str]) -> Iterator[tuple[str, str]]:
        if found := EDITED.fullmatch(sentence) or NPC_SAVED.fullmatch(sentence):
            yield found["old"], found["new"]
        for found in filter(None, map(NAME_IMPORTED.fullmatch, details)):
            yield found["old"], found["new"]
        for found in filter(None, map(SEAT_IMPORTED.fullmatch, details)):
            yield found["old"], self._without_house(found["new"])

    def _without_house(self, seat: str) -> str:
        """From "Maud of Ashgrove", where either name may have an "of" of its own."""
        for house in self._houses:
            if seat.endswith(f" of {house}"):
                return seat.removesuffix(f" of {house}")
        return seat.rpartition(" of ")[0] or seat

    @cached_property
    def _houses(self) -> list[str]:
        return list(self.campaign.houses.values_list("name", flat=True))


def any_of(names: Iterable[str]) -> re.Pattern[str]:
    """As whole words, and the longest where one begins another."""
    longest_first = sorted(names, key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
