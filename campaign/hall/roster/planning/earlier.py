"""What set-up and earlier imports last said, whatever has changed since."""

from collections import defaultdict
from typing import Any

from campaign.hall.roster.headings import Column
from campaign.models import Allegiance, Campaign, Listing, Membership, Title
from campaign.rules.kinds import Kind
from campaign.rules.names import folded


class Earlier:
    def __init__(self, campaign: Campaign) -> None:
        set_up = {"action__campaign": campaign, "action__kind": Kind.SETUP}
        # All are ids.
        self.house_of = dict(Membership.objects.filter(**set_up).values_list("player", "house"))
        self.alliance_of = dict(
            Allegiance.objects.filter(**set_up).values_list("player", "alliance")
        )
        given = Title.objects.filter(**set_up, settlement__replaced_by=None)
        self.holder_of = dict(given.values_list("region", "holder"))
        # Only a roster sets these.
        self.role_of = dict(campaign.players.values_list("pk", "role"))
        self._every_listing = list(Listing.objects.filter(action__campaign=campaign))
        self.listings = {listing.player_id: listing for listing in self._every_listing}
        self._cells: dict[int, list[dict[str, Any]]] = defaultdict(list)
        for listing in self._every_listing:
            self._cells[listing.player_id].append(listing.cells)

    def superseded(self, player_id: int) -> list[dict[str, Any]]:
        """This seat's cells in each sheet before the last to list it."""
        return self._cells[player_id][:-1]

    def cell(self, player_id: int, column: str) -> Any:
        """As the last sheet to list this seat had it. None if no sheet has had that column."""
        listing = self.listings.get(player_id)
        return listing.cells.get(column) if listing else None

    def taken_for(self, column: Column) -> dict[str, int]:
        """The id of the House, alliance or region that each name in a sheet has stood for."""
        ids = {}
        for listing in self._every_listing:
            if pk := getattr(listing, f"{column}_id"):
                ids[folded(listing.cells[column])] = pk
        return ids
