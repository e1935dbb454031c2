from enum import StrEnum


class Kind(StrEnum):
    """What sort of thing an action does. Each has a row in campaign/hall/kinds.py.

    The values are stored with every action, so they never change.
    """

    SETUP = "setup"
    CAST = "cast"
    LAND = "land"
    PHASE = "phase"
    CLOCK = "clock"
    AWARD = "award"
    GIFT = "gift"
    TOKEN_CORRECTION = "token_correction"
    BANNER = "banner"
    LOAN = "loan"
    BATTLE = "battle"
    BATTLE_CORRECTION = "battle_correction"
    PAPERS = "papers"
    DISPATCH = "dispatch"
    ANNOUNCEMENT = "announcement"
    JOUST = "joust"
    REPLY = "reply"
    QUEUE = "queue"
    DRAW = "draw"
    BOUT = "bout"
    PASS = "pass"
    CORRECTION = "correction"
    DUEL = "duel"
    REFEREE = "referee"
    UNDO = "undo"


# Results put right, made void or entered late.
CORRECTING = (Kind.CORRECTION, Kind.BATTLE_CORRECTION, Kind.TOKEN_CORRECTION)
# Tokens that move outside a bout, battle or duel.
GIVING = (Kind.AWARD, Kind.GIFT)
