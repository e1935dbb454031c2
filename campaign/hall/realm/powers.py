"""Who is winning the war: how much land each House holds."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from campaign.models import House
from campaign.rules.wording import counted, listed

MOST_LISTED = 12
MOST_NAMED = 2


class Power(NamedTuple):
    house: House
    regions: int
    # Regions held outside its homeland, less those of its homeland that other Houses hold.
    gain: int


class Powers:
    def __init__(self, regions: Sequence[tuple[int | None, House | None]]) -> None:
        """For each region, its home House's id and its holder's House."""
        self.total = len(regions)
        held = Counter(house for _, house in regions if house)
        conquests = [(home, house.pk) for home, house in regions if house and house.pk != home]
        won, lost = Counter(pk for _, pk in conquests), Counter(home for home, _ in conquests)
        powers = (Power(house, n, won[house.pk] - lost[house.pk]) for house, n in held.items())
        self.ranked = sorted(powers, key=lambda one: (-one.regions, -one.gain, one.house.name))

    @property
    def greatest(self) -> list[Power]:
        return self.ranked[:MOST_LISTED]

    @property
    def sentence(self) -> str:
        if not self.ranked:
            return "Nobody holds any land."
        most = self.ranked[0].regions
        leaders = [one.house for one in self.ranked if one.regions == most]
        if len(leaders) == 1:
            return f"{leaders[0]} holds the most land: {most} of {counted(self.total, 'region')}."
        if len(leaders) == len(self.ranked):
            return f"The Houses are level, with {counted(most, 'region')} each."
        who = listed(leaders) if len(leaders) <= MOST_NAMED else f"{len(leaders)} Houses"
        return f"{who} hold the most land: {counted(most, 'region')} each."
