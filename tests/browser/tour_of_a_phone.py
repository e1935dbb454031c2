"""A phone's first screen in each phase, and Control's way to one player."""

from tests.browser.hall import live, sees
from tests.live.client import call_off_battles


def a_phone(tour):
    phone, laptop, (me, other, *_) = tour.phone, tour.laptop, tour.riders

    def advance():
        tour.tap("desk/advance", leaving=tour.latest("campaign_phase"), sure="yes")

    tour.tap(
        "purses/award", players=[me, other], renown=4, infamy=1, reason="A feast", deed="award"
    )
    tour.tap("purses/gift", giver=other, receiver=me, infamy=1, words="For the affair at the ford")
    tour.tap("regions/9/hand-over", holder=me, words="A dowry")
    tour.tap(
        "announcements", words="The river is in flood. No army crosses it this round.", to="hall"
    )
    sees(phone, "in flood")
    yield "first-screen-high-noon", phone

    laptop.goto("/c/practice/desk")
    yield "desk-announcing", live(laptop)
    laptop.keyboard.type("/ma")
    laptop.locator("#finder .likeliest").wait_for()
    yield "finding", laptop
    laptop.goto(f"/c/practice/players/{me}/overview")
    yield "player-found", live(laptop)

    tour.tap(f"{(bout := tour.challenge(0))}/answer", renown=3)
    tour.tap(f"{bout}/scorer", scorer="riders", sure="yes")
    sees(phone, "Your claim for pass 1")
    yield "first-screen-riding", phone
    phone.goto("/c/practice/ledger/send")
    yield "called-on-another-tab", live(phone)
    phone.goto("/c/practice/ledger")
    tour.tap(f"{bout}/call", winner=1)

    call_off_battles(tour.control)
    advance()
    sees(phone, "is closing")
    yield "first-screen-gloaming", phone
    advance()
    terms = {"venue": 5, "hosts": 5, "everyone": "on", "format": "cups", "deed": "announce"}
    tour.tap("houses/2/host", **terms, **{"waive:J2/held:5": "It may have been conquered"})
    sees(phone, "invites you")
    yield "first-screen-dawn", phone
    advance()
    tour.tap(f"jousts/{tour.latest('jousts_joust')}/replies", players=me, attending="no")
    sees(phone, "Where are you")
    yield "first-screen-day-break", phone
    tour.tap("desk/end")
    sees(phone, "See your day")
    yield "first-screen-the-end", phone
