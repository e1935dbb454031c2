"""What is recorded is what its maker saw, for whom and in the game that they meant."""

import pytest
from playwright.sync_api import expect

from tests.browser.entries import spoiled_by_a_redraw
from tests.browser.hall import PHONE, fill_in_a_gift, holds, live, press, sees, settled
from tests.browser.reading import count, gifts, winners
from tests.browser.wifi import Fate, Wifi
from tests.live.client import Device, call_off_battles, start_bout

pytestmark = pytest.mark.thorough

FILL_STORAGE = """() => {
    for (let size = 2 ** 22, n = 0; size >= 1; ) {
        try { localStorage.setItem(n++, "x".repeat(size)) } catch { size = Math.floor(size / 2) }
    }
}"""


@pytest.fixture
def weak(noon):
    with Wifi(noon.server.port) as wifi:
        yield wifi


@pytest.fixture
def giving(practice, hall, wifi):
    maud = Device(practice).as_player("Maud")
    return fill_in_a_gift(hall.as_device(maud, "ledger/send", PHONE, wifi.port))


def test_papers_go_where_was_chosen_though_the_list_has_changed(noon, hall):
    noon.advance(2)
    phone = hall.as_device(noon.phone(20), "ledger/send", PHONE)
    picker = phone.locator("[name=destination]")
    picker.select_option(index=5)
    chosen, offered = picker.locator(":checked").inner_text(), picker.locator("option").count()

    noon.announce(1, "", [9])
    noon.advance(1)
    expect(picker.locator("option")).not_to_have_count(offered)
    press(phone, "Send my papers")

    sees(phone, f"travels to {chosen}")


def test_the_check_of_every_form_fails_if_entries_are_not_put_back(giving):
    assert spoiled_by_a_redraw(giving) == {"faults": [], "forms": 2}

    forgetful = "export const keepEntries = () => () => {};"
    giving.route(
        "**/entries.js", lambda route: route.fulfill(body=forgetful, content_type="text/javascript")
    )
    giving.reload()

    assert spoiled_by_a_redraw(live(giving))["faults"]


def test_a_count_that_waited_does_not_land_on_the_pass_that_was_ridden_again(noon, hall, weak):
    server, bout = noon.server, noon.open(1, 9)

    def seal():
        for rider in (1, 9):
            noon.tap(f"ledger/{bout}/seal", by=rider, number=1, count=1, face=4)

    seal()
    phone = hall.as_device(noon.phone(1), "ledger", PHONE, weak.port)
    weak.cut()
    phone.locator("[name=showing][value='1']").click()
    for side in (0, 1):
        noon.tap(f"{bout}/count", side=side, number=1, showing=side)
    noon.tap(f"ledger/{bout}/dispute", by=9, number=1)
    noon.tap(f"appeals/{noon.latest('jousts_appeal')}/uphold")
    seal()
    noon.tap(f"ledger/{bout}/count", by=9, number=1, showing=0)
    weak.mend()

    sees(phone, "Control has undone something since you tapped")
    assert winners(server) == []
    phone.locator("[name=showing][value='0']").click()
    sees(phone, "Pass 1: a tie")


def test_u_undoes_what_is_written_beside_it_and_each_letter_shows_once(noon, hall):
    noon.open(1, 9, scorer="control")
    noon.ride(noon.open(2, 10, 1), 2, 10, (1, 2))
    board = hall.as_device(noon.control, "bouts/1")
    board.keyboard.type("ay")
    sees(board.locator("#notices"), "confirmed the result")
    sees(board.locator(".undo"), "Pass 1 went to")

    board.keyboard.type("u")

    settled(board)
    assert winners(noon.server, 1) == []
    assert noon.server.query("SELECT id FROM campaign_settlement WHERE about = 'bout:2'")
    noon.tap("bouts/1/call", winner=0)
    sees(board, "Next bout")
    expect(board.locator("[data-key=n]")).to_have_count(2)
    expect(board.locator("[data-key=n] kbd:visible")).to_have_count(1)


def test_offline_a_key_is_taken_or_refused_at_once_and_any_bout_can_be_gone_to(noon, hall, weak):
    noon.open(1, 9, 1, scorer="control")
    noon.open(2, 10, scorer="control")
    board = hall.as_device(noon.control, "bouts/1", port=weak.port)
    weak.cut()
    sees(board, "Not current")

    board.keyboard.type("aan")
    sees(board, "Not taken: N needs the server")
    board.keyboard.type("ea")
    sees(board, f"Not yet recorded: {noon.names[2]} 3 dice, {noon.names[10]} 4 dice")
    board.keyboard.type("l")
    sees(board.locator(".undo"), f"Not yet recorded: Pass 2 to {noon.names[10]}")
    expect(board.get_by_text("Not taken")).to_have_count(0)
    board.keyboard.type("u")
    weak.mend()

    sees(settled(board).locator(".table"), "Bout 2")
    assert [winners(noon.server, bout) for bout in (1, 2)] == [[0, 0], [0]]


def test_offline_another_devices_bout_is_still_only_watched(noon, hall, weak):
    noon.open(1, 9, scorer="control")
    board = hall.as_device(noon.control.invite("Bea"), "board", port=weak.port)
    weak.cut()
    sees(board, "Not current")

    board.keyboard.type("ba")
    sees(board, "Ada is recording on another device")
    press(board, "Take over")
    board.keyboard.type("l")
    weak.mend()

    settled(board)
    assert winners(noon.server) == [1]


