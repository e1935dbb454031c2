"""From an empty data folder to the ledger, through the pages alone."""

from playwright.sync_api import expect

from tests.browser.hall import (
    PROJECTOR,
    create_campaign,
    follow,
    holds,
    host_a_joust,
    join,
    live,
    open_card_of,
    pick_riders,
    press,
    sees,
)

CAST = {"Ashgrove": ("Maud", "Millford"), "Brackwater": ("Søren", "Saltmarsh")}


def set_up(laptop):
    create_campaign(laptop)
    laptop.get_by_role("link", name="Enter the cast").click()
    for house, (character, region) in CAST.items():
        follow(laptop, "Add a House")
        laptop.get_by_label("Name").fill(house)
        laptop.keyboard.press("Enter")
        follow(laptop, house)
        follow(laptop, "Add a player")
        laptop.get_by_label("Character").fill(character)
        laptop.keyboard.press("Enter")
        follow(laptop, house)
        follow(laptop, "Add a region")
        laptop.get_by_label("Name").fill(region)
        laptop.get_by_label("Holder").select_option(label=character)
        laptop.get_by_role("button", name="Save", exact=True).click()
        expect(laptop.get_by_role("link", name=region)).to_be_visible()


def join_by_code(hall, laptop, character):
    open_card_of(laptop, character)
    return join(hall, laptop.locator(".code").inner_text().lower())


def counter(laptop, renown, infamy):
    laptop.get_by_label("Renown", exact=True).fill(str(renown))
    laptop.get_by_label("Infamy", exact=True).fill(str(infamy))
    press(laptop, "Accept or counter")


def test_a_round_from_dawn_to_gloaming(server, hall):
    server.start()
    laptop = hall.control()
    set_up(laptop)
    maud, soren = (join_by_code(hall, laptop, name) for name in ("Maud", "Søren"))
    herald = live(hall.open("/c/spring/herald", PROJECTOR))
    loads = []
    for screen in (maud, soren, herald):
        screen.on("load", loads.append)

    follow(laptop, "Desk")
    press(laptop, "Begin round 1")
    sees(herald, "Dawn")
    host_a_joust(laptop, "Ashgrove")
    laptop.get_by_label("Brackwater").first.check()
    press(laptop, "Announce")
    sees(herald, "Ashgrove hosts a joust at Millford")
    sees(maud, "You are hosting the joust at Millford")
    press(soren, "Attend")
    sees(soren, "You are attending the joust at Millford")

    follow(laptop, "Desk")
    press(laptop, "On to Day Break")
    press(laptop, "On to High Noon")
    sees(laptop, "Attending the joust at Millford: Søren.")
    expect(herald.locator(".jousters")).to_have_count(0)
    press(laptop, "Reveal, and begin High Noon")
    sees(herald, "At Millford: Maud, Søren")

    # The wager example of the rules.
    follow(laptop, "Board")
    pick_riders(laptop)
    live(laptop).get_by_role("searchbox", name="Challenger").fill("MAUD")
    laptop.keyboard.type("\nsoren\n2\n")
    counter(laptop, 1, 1)
    laptop.get_by_label("Raise to").fill("3")
    press(laptop, "Raise")
    counter(laptop, 1, 2)
    sees(laptop, "Maud rides, raises or demurs")
    sees(laptop, "6 dice in each cup. Expect 19.8 passes, about 8 minutes.")
    expect(laptop.locator("#prospects tbody tr")).to_have_text(
        ["Maud 3 · 3 4 · 3 0 · 3", "Søren 3 · 3 6 · 3 2 · 5"]
    )
    press(laptop, "Ride on these stakes")
    sees(soren, "Stakes 1 renown and 2 infamy")
    expect(soren.get_by_text("In escrow: 1 renown.")).to_be_visible()

    # Søren seals on his phone, and Control takes Maud's claim and what the cups show.
    soren.get_by_role("radio", name="2").check()
    press(soren, "face 2")
    sees(laptop, "Søren has sealed a claim")
    laptop.keyboard.type("\n" + "44" + "23")
    sees(herald, "Pass 1: Maud.")
    laptop.keyboard.type("tlaaaaa")

    holds(maud, 4, 3)
    holds(soren, 2, 5)
    sees(soren, "You have been unhorsed")
    sees(herald, "Maud is the victor")
    expect(herald.locator("#standing-of-players li").first).to_contain_text("+1")
    follow(laptop, "Desk")
    press(laptop, "On to Gloaming")
    sees(maud, "Gloaming")
    assert loads == []
    assert "spring: sound" in server.run("verify").stdout
