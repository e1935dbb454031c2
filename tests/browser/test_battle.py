"""The battle example of the rules, from the loan to the verdict."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import PROJECTOR, follow, lend, live, press, sees
from tests.live.client import Device, call_off_battles

pytestmark = pytest.mark.thorough


def day_break_with_maud_and_soren_jousting(server):
    """Round 2, with a second banner each for Jérôme and Søren."""
    control = Device(server.new_welcome()).as_control("Bea")
    ids = {name: server.player(name)[0] for name in ("Maud", "Jérôme", "Søren")}
    call_off_battles(control)
    for phase in (3, 4):
        control.post("desk/advance", leaving=phase)
    joust = {"venue": 1, "hosts": ids["Maud"], "everyone": "on", "format": "cups"}
    control.post("houses/1/host", deed="announce", **joust)
    control.post("jousts/2/replies", players=ids["Søren"], attending="yes")
    for name in ("Jérôme", "Søren"):
        control.post(f"players/{ids[name]}/grant", name="Levy")
    control.post("desk/advance", leaving=5)


def test_four_banners_attack_two(practice, hall):
    laptop = hall.control()
    day_break_with_maud_and_soren_jousting(practice)
    maud, soren = hall.phone("Maud"), hall.phone("Søren")
    herald = live(hall.open("/c/practice/herald", PROJECTOR))
    lend(maud, "Piers (Ashgrove)")
    sees(maud, "Lent to Piers. It may attack or defend")

    laptop.goto("/c/practice/battles")
    live(laptop).keyboard.type("jerome\ncrowh\nnone\n")
    sees(laptop, "Maud is hosting the joust at Millford, so cannot attack this round.")
    laptop.keyboard.type("piers\n")
    press(laptop, "Take the order")
    sees(laptop, "Ashgrove attacks Crowhollow")
    follow(laptop, "Desk")
    press(laptop, "On to High Noon")
    expect(soren.get_by_text("Crowhollow against")).to_have_count(0)
    press(laptop, "Reveal, and begin High Noon")
    sees(soren, "You are summoned to defend Crowhollow against Ashgrove")

    follow(laptop, "Board")
    laptop.get_by_role("link", name="Battle for Crowhollow").click()
    attack, defence = laptop.locator("#attack"), laptop.locator("#defence")
    press(defence, "Søren’s banner")
    for name in ("Jérôme", "Piers", "Søren"):
        fighter = laptop.locator(".fighter", has_text=name)
        press(fighter, "Character here")
        sees(fighter, "✓ Character here")
    expect(attack.locator(".points")).to_have_text("4")
    expect(defence.locator(".points")).to_have_text("3")
    sees(defence, "No bonus for Søren: jousting at Millford")

    expect(herald.get_by_text("4 banners")).to_have_count(0)
    press(laptop, "Reveal to the hall")
    sees(herald, "4 banners against 2. The tally is 4 to 3.")

    verdict = laptop.locator("#verdict-attack")
    verdict.get_by_text("Other terms…").click()
    verdict.get_by_label("Holder afterwards").select_option(label="Piers")
    verdict.get_by_role("spinbutton", name="Søren").fill("1")
    press(verdict, "on these terms")
    sees(herald, "Crowhollow passed from Søren to Piers")
    expect(soren.locator("#renown")).to_have_text("4")
    expect(soren.get_by_text("You are summoned")).to_have_count(0)
