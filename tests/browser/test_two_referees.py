import pytest
from playwright.sync_api import expect

from tests.browser.hall import press, sees, settled
from tests.browser.reading import winners

pytestmark = pytest.mark.thorough


@pytest.fixture
def beas(ada, hall, table):
    """A second Control's laptop, at the same bout and not on the Wi-Fi."""
    return hall.as_device(ada.invite("Bea"), "bouts/1")


@pytest.fixture
def in_conflict(wifi, table, beas):
    """Ada keyed three passes out of range, while Bea recorded the first of them."""
    wifi.cut()
    table.keyboard.type("atl")
    press(beas, "Take over")
    beas.keyboard.type("a")
    sees(beas, "pass 2")
    wifi.mend()
    sees(table, "keep or drop?")


def test_a_second_referees_keys_do_nothing_until_they_take_over(practice, table, beas):
    table.keyboard.type("a")
    sees(beas, "Ada is recording on another device")
    sees(beas, "Recorded by Ada")

    beas.keyboard.type("a" + "u" + "22")
    press(beas, "Tie")
    press(beas, "Take over")
    sees(table, "Bea is recording on another device")
    table.keyboard.type("t")
    beas.keyboard.type("l")

    sees(table, "pass 3")
    assert winners(practice) == [0, 1]
    assert practice.query("SELECT * FROM jousts_sealedclaim") == []


def test_both_versions_are_shown_and_one_can_be_dropped(practice, table, in_conflict):
    one, other = table.riders
    expect(table.locator("[data-theirs] li")).to_have_text(
        ["Bea took over bout 1. (Bea)", f"Pass 1 went to {one}. (Bea)"]
    )
    expect(table.locator("[data-mine] span")).to_have_text(
        [f"Pass 1 to {one}", f"Pass 2, a tie of {one} and {other}", f"Pass 3 to {other}"]
    )
    repeat = "Pass 1 is already recorded. Drop this if it is the same pass."
    expect(table.locator("[data-mine] b")).to_have_text([repeat, "", ""])

    table.reload()
    press(table, "Drop mine")

    expect(table.locator("#held")).to_be_empty()
    assert winners(practice) == [0]


def test_or_kept_in_part_along_with_what_was_keyed_since(practice, table, beas, in_conflict):
    table.keyboard.type("l")
    press(table, "Drop: Pass 1")
    assert winners(practice) == [0]

    press(table, "Keep mine")

    sees(beas, "Ada is recording")
    settled(table)
    assert winners(practice) == [0, None, 1, 1]


def test_a_battle_has_one_referee_too_and_takes_taps_out_of_range(practice, ada, hall, wifi):
    adas = hall.as_device(ada, "battles/1", port=wifi.port)
    beas = hall.as_device(ada.invite("Bea"), "battles/1")
    tapped, watched = (page.get_by_role("button", name="Character here") for page in (adas, beas))
    were = [tapped.nth(nth).get_attribute("aria-pressed") for nth in (0, 1)]
    wifi.cut()
    for nth in (0, 1):
        tapped.nth(nth).click()
    wifi.mend()

    for nth, was in enumerate(were):
        expect(watched.nth(nth)).not_to_have_attribute("aria-pressed", was)
    sees(beas, "Ada is recording")
    press(beas, "Take over")
    sees(adas, "Bea is recording")
