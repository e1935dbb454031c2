"""Old lines keep the names of their time. This puts today's in their place, to find them by."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from campaign.models import Campaign, Renaming


class Renamings:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def in_todays_names(self, action_id: int, text: str) -> str:
        for renamed_by, old_names, new_name_of in self._by_action:
            if action_id < renamed_by:
                text = _replaced(text, old_names, new_name_of)
        return text

    @cached_property
    def _by_action(self) -> list[tuple[int, re.Pattern[str], dict[str, str]]]:
        """An action's renamings are applied together, since one import can swap two names."""
        names: dict[int, dict[str, str]] = defaultdict(dict)
        rows = Renaming.objects.filter(action__campaign=self.campaign)
        for action_id, old, new in rows.values_list("action", "old", "new"):
            names[action_id][old] = new
        return [(action_id, any_of(each), each) for action_id, each in names.items()]


def _replaced(text: str, old_names: re.Pattern[str], new_name_of: dict[str, str]) -> str:
    return old_names.sub(lambda found: new_name_of[found[0]], text)


def any_of(names: Iterable[str]) -> re.Pattern[str]:
    """As whole words, and the longest where one begins another."""
    longest_first = sorted(names, key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
