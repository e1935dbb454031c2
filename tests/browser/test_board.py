import pytest
from playwright.sync_api import expect

from tests.browser.hall import PHONE, follow, press, sees, settled
from tests.browser.reading import count, outcomes, winners
from tests.browser.wifi import Wifi
from tests.taps import edited

pytestmark = pytest.mark.thorough


@pytest.fixture
def board(hall, noon):
    return hall.as_device(noon.control, "board")


def is_in_view(page, selector):
    fits = "(all) => all.every((each) => each.getBoundingClientRect().bottom <= innerHeight)"
    return page.locator(selector).count() and page.locator(selector).evaluate_all(fits)


def test_keys_typed_in_one_breath_land_on_the_bouts_that_they_were_meant_for(server, noon, board):
    noon.open(1, 9, scorer="control")
    noon.agree(5, 13)
    sees(board, "Open, riders score")

    board.keyboard.type("o" + "aa" + "b" + "l" + "413121" + "e" + "t")

    sees(board.locator("#bout-2"), "Pass 4")
    assert (winners(server, 1), winners(server, 2)) == ([1, 0], [0, 0, None])
    board.keyboard.press("ArrowUp")
    expect(board).to_have_url(f"http://hall.test:{server.port}/c/practice/bouts/1")
    board.go_back()
    sees(board.locator(".table"), "Bout 2")


def test_bouts_can_be_gone_between_with_the_wifi_down(server, hall, noon):
    noon.tap("rulings", **edited(ties="both"))
    for pair in ((1, 9), (2, 10), (3, 11)):
        noon.open(*pair, scorer="control")
    with Wifi(server.port) as wifi:
        board = hall.as_device(noon.control, "bouts/1", port=wifi.port)
        board.keyboard.type("ae")
        sees(settled(board).locator(".table"), "Bout 2")
        wifi.cut()
        sees(board, "Not current")

        board.keyboard.type("t" + "b" + "ll")
        sees(board, f"Not yet recorded: {noon.names[1]} 3 dice, {noon.names[9]} 2 dice")
        board.keyboard.type("e")
        sees(board, f"Not yet recorded: {noon.names[2]} 3 dice, {noon.names[10]} 3 dice")
        board.keyboard.type("ma")
        sees(board, f"Not yet recorded: {noon.names[3]} 3 dice, {noon.names[11]} 4 dice")
        wifi.mend()
        settled(board)

    assert [winners(server, bout) for bout in (1, 2, 3)] == [[0, 1, 1], [None], [0]]


def test_with_no_phones_control_queues_rides_and_keeps_the_victor_on(server, noon, board):
    names = noon.names
    board.evaluate("window.neverReloaded = true")
    board.keyboard.press("n")
    expect(board.locator("#find-challenger")).to_be_focused()
    board.keyboard.type(f"{names[1]}\n{names[3]}\n")
    press(board, "Add to the queue")
    sees(board, "Time for the whole queue")

    board.keyboard.type("o" + "aa")
    sees(board.locator(".table"), f"{names[1]} stays on")
    board.keyboard.press("v")
    expect(board.locator("#find-challenged")).to_be_focused()
    board.keyboard.type(f"{names[4]}\n\n")
    press(board, "Accept or counter")

    sees(board.locator("#bout-2"), "Pass 1")
    assert server.query("SELECT player_id FROM jousts_rider WHERE bout_id = 2") == [(1,), (4,)]
    assert board.evaluate("window.neverReloaded")


