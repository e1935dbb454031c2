from collections.abc import Collection
from dataclasses import dataclass

from campaign.models import Campaign

# These rename, move or re-colour the cast, who appear in every panel.
RECASTING = {"setup", "cast"}


@dataclass(frozen=True)
class Changes:
    """What has happened between two revisions."""

    # The kinds of the actions (for an undo, of what it undid), and "region" or "purse"
    # if one of those changed.
    kinds: frozenset[str] = frozenset()
    subjects: frozenset[str] = frozenset()
    is_sweeping: bool = False

    @classmethod
    def since(cls, campaign: Campaign, revision: int) -> "Changes":
        if revision > campaign.revision:
            return cls(is_sweeping=True)
        rows = campaign.actions.filter(revision__gt=revision).values_list(
            "kind", "undoes__kind", "subjects__name", "subjects__changed"
        )
        kinds = {undone or kind for kind, undone, _, _ in rows}
        subjects = {name for _, _, name, changed in rows if changed}
        kinds |= {name.partition(":")[0] for name in subjects} & {"region", "purse"}
        return cls(frozenset(kinds), frozenset(subjects), not kinds.isdisjoint(RECASTING))

    def touches(self, kinds: Collection[str]) -> bool:
        return self.is_sweeping or not self.kinds.isdisjoint(kinds)

    def ids(self, noun: str) -> set[int]:
        return {int(s.partition(":")[2]) for s in self.subjects if s.startswith(f"{noun}:")}
