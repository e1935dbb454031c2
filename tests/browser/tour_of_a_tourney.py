"""A tourney of thirteen, from its list of riders to its champion."""

from tests.browser.hall import PROJECTOR, follow, live, press, sees, sees_odds, settled
from tests.hall.tourney.riders import pasted


def paste_and_draw(laptop):
    """Ser Aldous and Brienne are seeds 1 and 2, so each has a bye. The rest are NPCs."""
    laptop.goto("/")
    follow(laptop, "New tourney")
    laptop.get_by_label("Name of the tourney").fill("Midsummer")
    laptop.get_by_label("Or paste the riders").fill(pasted())
    yield "tourney-new", laptop
    press(laptop, "Preview")
    sees(laptop, "Nothing has been saved yet")
    yield "tourney-previewed", laptop
    press(laptop, "Enter the riders")
    sees(laptop, "Entered: 13 riders")
    yield "tourney-riders", laptop
    follow(laptop, "On to the draw and the bracket")
    laptop.get_by_label("Seed of Ser Aldous").fill("1")
    laptop.get_by_label("Seed of Brienne").fill("2")
    yield "tourney-draw", laptop
    press(laptop, "By hand")
    sees_odds(laptop, "Exact, if nobody")
    yield "tourney-bracket", laptop


def ride_next_whole(board):
    line = board.locator("[id^=next-]")
    was = line.get_attribute("id")
    # By key, since the Board ignores a click on a button that has only just arrived.
    line.get_by_role("button", name="Ride it whole").press("Enter")
    board.locator(f"#{was}").wait_for(state="detached")
    settled(board)


def a_tourney(tour):
    laptop = tour.laptop
    yield from paste_and_draw(laptop)
    phone = tour.hall.phone("Ser Aldous")
    herald = live(tour.hall.open("/c/midsummer/herald", PROJECTOR))
    follow(laptop, "Ride it on the Board")
    for _ in range(3):
        ride_next_whole(live(laptop))
    laptop.locator(".queue summary").click()
    yield "tourney-board", laptop
    herald.locator("#takeover").wait_for(state="hidden")
    yield "tourney-herald", herald
    yield "tourney-by-phone", phone
    follow(phone, "Bracket")
    sees_odds(phone, "Exact, if nobody")
    yield "tourney-bracket-by-phone", phone
    laptop.locator("a.match").first.click()
    follow(laptop.locator(".outcome"), "Put right")
    sees(laptop, "What really happened")
    yield "tourney-correcting", laptop
    follow(laptop, "Chronicle")
    yield "tourney-chronicle", laptop
