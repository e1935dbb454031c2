from jousts.models.bouts import (
    Bout,
    Conveyance,
    Offer,
    Payout,
    Result,
    Rider,
    RiderBacking,
    Stake,
    WrittenTerms,
)
from jousts.models.cups import CupRulings, Filling, Pass, SealedClaim
from jousts.models.duels import Duel, DuelOutcome
from jousts.models.jousts import Announcement, Cancellation, Joust, Notice, Reply
from jousts.models.rulings import Rulings
from jousts.models.sheets import Npc, PlayerSheet
from jousts.models.tilts import Precedence, TiltEntry, TiltRulings, TiltSheet

__all__ = [
    "Announcement",
    "Bout",
    "Cancellation",
    "Conveyance",
    "CupRulings",
    "Duel",
    "DuelOutcome",
    "Filling",
    "Joust",
    "Notice",
    "Npc",
    "Offer",
    "Pass",
    "Payout",
    "PlayerSheet",
    "Precedence",
    "Reply",
    "Result",
    "Rider",
    "RiderBacking",
    "Rulings",
    "SealedClaim",
    "Stake",
    "TiltEntry",
    "TiltRulings",
    "TiltSheet",
    "WrittenTerms",
]