def test_keys_behind_a_tap_that_hangs_are_given_up_in_view(practice, ada, hall):
    bout, _ = start_bout(ada)
    table, hanging = hall.as_device(ada, f"bouts/{bout}"), []
    table.route("**/pass", hanging.append, times=1)

    table.keyboard.type("a" + "41")
    sees(table, "2 keys that you typed could not be used")
    table.keyboard.type("4")
    sees(table, "Not taken: 4 needs the server")
    hanging[0].continue_()

    sees(settled(table), "pass 2")
    assert (winners(practice), count(practice, "jousts_sealedclaim")) == ([0], 0)


def test_digits_go_only_to_the_rider_whose_phone_control_says_has_died(noon, hall):
    server, bout = noon.server, noon.open(1, 9)
    noon.ride(bout, 1, 9, [1])
    board = hall.as_device(noon.control, bout)
    claims = 'SELECT side, "count", face FROM jousts_sealedclaim WHERE number = 2 ORDER BY id'

    board.keyboard.type("23")
    sees(board, "To type for one of them, press D")
    board.keyboard.type("dd" + "23")
    sees(board, f"{noon.names[9]} has sealed a claim")
    board.keyboard.type("11")
    sees(board, "nothing to type for that rider yet")
    assert server.query(claims) == [(1, 2, 3)]

    noon.tap(f"ledger/{bout}/seal", by=1, number=2, count=1, face=4)
    # The chosen rider's row opens by itself, so that Control sees where a digit will go.
    sees(board, f"{noon.names[9]} claims 2 ×")
    board.keyboard.type("2")
    sees(board, f"{noon.names[9]} has counted")
    noon.tap(f"ledger/{bout}/count", by=1, number=2, showing=0)
    noon.tap(f"ledger/{bout}/seal", by=9, number=3, count=1, face=4)
    sees(board, f"{noon.names[9]} has sealed a claim")
    expect(board.locator("#whose-digits [aria-pressed=true]")).to_have_count(0)


def test_a_tab_covers_itself_when_another_players_card_is_opened(practice, hall):
    mauds = hall.as_device(Device(practice).as_player("Maud"), "ledger/send", PHONE)
    sees(mauds.get_by_role("banner"), "Maud")
    second = mauds.context.new_page()
    second.goto(f"/p/{practice.player('Piers')[1]}")
    sees(live(second).get_by_role("main"), "Piers")

    for _ in ("as it was", "and reloaded, which brings the other player’s page"):
        sees(mauds, "This tab was open for Maud, but this browser has since signed in as Piers")
        expect(mauds.locator("main")).to_be_hidden()
        expect(mauds.get_by_role("banner")).to_be_hidden()
        mauds.reload()

    second.goto(f"/p/{practice.player('Maud')[1]}")
    sees(mauds.get_by_role("banner"), "Maud")
    second.goto(f"/p/{practice.player('Piers')[1]}")
    press(mauds, "I am Piers")
    sees(mauds.get_by_role("banner"), "Piers")


@pytest.mark.parametrize(("answer", "recorded"), [("Drop mine", 0), ("Keep mine", 1)])
def test_a_gift_from_the_rehearsal_is_held_back(practice, ada, wifi, giving, answer, recorded):
    wifi.cut()
    press(giving, "Give")
    ada.post("start-again", confirmed="on")
    ada.post("desk/advance")
    wifi.mend()

    sees(giving, "This was tapped before the game was started again")
    assert gifts(practice) == 0
    press(giving, answer)

    expect(settled(giving).locator("#held")).to_be_empty()
    assert gifts(practice) == recorded


def test_a_tap_is_held_after_half_an_hour_with_no_reload(practice, wifi, giving):
    wifi.every_post(Fate.REQUEST_LOST)
    press(giving, "Give")
    sees(giving, "Waiting, not yet recorded")

    giving.clock.set_system_time(giving.evaluate("Date.now() / 1000 + 1900"))

    sees(giving, "waited for over half an hour")
    assert gifts(practice) == 0


def test_with_storage_full_a_tap_is_still_sent_and_says_to_keep_the_page(practice, wifi, giving):
    giving.evaluate("localStorage.clear()")
    giving.evaluate(FILL_STORAGE)
    giving.reload()
    fill_in_a_gift(live(giving))
    wifi.every_post(Fate.REQUEST_LOST)

    press(giving, "Give")
    sees(giving, "Keep this page open, since the browser’s storage is full")
    wifi.mend()

    sees(giving, "Maud gave 1 renown to Søren")
    assert gifts(practice) == 1


def test_with_no_socket_a_phone_stays_current_and_goes_back_to_one(practice, ada, hall, wifi):
    call_off_battles(ada)
    maud = Device(practice).as_player("Maud")
    wifi.refuses_sockets = True
    phone = hall.as_device(maud, "ledger", PHONE, wifi.port)
    was = int(phone.locator("#renown").inner_text()), int(phone.locator("#infamy").inner_text())

    ada.post("purses/award", players=maud.id, renown=5, reason="A song", deed="award")
    holds(phone, was[0] + 5, was[1])
    wifi.cut()
    sees(phone, "Not current")
    wifi.mend()
    live(phone)

    wifi.refuses_sockets = False
    phone.wait_for_event("websocket", timeout=60_000).wait_for_event("framereceived")
    asked = []
    phone.on("request", asked.append)
    ada.post("purses/award", players=maud.id, renown=1, reason="A dance", deed="award")
    holds(phone, was[0] + 6, was[1])
    assert asked == []
