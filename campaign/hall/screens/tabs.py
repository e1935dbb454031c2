"""The tabs along a screen, and which pages belong to each."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tab:
    label: str
    route: str
    # The other routes on which it is marked as the current one.
    also: tuple[str, ...] = ()
    # On a phone, its picture.
    emblem: str = ""

    def covers(self, route: str | None) -> bool:
        return route == self.route or route in self.also


CONTROL = [
    Tab("Desk", "desk", ("jousts", "duels", "host", "edit-joust", "sheets", "sheet", "npc")),
    Tab("Orders", "orders", ("inbox", "papers", "battles", "replies", "late-battle")),
    Tab("Board", "board", ("table", "bout", "battle", "knockout", "late", "late-match", "terms")),
    Tab("People", "people", ("purses", "muster", "cast", "player", "house", "alliance", "region")),
    Tab("Chronicle", "history", ("print-history", "charts", "honours", "put-right")),
]
REFEREE = [
    Tab("Table", "my-table", ("board", "table", "bout", "battle", "knockout", "terms"), "lance"),
    Tab("Orders", "orders", ("inbox", "papers", "battles", "replies"), "scroll"),
    Tab("Awards", "people", ("purses", "muster", "player", "house", "alliance"), "shield"),
    Tab("Help", "briefing", ("rules",), "book"),
]
NARRATOR = [
    Tab("Riders", "riders", ("sheet", "npc", "player")),
    Tab("Bracket", "desk", ("knockout",)),
    Tab("Board", "board", ("bout",)),
    Tab("Chronicle", "history", ("print-history",)),
]
STORY = Tab(
    "Story", "my-history", ("my-print-history", "my-charts", "my-honours", "my-day"), "book"
)
PLAYER = [
    Tab("Now", "ledger", ("statement", "challenge-own", "how-to-joust"), "shield"),
    Tab("Act", "send", ("choose-papers", "send-order", "send-joust"), "scroll"),
    Tab("Realm", "my-realm", ("my-standings", "my-brackets"), "map"),
    STORY,
]
RIDER = [Tab("My tilt", "ledger", (), "lance"), Tab("Bracket", "my-brackets", (), "rings"), STORY]
