from campaign.models.accounts import Account, Invitation, Role
from campaign.models.campaign import Campaign
from campaign.models.cast import (
    Allegiance,
    Alliance,
    Gift,
    Hold,
    House,
    Membership,
    Named,
    Player,
    Region,
    Title,
)
from campaign.models.history import EVERYTHING, Action, Fact, Subject
from campaign.models.ledger import LedgerLine, Purse
from campaign.models.rounds import ClockReading, Ending, Occupation, Phase, Round

__all__ = [
    "EVERYTHING",
    "Account",
    "Action",
    "Allegiance",
    "Alliance",
    "Campaign",
    "ClockReading",
    "Ending",
    "Fact",
    "Gift",
    "Hold",
    "House",
    "Invitation",
    "LedgerLine",
    "Membership",
    "Named",
    "Occupation",
    "Phase",
    "Player",
    "Purse",
    "Region",
    "Role",
    "Round",
    "Subject",
    "Title",
]
