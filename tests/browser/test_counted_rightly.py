"""A tap is counted for the person who made it, with the value that they meant."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import PHONE, fill_in_a_gift, press, sees, settled, unfold
from tests.browser.reading import count, gifts
from tests.live.client import Device, call_off_battles, make_it_a_tilt, start_bout
from tests.taps import edited

pytestmark = pytest.mark.thorough


def purse(server, name):
    found = "SELECT renown, infamy FROM campaign_purse u JOIN campaign_player ON purse_id = u.id"
    return server.query(f"{found} WHERE name = ?", name)[0]


def test_a_tab_does_not_act_for_whoever_signed_in_since(practice, hall):
    mauds = hall.as_device(Device(practice).as_player("Maud"), "ledger/send", PHONE)
    # With no page loaded, so that this tab has no word of it.
    link = f"/p/{practice.player('Piers')[1]}"
    mauds.evaluate("(link) => fetch(link).then(() => {})", link)
    fill_in_a_gift(mauds)

    press(mauds, "Give")

    sees(mauds, "has since signed in as Piers")
    assert gifts(practice) == 0


def test_settings_left_open_save_only_what_was_changed(practice, ada, hall):
    def save_hidden(page, is_hidden):
        page.get_by_label("Hide the table of standings").set_checked(is_hidden)
        press(page, "Save")
        sees(page, f"the table of standings: {'yes' if is_hidden else 'no'}")

    here, there = hall.as_device(ada, "settings"), hall.as_device(ada, "settings")
    save_hidden(here, True)
    save_hidden(here, False)
    expect(there.get_by_label("Hide the table of standings")).not_to_be_checked()
    here.get_by_label("Gloaming").fill("12")
    save_hidden(there, True)

    expect(here.get_by_label("Hide the table of standings")).to_be_checked()
    press(here, "Save")

    sees(here, "Settings saved. Gloaming, in minutes: 12.")
    assert practice.query("SELECT standings_hidden FROM campaign_campaign") == [(True,)]


def test_renaming_after_a_recast_does_not_bring_the_old_person_back(practice, ada, hall):
    laptop = hall.as_device(ada, "players/1/overview")
    for part in ("#name-and-retiring", "#card"):
        laptop.locator(f"{part} > summary").click()
    edit, recast = laptop.locator("#edit"), laptop.locator("#recast")
    edit.get_by_label("Played by").fill("Alice")
    press(edit, "Save")
    sees(laptop, "was edited")
    recast.get_by_label("Played by").fill("Bob")
    press(recast, "Recast")
    press(laptop, "Yes, recast")
    expect(edit.get_by_label("Played by")).to_have_value("Bob")

    edit.get_by_label("Character").fill("Matilda")
    press(edit, "Save")

    sees(laptop, "renamed Matilda")
    assert practice.query("SELECT person FROM campaign_player WHERE id = 1") == [("Bob",)]


@pytest.fixture
def tilt(ada, hall):
    make_it_a_tilt(ada)
    bout, riders = start_bout(ada)
    laptop = hall.as_device(ada, f"bouts/{bout}")
    laptop.riders = riders
    return laptop


def test_a_manoeuvre_meant_for_a_rider_who_has_just_sealed_goes_to_nobody(practice, tilt):
    rider = Device(practice).as_player(tilt.riders[0])
    rider.post("ledger/bouts/1/manoeuvre", number=1, manoeuvre="braced")
    sees(tilt, f"{tilt.riders[0]} has sealed by phone")

    tilt.keyboard.type("5")
    tilt.keyboard.type("\n2")

    sees(tilt, "Aggressive.")
    assert practice.query("SELECT side, manoeuvre FROM jousts_tiltentry ORDER BY side") == [
        (0, "braced"),
        (1, "aggressive"),
    ]


def test_nor_do_a_claims_digits_even_half_typed(practice, table):
    table.keyboard.type("2")
    rider = Device(practice).as_player(table.riders[1])
    rider.post("ledger/bouts/1/seal", number=1, count=2, face=3)
    sees(table, "has sealed by phone")

    table.keyboard.type("3" + "4")
    table.keyboard.type("\n15")

    sees(table, "Lift the cups")
    claims = practice.query("SELECT side, count, face FROM jousts_sealedclaim ORDER BY side")
    assert claims == [(0, 1, 5), (1, 2, 3)]


def test_letters_in_the_roll_box_are_a_roll_even_typed_ahead(practice, tilt):
    tilt.keyboard.type("11" + "sum 12\n" + "sum 2\n")

    expect(tilt.locator("#step-4")).to_be_visible()
    rolls = "SELECT kept_sum FROM jousts_tiltentry WHERE step = 'strike' ORDER BY id"
    assert practice.query(rolls) == [(12,), (2,)]
    expect(tilt.locator("main.swapped")).to_have_count(0)

    tilt.keyboard.type("u")
    tilt.keyboard.press("Escape")
    tilt.keyboard.type("u")
    expect(tilt.locator("#step-3")).to_be_visible()
    settled(tilt)
    assert practice.query(rolls) == [(12,)]


def test_the_wheel_leaves_a_stake_alone_and_enter_picks_the_best_match(ada, hall):
    for player, name in ((1, "Emil"), (2, "Milos")):
        ada.post(f"players/{player}", **edited(name=name))
    laptop = hall.as_device(ada, "table")
    # Chromium turns a number only where something listens to the wheel. Others always do.
    laptop.evaluate("document.addEventListener('wheel', () => {}, {passive: false})")

    laptop.keyboard.type("mil\n")
    laptop.get_by_label("For renown").click(position={"x": 10, "y": 10})
    laptop.mouse.wheel(0, -300)

    expect(laptop.locator("#challenger-2 input")).to_be_checked()
    expect(laptop.get_by_label("For renown")).not_to_be_focused()
    expect(laptop.get_by_label("For renown")).to_have_value("1")


def test_purses_show_who_is_ticked_and_a_blank_count_changes_nothing(practice, ada, hall):
    laptop = hall.as_device(ada, "purses")
    award = laptop.locator("#award")
    laptop.get_by_label("Find a player, House or alliance").fill("maud")
    laptop.keyboard.press("Enter")
    laptop.keyboard.type("piers")
    award.get_by_label("Renown").fill("5")

    expect(laptop.locator("#players-1")).to_be_visible()
    expect(laptop.locator("#ticked tbody tr")).to_have_text(["Maud 3 · 3 8 · 3 too few 5 · 3"])
    award.get_by_label("Reason").fill("Counted")
    press(laptop, "Set to this count")

    sees(laptop, "Tick one or more")
    assert purse(practice, "Maud") == (5, 3)


def test_cancelling_a_joust_offers_undo(practice, ada, hall):
    call_off_battles(ada)
    laptop = hall.as_device(ada, "jousts")
    press(laptop, "Cancel the joust")
    sees(laptop, "cancels the joust")

    press(laptop.locator("#notices"), "Undo")

    sees(laptop, "Undone:")
    assert count(practice, "jousts_cancellation") == 0


@pytest.mark.parametrize(
    ("path", "button", "done"),
    [
        ("/c/practice/players/1/overview", "Reissue", "has a new link"),
        ("/c/practice/players/1/overview", "Recast", "is now played by nobody"),
        ("/control", "Close account", "can no longer sign in"),
    ],
)
def test_what_cannot_be_undone_is_asked_first(practice, ada, hall, path, button, done):
    def at_stake():
        return practice.player("Maud"), practice.query("SELECT is_active FROM campaign_account")

    ada.invite("Bea")
    laptop, before = hall.as_device(ada, "desk"), at_stake()
    laptop.goto(path)
    if "players" in path:
        unfold(laptop, "Their card")

    press(laptop, button)
    press(laptop, "No, leave it")
    laptop.get_by_role("button", name=button, exact=True).click()
    assert at_stake() == before
    press(laptop, "Yes, ")

    sees(laptop, done)
    assert at_stake() != before
