"""Which part of Control's guide explains each screen. A part is a heading of docs/control.md."""

from campaign.hall.screens import tabs

OF_A_TAB = {
    "desk": "the-desk",
    "orders": "orders",
    "board": "the-board",
    "people": "people",
    "history": "the-chronicle",
}
# The screens that are under no tab, or whose part is not their tab's.
ROUTES_OF = {
    "a-bout": ("table", "bout", "terms"),
    "a-battle": ("battle",),
    "people": ("add-player", "add-house", "add-alliance", "add-region"),
    "tilts-and-knock-outs": (
        *("sheets", "sheet", "npc", "add-npc", "knockout", "late-match"),
        *("riders", "preview-riders", "create-tourney"),
    ),
    "putting-things-right": ("put-right", "late", "late-battle"),
    "set-up": ("set-up", "import", "map", "settings", "rulings", "doors", "start-again", "archive"),
    "print": ("print",),
    "your-team": ("team", "my-table", "briefing"),
    "accounts-and-backups": ("accounts", "backups", "choose-backup", "preview-restore", "stop"),
}


def part_for(route: str | None) -> str:
    """Its anchor. A screen that has no part is given the top of the guide."""
    for anchor, routes in ROUTES_OF.items():
        if route in routes:
            return anchor
    return next((OF_A_TAB[tab.route] for tab in tabs.CONTROL if tab.covers(route)), "")
