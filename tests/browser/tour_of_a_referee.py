"""A volunteer's phone, from the briefing to a joust and a battle."""

from tests.browser.hall import PHONE, follow, live, press, sees


def a_referee(tour):
    laptop = tour.laptop
    phone = tour.hall.as_device(tour.control.invite("Rae", "referee"), "briefing", PHONE)
    yield "referee-briefed", phone
    follow(phone, "Go to my table")
    yield "referee-with-no-table", live(phone)
    press(phone, "Take the joust")
    sees(phone, "Pick two riders")
    yield "referee-at-a-joust", live(phone)
    phone.get_by_role("button", name="Open", exact=True).first.click()
    sees(phone, "wins the pass")
    press(phone, "Call Control")
    sees(phone, "Cancel call")
    yield "referee-at-a-bout", phone
    laptop.goto("/c/practice/team")
    sees(laptop, "Rae is calling you")
    yield "team", live(laptop)
    press(laptop, "Send Rae")
    sees(phone, "Reveal to the hall")
    yield "referee-at-a-battle", live(phone)
    follow(phone, "Orders")
    yield "referee-taking-orders", live(phone)
    phone.locator("#player-1 input").click()
    yield "referee-taking-papers", phone
