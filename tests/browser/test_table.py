import pytest
from playwright.sync_api import expect

from tests.browser.hall import PHONE, live, sees
from tests.browser.reading import passes

pytestmark = pytest.mark.thorough


def fits(page):
    return page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_keys_typed_ahead_of_a_slow_server_all_count(practice, table):
    held = []
    table.route("**/seal", lambda route: held.append(route), times=1)
    table.keyboard.type("2244c23" + "t" + "l")
    expect(table.locator("form[aria-busy]")).to_have_count(2)
    table.wait_for_timeout(200)

    held[0].continue_()

    sees(table, "pass 4")
    assert passes(practice) == [(0, 3, 2), (None, None, None), (1, None, None)]
    assert fits(table)


def test_undo_swapped_sides_and_big_cups_by_keyboard(practice, table):
    table.keyboard.type("lu" + "sl")
    sees(table, f"Pass 1 went to {table.riders[0]}")
    left, right = (table.locator(f".corner.side-{side}").bounding_box()["x"] for side in (1, 0))
    assert left < right

    table.get_by_text("Set dice").click()
    for name in table.riders:
        table.get_by_role("spinbutton", name=name).fill("12")
    table.keyboard.press("Enter")
    sees(table, "12 dice")
    table.keyboard.type("123" + "1\n5" + "10" + "0")

    sees(table, "pass 3")
    assert passes(practice) == [(0, None, None), (1, 0, 10)]
    assert fits(table)


def test_a_pass_by_touch_is_seven_taps(practice, hall, table):
    phone = hall.beside(table, PHONE)
    for side, count, face in ((1, "2", "face 2"), (0, "4", "face 4")):
        phone.locator(f"#claim-{side}").get_by_role("radio", name=count).tap()
        phone.locator(f"#claim-{side}").get_by_role("button", name=face).tap()
    phone.get_by_text("Lift the cups").tap()
    for side, showing in ((1, "2"), (0, "3")):
        phone.locator(f"[name=showing_{side}][value='{showing}']").tap()

    sees(table, "pass 2")
    assert passes(practice) == [(0, 3, 2)]


def test_a_double_tap_is_one_pass_however_quick_the_answer(practice, table):
    table.clock.install()
    table.clock.pause_at(table.evaluate("Date.now() / 1000 + 1"))
    box = table.get_by_role("button", name="Tie").bounding_box()

    table.mouse.click(box["x"] + 9, box["y"] + 9)
    sees(table, "pass 2")
    table.mouse.click(box["x"] + 9, box["y"] + 9)
    table.clock.resume()
    table.keyboard.type("a")

    sees(table, f"went to {table.riders[0]}")
    assert [winner for winner, *_ in passes(practice)] == [None, 0]


def test_a_push_leaves_a_half_made_claim_alone(hall, table):
    phone = hall.phone(table.riders[0])
    phone.get_by_role("radio", name="3").check()

    table.keyboard.type("22")

    expect(phone.locator(".corner.side-1")).to_contain_text("sealed")
    expect(phone.get_by_role("radio", name="3")).to_be_checked()
    expect(phone.get_by_role("radio", name="3")).to_be_focused()


def test_a_screen_says_when_it_is_not_current_and_catches_up_alone(practice, hall, table):
    herald = live(hall.open("/c/practice/herald"))
    practice.kill()
    sees(herald, "Not current")
    table.keyboard.type("a")
    sees(table, "Waiting, not yet recorded: Pass 1")

    practice.start()

    sees(herald, f"Pass 1: {table.riders[0]}")
    expect(herald.get_by_text("Not current")).to_be_hidden()


def test_the_keyboard_keeps_its_place_and_results_are_read_out(practice, table):
    tie = table.get_by_role("button", name="Tie")
    tie.focus()
    table.evaluate("window.answers = 0; document.addEventListener('answered', () => answers++)")

    for number in (1, 2):
        table.keyboard.press("Enter")
        table.wait_for_function("(number) => answers === number", arg=number)
        expect(table.locator("#crier")).to_have_text(f"Pass {number}: a tie.")
        expect(tie).to_be_focused()

    table.keyboard.type("aaaa")
    expect(table.locator("#crier")).to_contain_text(f"{table.riders[0]} is the victor")
    expect(table.locator("main :focus")).to_have_count(1)
