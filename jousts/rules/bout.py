from enum import StrEnum


class Format(StrEnum):
    CUPS = "cups"
    TILT = "tilt"


class State(StrEnum):
    OPEN = "open"
    WON = "won"
    DRAWN = "drawn"
    DEMURRED = "demurred"
    ABANDONED = "abandoned"
    VOID = "void"
