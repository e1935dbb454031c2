"""A tap is counted once, whatever the Wi-Fi and the browser do."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import (
    OUR_SCRIPTS,
    PHONE,
    fill_in_a_gift,
    follow,
    live,
    press,
    sees,
    settled,
    unfold,
)
from tests.browser.reading import count, gifts, passes, winners
from tests.browser.wifi import Fate
from tests.live.client import Device

pytestmark = pytest.mark.thorough

WAITING = "Waiting, not yet recorded"


@pytest.fixture
def giving(practice, hall, wifi):
    """Maud's phone, with a gift filled in."""
    phone = hall.as_device(Device(practice).as_player("Maud"), "ledger/send", PHONE, wifi.port)
    return fill_in_a_gift(phone)


def fill_in_a_slip(page):
    page.locator("[name=challenger]").select_option(label="Maud")
    page.locator("[name=challenged]").select_option(label="Søren")
    for side in (0, 1):
        page.locator(f"[name=renown_{side}]").fill("1")
    page.get_by_label("The challenger won").check()


def test_a_pass_and_an_undo_whose_answers_are_lost_each_count_once(practice, wifi, table):
    table.keyboard.type("l")
    sees(table, "pass 2")

    wifi.every_post(Fate.ANSWER_LOST)
    press(table, f"{table.riders[0]} wins the pass")
    sees(table, f"{WAITING}: Pass 2 to {table.riders[0]}")
    sees(table.locator(".table .eyebrow"), "pass 3")
    wifi.mend()
    settled(table)
    assert winners(practice) == [1, 0]

    wifi.every_post(Fate.ANSWER_LOST)
    press(table, "Undo")
    sees(table.locator(".table .eyebrow"), "pass 2")
    wifi.mend()
    settled(table)
    assert winners(practice) == [1]
    expect(table.get_by_text(WAITING)).to_be_hidden()


def test_two_gifts_made_out_of_range_are_told_apart_and_both_recorded(practice, wifi, giving):
    wifi.cut()
    for name, renown in (("Piers", "1"), ("Isolde", "2")):
        giving.get_by_label("To", exact=True).select_option(label=name)
        giving.get_by_role("spinbutton", name="Renown").fill(renown)
        press(giving, "Give")
    sees(giving, "Give (Piers, 1 renown); Give (Isolde, 2 renown)")

    wifi.mend()

    expect(settled(giving).locator("#renown")).to_have_text("0")


def test_a_form_for_one_thing_says_that_it_took_no_second_tap(practice, hall, wifi, ada):
    laptop = hall.as_device(ada, "bouts/late", port=wifi.port)
    fill_in_a_slip(laptop)
    wifi.cut()
    laptop.keyboard.press("Enter")
    laptop.get_by_label("Drawn").check()
    laptop.keyboard.press("Enter")
    sees(laptop, "Not taken, since")

    wifi.mend()

    sees(laptop, "Maud is the victor")
    assert count(practice, "jousts_bout") == 1


def test_out_of_range_the_line_beside_undo_names_what_it_would_take_back(wifi, table):
    table.keyboard.type("a")
    sees(settled(table), "Pass 1 went to")
    wifi.cut()

    table.keyboard.type("lt")

    sees(table.locator(".undo"), "Not yet recorded: Pass 3, a tie")
    expect(table.locator(".undo").get_by_text("Pass 1 went to")).to_be_hidden()


def test_a_gift_whose_answer_is_lost_counts_once_however_often_it_is_tapped(practice, wifi, giving):
    wifi.every_post(Fate.ANSWER_LOST)
    press(giving, "Give")
    sees(giving, f"{WAITING}: Give")
    expect(giving.locator("#renown")).to_have_text("2")
    press(giving, "Give")

    wifi.mend()

    sees(giving, "Maud gave 1 renown to Søren")
    assert gifts(practice) == 1


def test_a_gift_moves_no_token_on_screen_while_it_waits_and_outlives_its_tab(
    practice, wifi, giving
):
    wifi.every_post(Fate.REQUEST_LOST)
    press(giving, "Give")
    sees(giving, WAITING)
    expect(giving.locator("#renown")).to_have_text("3")
    later, address = giving.context.new_page(), giving.url.removesuffix("/send")
    giving.close()

    wifi.mend()
    later.goto(address)

    expect(later.locator("#renown")).to_have_text("2", timeout=20_000)
    assert gifts(practice) == 1


def test_a_tap_that_has_waited_for_hours_is_asked_about(practice, wifi, giving):
    wifi.every_post(Fate.REQUEST_LOST)
    press(giving, "Give")
    sees(giving, WAITING)
    giving.clock.set_system_time(giving.evaluate("Date.now() / 1000 + 7200"))
    giving.reload()
    sees(giving, "waited for over half an hour")
    wifi.mend()
    assert gifts(practice) == 0

    press(giving, "Keep mine")

    sees(giving, "Maud gave 1 renown to Søren")
    assert gifts(practice) == 1


def test_a_refusal_that_comes_after_a_reload_is_still_shown(wifi, giving):
    giving.get_by_label("Renown").fill("9")
    wifi.every_post(Fate.REQUEST_LOST)
    press(giving, "Give")
    giving.reload()

    wifi.mend()

    sees(giving, "Maud has 3 renown to hand, and this needs 9.")
    press(giving, "Drop mine")
    expect(giving.locator("#held")).to_be_empty()


