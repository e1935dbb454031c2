"""Who is where, as the screens show it."""

from dataclasses import dataclass

from campaign.hall import postings
from campaign.hall.live.state import CampaignState
from campaign.hall.postings import RefereedTable
from campaign.models import Account


@dataclass(frozen=True)
class Rota:
    tables: list[RefereedTable]
    # Every referee, with their table if they have one.
    referees: dict[Account, RefereedTable | None]

    @classmethod
    def of(cls, state: CampaignState) -> "Rota":
        tables = postings.tables(state.battlefield, state.jousts) if state.today.in_play else {}
        team = postings.team(state.campaign)
        posted = postings.posted(state.campaign, state.today) if team else {}
        return cls(list(tables.values()), {one: tables.get(posted.get(one.pk, "")) for one in team})

    def table_of(self, account_id: int) -> RefereedTable | None:
        return next((table for one, table in self.referees.items() if one.pk == account_id), None)

    def at(self, subject: str) -> list[Account]:
        return [one for one, table in self.referees.items() if table and table.subject == subject]

    @property
    def unattended(self) -> list[RefereedTable]:
        return [table for table in self.tables if not (table.is_over or self.at(table.subject))]
