from playwright.sync_api import expect

from tests.browser.hall import fill_in_a_gift, follow, live, press, sees


def give(phone, name):
    press(fill_in_a_gift(phone, name), "Give")


def test_the_chronicle_offers_new_lines_to_those_who_may_read_them(practice, hall):
    laptop, maud, jerome, soren = hall.control(), *map(hall.phone, ("Maud", "Jérôme", "Søren"))
    laptop.goto("/c/practice/history")
    fetched = []
    for reader in (laptop, jerome, soren):
        follow(reader, "Chronicle" if reader is laptop else "Story")
        live(reader).on("request", lambda request: fetched.append(request.url))

    give(maud, "Jérôme")

    sees(laptop, "1 new line")
    sees(jerome, "1 new line")
    expect(soren.locator("#new-lines a")).to_be_hidden()
    assert [url for url in fetched if "history" in url] == []

    follow(laptop, "1 new line")
    press(live(laptop).locator(".line", has_text="Maud gave"), "Undo")
    expect(laptop.locator(".line s")).to_contain_text("Maud gave")
    expect(laptop.locator("#new-lines a")).to_be_hidden()
    sees(jerome, "2 new lines")


def test_the_debrief_turns_by_key_and_by_click(practice, hall):
    laptop = hall.control()
    laptop.goto("/c/practice/history/debrief")

    for turn, heading in [
        (lambda: laptop.keyboard.press("PageDown"), "Round 1"),
        (lambda: laptop.locator(".slide").click(), "The realm in round 1"),
        (lambda: laptop.keyboard.press("ArrowLeft"), "Round 1"),
    ]:
        laptop.wait_for_selector("body[data-ready]")
        turn()
        expect(laptop.locator("h1")).to_have_text(heading)