def test_a_password_never_waits_in_storage(ada, hall, wifi):
    laptop = hall.as_device(ada, "desk", port=wifi.port)
    laptop.goto(f"http://hall.test:{wifi.port}/control")
    wifi.every_post(Fate.REQUEST_LOST)
    laptop.get_by_label("Password").fill("a long secret")
    press(laptop, "Set password")
    sees(laptop, WAITING)

    assert "a long secret" not in laptop.evaluate("JSON.stringify([localStorage, sessionStorage])")
    wifi.mend()
    sees(laptop, "Your password is set.")


def test_out_of_range_the_table_goes_on_counting_the_dice_down(practice, wifi, table):
    one, other = table.riders
    wifi.cut()

    table.keyboard.type("atl" + "au" + "a")
    sees(table, f"Not yet recorded: {one} 2 dice, {other} 3 dice.")
    table.keyboard.type("4")
    sees(table, "Not taken: 4 needs the server")
    table.keyboard.type("aa" + "l")
    sees(table, f"{one} has no dice left")
    expect(table.get_by_text("is the victor")).to_have_count(0)
    assert winners(practice) == []

    wifi.mend()
    sees(table, f"{one} is the victor")
    assert winners(practice) == [0, None, 1, 0, 0, 0]


def test_undo_takes_back_a_pass_that_may_or_may_not_have_arrived(practice, wifi, table):
    for fate in (Fate.ANSWER_LOST, Fate.REQUEST_LOST):
        wifi.every_post(fate)
        table.keyboard.type("a")
        sees(table, WAITING)
        table.keyboard.type("ul")
        wifi.mend()
        settled(table)

    assert winners(practice) == [1, 1]


def test_cups_that_fail_to_send_are_sent_as_they_were_lifted(practice, wifi, table):
    table.keyboard.type("2244")
    sees(table, "Lift the cups")
    wifi.every_post(Fate.REQUEST_LOST)
    table.keyboard.type("23")
    sees(table, f"{WAITING}: The cups of pass 1")

    table.locator("[name=showing_0][value='0']").click(force=True)
    expect(table.locator("[name=showing_0][value='3']")).to_be_checked()
    wifi.mend()

    sees(table, "pass 2")
    assert passes(practice) == [(0, 3, 2)]


def test_back_offers_an_empty_slip_and_the_same_one_again_is_asked_about(practice, ada, hall):
    laptop = hall.as_device(ada, "bouts/late")
    fill_in_a_slip(laptop)
    press(laptop, "Enter the bout")
    sees(laptop, "Maud is the victor")

    laptop.go_back()
    expect(live(laptop).locator("[name=challenger]")).to_have_value("")
    expect(laptop.get_by_label("The challenger won")).not_to_be_checked()
    fill_in_a_slip(laptop)
    press(laptop, "Enter the bout")
    sees(laptop, "Did it happen twice?")
    assert count(practice, "jousts_bout") == 1

    press(laptop, "Yes, enter a second bout")
    sees(laptop, "Maud is the victor")
    assert count(practice, "jousts_bout") == 2


def test_the_same_challenge_after_undo_and_back_is_a_new_bout(practice, ada, hall):
    laptop = hall.as_device(ada, "table")
    for _ in range(2):
        live(laptop).locator("[name=challenger]").first.check()
        laptop.locator("[name=challenged]").nth(1).check()
        press(laptop, "Challenge")
        sees(laptop, "answers a challenge")
        assert count(practice, "jousts_bout") == 1
        press(laptop, "Undo")
        sees(laptop, "The challenge was undone")
        laptop.go_back()


def test_a_page_that_the_browser_brings_back_from_memory_is_fetched_afresh(practice, ada, hall):
    """Chromium keeps no such page, so the event is made here. WebKit does."""
    laptop, code = hall.as_device(ada, "print"), practice.player("Maud")[2]
    sees(laptop, code)
    laptop.context.clear_cookies()

    laptop.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")

    laptop.wait_for_url(lambda url: "/sign-in" in url)
    expect(laptop.get_by_text(code)).to_have_count(0)


def test_a_page_with_a_late_script_says_so_and_takes_no_tap_until_it_comes(practice, giving):
    late = []
    giving.route(OUR_SCRIPTS, lambda route: late.append(route))
    with giving.expect_request(OUR_SCRIPTS):
        giving.reload(wait_until="commit")

    sees(giving, "has not finished loading")
    unfold(giving, "Give renown")
    expect(giving.get_by_role("button", name="Give", include_hidden=True)).to_be_hidden()

    late[0].continue_()
    expect(giving.get_by_role("button", name="Give")).to_be_visible()
    expect(giving.get_by_text("has not finished loading")).to_be_hidden()


@pytest.mark.parametrize("script", [OUR_SCRIPTS, "**/htmx*.js"])
def test_a_page_that_lost_a_script_says_so_and_takes_no_tap(practice, hall, table, script):
    table.route(script, lambda route: route.abort())
    table.reload()

    sees(table, "has not finished loading")
    table.keyboard.type("a")
    expect(table.get_by_role("button", name="Tie", include_hidden=True)).to_be_hidden()

    table.unroute(script)
    follow(table, "Reload it")
    live(table).keyboard.type("t")
    sees(table, "pass 2")
    assert winners(practice) == [None]
    hall.script_errors.clear()
