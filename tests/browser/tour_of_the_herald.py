"""The Herald through a whole day, to the end of the campaign."""

from playwright.sync_api import expect

from tests.browser.hall import PROJECTOR, live, sees
from tests.browser.high_noon import JOUSTS, HighNoon
from tests.live.client import call_off_battles

ANNOUNCEMENT = "The old king is dead. Every House is to send one voice to the council at the stage."
PAIRS = [(1, 9), (2, 10), (3, 11), (5, 13), (6, 14), (7, 15)]


def fill_the_lists(noon):
    """Six bouts, two battles, and a queue at each joust. Returns the bouts' addresses."""
    bouts = [noon.open(*pair, scorer="control") for pair in PAIRS]
    for pair in ((4, 12), (1, 2), (4, 3), (8, 16), (8, 5)):
        noon.agree(*pair, renown=1)
    noon.tap("battles/new", region=8, house=5, players=(17, 18), table="3")
    noon.tap("battles/new", region=19, house=6, players=21, table="By the door")
    for bout in bouts[:4]:
        noon.control.award_pass(bout.removeprefix("bouts/"), 0)
    return bouts


def the_herald(tour):
    herald = live(tour.hall.open("/c/practice/herald", PROJECTOR))

    def advance(to):
        tour.tap("desk/advance", leaving=tour.latest("campaign_phase"), sure="yes")
        sees(herald.locator(".clock"), to)

    noon = HighNoon(tour.server, tour.control)
    sees(herald, "Joust at")
    yield "herald-to-the-tables", herald
    bouts = fill_the_lists(noon)
    expect(herald.locator(".bout", has_text="Pass 1:")).to_have_count(4)
    yield "herald-high-noon", herald

    noon.tap(f"battles/{noon.latest('campaign_battle')}/reveal")
    sees(herald, "To arms!")
    yield "herald-revealing", herald
    noon.tap(f"{bouts[0]}/call", winner=0)
    sees(herald, "Unhorsed!")
    yield "herald-unhorsing", herald
    noon.tap(f"battles/{noon.latest('campaign_battle')}/close", victor=0, holder=21)
    sees(herald, "Conquest!")
    yield "herald-conquest", herald
    for nth, bout in enumerate(bouts[1:]):
        noon.tap(f"{bout}/call", winner=nth % 2)
    call_off_battles(tour.control)
    advance("Gloaming")
    herald.locator("#takeover").dispatch_event("click")
    yield "herald-gloaming", herald

    advance("Dawn")
    for house, (table, guests) in JOUSTS.items():
        noon.announce(house, table, guests)
    tour.tap("announcements", words=ANNOUNCEMENT, to="hall")
    sees(herald, ANNOUNCEMENT)
    expect(herald.locator(".proclaimed")).to_have_count(2)
    yield "herald-dawn", herald
    advance("Day Break")
    yield "herald-day-break", herald
    advance("High Noon")
    advance("Gloaming")
    yield "herald-quiet-gloaming", herald
    tour.tap("desk/end")
    sees(herald, "The campaign has ended")
    yield "herald-winners", herald

    tour.tap("start-again", confirmed="yes")
    sees(herald, "Before the first Dawn")
    yield "herald-doors-open", herald