def test_a_card_stays_where_it_is_and_a_tap_never_lands_on_a_newcomer(server, noon, board):
    first, second = noon.open(1, 9, 1), noon.open(2, 10, 1)
    noon.ride(second, 2, 10, (1, 2))
    card = board.locator("#need-bout-2")
    place = card.bounding_box()
    noon.ride(first, 1, 9, (1, 2))
    expect(board.locator("#need-bout-1")).to_be_visible()
    assert card.bounding_box() == place

    # A finger comes down on Confirm just as a dispute puts "It stands" there.
    board.evaluate(
        """() => {
          const box = document.querySelector("#need-bout-2 button").getBoundingClientRect();
          const aim = { clientX: box.right - 20, clientY: box.top + 9 };
          const tap = { bubbles: true, cancelable: true, detail: 1, ...aim };
          document.addEventListener("redrawn", () => {
            const button = document.elementFromPoint(tap.clientX, tap.clientY).closest("button");
            if (button?.textContent !== "It stands" || window.wasTapped) return;
            window.wasTapped = true;
            button.dispatchEvent(new MouseEvent("click", tap));
          });
        }"""
    )
    noon.tap(f"ledger/{second}/dispute", by=10, number=2)
    board.wait_for_function("() => window.wasTapped")
    settled(board)
    assert count(server, "jousts_appealanswer") == 0


def test_at_the_bell_each_bout_can_be_called_on_the_dice(server, noon, board):
    noon.ride(noon.open(1, 9), 9, 1, [1])
    noon.open(5, 13)
    noon.agree(2, 10)
    sees(board, "Time for the whole queue")
    expect(board.get_by_role("button", name="On the dice")).to_have_count(0)

    noon.tap("clock/set", left="0:00")
    sees(board, "Time for none of 1 queued")
    press(board, f"On the dice: {noon.names[9]} wins")
    sees(board, "Called on the dice")
    board.get_by_role("button", name="On the dice: A draw").press("Enter")

    expect(board.locator("[data-bout]")).to_have_count(0)
    assert outcomes(server) == [
        ("won", 1),
        ("drawn", None),
    ]


def test_six_bouts_fit_a_laptop_and_it_narrows_with_no_page_load(noon, board):
    noon.tap(f"{noon.open(4, 12)}/call", winner=0)
    for pair in ((1, 9), (2, 10), (3, 11), (5, 13), (6, 14), (7, 15)):
        noon.open(*pair, renown=3, scorer="control")
    for pair in ((4, 1), (8, 16), (8, 5)):
        noon.agree(*pair)
    noon.tap("battles/new", region=20, house=6, players=21)
    board.evaluate("window.neverReloaded = true")
    sees(board, "Battle for")
    board.keyboard.press("b")
    sees(board, "claims first")
    assert board.evaluate("document.documentElement.scrollHeight <= innerHeight")

    board.locator(".tools .tabs a").last.click()
    expect(board.locator("[data-bout]")).to_have_count(3)
    follow(board, "All")
    expect(board.locator("[data-bout]")).to_have_count(6)
    assert board.evaluate("window.neverReloaded")


def test_a_whole_six_dice_pass_is_in_reach_on_a_phone(server, hall, noon):
    noon.open(1, 9, renown=3, scorer="control")
    phone = hall.as_device(noon.control, "board", PHONE)
    phone.locator("[data-bout]").tap()

    for number in (1, 2):
        for side in (1, 0):
            claim = phone.locator(f"#pass-{number} #claim-{side}")
            claim.get_by_label("3", exact=True).tap()
            assert is_in_view(phone, ".step, .verdict, .undo")
            claim.get_by_role("button", name="face 4").tap()
        phone.get_by_text("Lift the cups").tap()
        assert is_in_view(phone, ".step, .verdict, .undo")
        for side in (0, 1):
            phone.locator(f"[name=showing_{side}][value='{1 - side}']").tap()
        sees(phone, f"Pass {number}: {noon.names[1]}")
        assert phone.evaluate("scrollY") == 0


def test_a_rider_sees_their_whole_pass_without_scrolling_and_can_dispute_it(hall, noon, board):
    bout = noon.open(1, 9, renown=3)
    phone = hall.as_device(noon.phone(9), "ledger", PHONE)
    noon.ride(bout, 1, 9, [1])
    sees(phone, "Your claim for pass 2")
    assert is_in_view(phone, ".my-bout button")

    press(phone, "Dispute pass 1")
    press(board, "Undo it")

    sees(phone, "Your claim for pass 1")
