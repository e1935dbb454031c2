"""The worked round of docs/first-game.md, step by step. It yields that page's pictures."""

from playwright.sync_api import expect

from tests.browser.hall import (
    create_campaign,
    follow,
    from_the_menu,
    holds,
    host_a_joust,
    live,
    pick_riders,
    press,
    sees,
    to_the_import,
    unfold,
)
from tests.server import MANAGE

MANUAL = MANAGE.parent / "docs" / "first-game.md"


def first_game(hall):
    """Needs a running server with no campaign."""
    laptop = hall.control()
    yield "first-page", laptop
    yield from enter_the_cast(laptop)
    maud, hugh, piers = map(hall.phone, ("Maud", "Hugh", "Piers"))
    yield from dawn(laptop)
    yield from day_break(laptop)
    yield from the_bout(laptop)
    holds(maud, 4, 3)
    holds(hugh, 2, 3)
    yield from the_battle(laptop)
    holds(piers, 4, 3)
    yield from put_right(laptop)
    holds(maud, 2, 3)
    holds(hugh, 4, 3)
    yield from backups(laptop)


def enter_the_cast(laptop):
    create_campaign(laptop, "First game")
    to_the_import(laptop)
    laptop.locator("textarea").fill(MANUAL.read_text("utf-8").split("```")[1].strip())
    press(laptop, "Preview")
    sees(laptop, "Lantern Point")
    yield "import", laptop
    press(laptop, "Import")
    sees(laptop.locator("#notices"), "2 new Houses")
    from_the_menu(laptop, "Set-up")
    yield "set-up", live(laptop)


def move_on(laptop, button, phase):
    follow(laptop, "Desk")
    press(live(laptop).locator("#phase"), button)
    if phase == "High Noon":
        press(laptop, "Reveal, and begin High Noon")
    expect(laptop.locator("#phase h1")).to_contain_text(phase)


def dawn(laptop):
    move_on(laptop, "Begin round 1", "Dawn")
    host_a_joust(laptop, "Ashgrove")
    laptop.locator(".hosts").get_by_label("Piers").uncheck()
    laptop.get_by_label("Brackwater").first.check()
    press(laptop, "Announce")
    sees(laptop, "at Millford")
    yield "desk", live(laptop)


def take(laptop, character, what):
    follow(laptop.get_by_role("banner"), "Orders")
    live(laptop).get_by_role("radio", name=character).click()
    press(laptop.get_by_role("group", name="What they have handed in"), what)


def day_break(laptop):
    move_on(laptop, "On to Day Break", "Day Break")
    take(laptop, "Hugh", "Reply")
    press(laptop, "Attends")
    expect(laptop.get_by_role("button", name="Attends", pressed=True)).to_be_visible()
    take(laptop, "Maud", "Loan")
    press(laptop, "Lend to Piers")
    sees(laptop, "lends")
    for so_far, character, region in [(3, "Piers", "Oakmoor"), (4, "Edith", "Lantern Point")]:
        take(laptop, character, "Papers")
        laptop.get_by_role("group", name="To where").get_by_label(region).check()
        press(laptop, "Take the papers")
        sees(laptop, f"{so_far} of 4 in")
    take(laptop, "Piers", "Order")
    laptop.keyboard.type("saltm\noakm\n")
    yield "orders", laptop
    press(laptop, "Take the order")
    sees(laptop, "Ashgrove attacks Saltmarsh")


def the_bout(laptop):
    move_on(laptop, "On to High Noon", "High Noon")
    follow(laptop.get_by_role("banner"), "Board")
    pick_riders(laptop)
    live(laptop).get_by_role("group", name="Challenger").get_by_label("Maud").check()
    laptop.get_by_role("group", name="Challenged").get_by_label("Hugh").check()
    press(laptop, "Challenge")
    press(laptop, "Accept or counter")
    sees(laptop, "pass 1")
    laptop.keyboard.type("15" + "24")
    unfold(laptop, "Lift the cups")
    sees(laptop, "How many of that face")
    laptop.keyboard.type("02")
    sees(laptop, "pass 2")
    yield "bout", laptop
    press(laptop, "Maud wins the pass")
    sees(laptop, "Maud is the victor")


def the_battle(laptop):
    laptop.get_by_role("link", name="Battle for Saltmarsh").click()
    expect(laptop.locator("#attack .points")).to_have_text("3")
    expect(laptop.locator("#defence .points")).to_have_text("3")
    press(live(laptop), "Infiltrating")
    expect(laptop.locator("#attack .points")).to_have_text("5")
    yield "battle", live(laptop)
    press(laptop, "Reveal to the hall")
    press(laptop, "Ashgrove takes Saltmarsh for Piers")
    sees(laptop, "to Piers")


def put_right(laptop):
    move_on(laptop, "On to Gloaming", "Gloaming")
    move_on(laptop, "Begin round 2", "Dawn")
    follow(laptop, "Chronicle")
    follow(laptop.locator(".decisive", has_text="Maud"), "Put right")
    laptop.get_by_label("The challenged won").check()
    laptop.get_by_label("Why it is being put right").fill("I pressed the wrong side")
    press(laptop, "See what will change")
    expect(laptop.get_by_role("button", name="Put it right")).to_be_visible()
    yield "put-right", laptop
    press(laptop, "Put it right")


def backups(laptop):
    from_the_menu(laptop, "Backups")
    follow(laptop, "Carry on from a backup")
    laptop.get_by_role("button", name="Look at backup").first.click()
    sees(laptop, "What it holds")
    yield "restore", laptop
