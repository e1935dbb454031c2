from jousts.models.bouts import (
    Bout,
    Offer,
    Rider,
    RiderBacking,
    Stake,
    WrittenTerms,
)
from jousts.models.cups import CupRulings, Filling, Pass, SealedClaim, SealedCount
from jousts.models.duels import Duel
from jousts.models.jousts import Announcement, Cancellation, Joust, Notice, Reply
from jousts.models.knockouts import Knockout, Match, Seed
from jousts.models.queue import Bid, Challenge, ChallengeEnding, Contender, QueuePlace
from jousts.models.rulings import Rulings
from jousts.models.scorekeeping import Appeal, AppealAnswer, Handover
from jousts.models.sheets import Npc, PlayerSheet
from jousts.models.tilts import Precedence, TiltEntry, TiltRulings, TiltSheet

__all__ = [
    "Announcement",
    "Appeal",
    "AppealAnswer",
    "Bid",
    "Bout",
    "Cancellation",
    "Challenge",
    "ChallengeEnding",
    "Contender",
    "CupRulings",
    "Duel",
    "Filling",
    "Handover",
    "Joust",
    "Knockout",
    "Match",
    "Notice",
    "Npc",
    "Offer",
    "Pass",
    "PlayerSheet",
    "Precedence",
    "QueuePlace",
    "Reply",
    "Rider",
    "RiderBacking",
    "Rulings",
    "SealedClaim",
    "SealedCount",
    "Seed",
    "Stake",
    "TiltEntry",
    "TiltRulings",
    "TiltSheet",
    "WrittenTerms",
]
