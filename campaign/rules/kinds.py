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
    BANNER = "banner"
    LOAN = "loan"
    BATTLE = "battle"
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
