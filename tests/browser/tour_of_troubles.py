"""The screens that poor Wi-Fi, a second referee or a risky tap bring up."""

from tests.browser.hall import OUR_SCRIPTS, PHONE, fill_in_a_gift, follow, live, press, sees, unfold
from tests.browser.wifi import Wifi


def troubles(tour):
    with Wifi(tour.server.port) as wifi:
        yield from _at_a_bout(tour, wifi)
        yield from _on_a_phone(tour, wifi)
    yield from _at_the_desk(tour)


def _at_a_bout(tour, wifi):
    bout = tour.challenge(0)
    tour.tap(f"{bout}/answer", renown=3)
    (bea := tour.control.invite("Bea")).post(f"{bout}/take-over")
    beas, adas = tour.hall.as_device(bea, bout, port=wifi.port), tour.laptop
    adas.goto(f"/c/practice/{bout}")
    live(adas)

    first_to_claim = tour.hall.phone_by(tour.links[-1])
    first_to_claim.get_by_role("radio", name="2").check()
    press(first_to_claim, "face 2")
    sees(beas.locator("[data-phone-seal]"), "Enter")
    yield "digits-paused", beas
    wifi.cut()
    beas.keyboard.type("atl")
    sees(beas, "Waiting, not yet recorded")
    yield "taps-waiting", beas
    press(adas, "Take over")
    adas.keyboard.type("a")
    sees(adas, "pass 2")
    wifi.mend()
    sees(beas, "keep or drop?")
    yield "taps-held", beas
    follow(beas, "Desk")
    sees(beas, "Open it, to keep mine")
    yield "taps-held-elsewhere", beas
    press(beas, "Drop mine")
    beas.go_back()
    sees(beas, "Ada is recording")
    yield "watching", beas


def _on_a_phone(tour, wifi):
    phone = live(tour.hall.open(f"http://hall.test:{wifi.port}{tour.links[0]}", PHONE))
    fill_in_a_gift(phone, "Cassian")
    wifi.cut()
    press(phone, "Give")
    sees(phone, "Waiting, not yet recorded")
    yield "gift-waiting", phone
    wifi.mend()


def _at_the_desk(tour):
    laptop = tour.laptop
    laptop.goto("/c/practice/purses")
    for nth in (0, 5):
        live(laptop).locator("#award [name=players]").nth(nth).check()
    laptop.locator("#award").get_by_label("Renown", exact=True).fill("9")
    sees(laptop.locator("#ticked"), "too few")
    yield "purses-ticked", laptop

    laptop.goto(f"/c/practice/players/{tour.riders[0]}/overview")
    unfold(laptop, "Their card")
    press(laptop, "Reissue")
    sees(laptop, "No, leave it")
    yield "question", laptop

    laptop.goto("/c/practice/desk")
    live(laptop).get_by_text("Set the clock, or end the campaign").click()
    yield "setting-the-clock", laptop

    laptop.route(OUR_SCRIPTS, lambda route: route.abort())
    laptop.reload()
    sees(laptop, "has not finished loading")
    yield "not-ready", laptop
