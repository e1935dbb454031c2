from jousts.models.bouts import Bout, Offer, Payout, Result, Rider, Stake
from jousts.models.cups import CupRulings, Filling, Pass, SealedClaim
from jousts.models.jousts import Announcement, Cancellation, Joust, Notice, Reply
from jousts.models.rulings import Rulings

__all__ = [
    "Announcement",
    "Bout",
    "Cancellation",
    "CupRulings",
    "Filling",
    "Joust",
    "Notice",
    "Offer",
    "Pass",
    "Payout",
    "Reply",
    "Result",
    "Rider",
    "Rulings",
    "SealedClaim",
    "Stake",
]
