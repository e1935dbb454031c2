"""From the organiser's spreadsheet to a player's phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hall import create_campaign, follow, holds, join, live, press, sees
from tests.hall.roster.sheets import EXAMPLES

pytestmark = pytest.mark.thorough


def sheets_printed(page, paper):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def test_a_saved_roster_becomes_cards_that_sign_players_in(server, hall):
    server.start()
    laptop = hall.control()
    create_campaign(laptop)

    laptop.goto("/c/spring/import")
    laptop.get_by_label("A file").set_input_files(EXAMPLES / "roster-as-saved.csv")
    press(laptop, "Preview")
    sees(laptop, "Ignored, and not stored: E-mail.")
    press(laptop, "Import")
    sees(laptop, "The roster was imported: 2 new Houses, 8 new seats and 8 new regions.")

    laptop.goto("/c/spring/print?parts=cards")
    card = live(laptop).get_by_role("article", name="Ser Jérôme")
    expect(card.locator(".qr")).to_be_visible()
    address, code = card.locator(".way-in b").inner_text(), card.locator(".code").inner_text()
    with laptop.expect_response("**/cards/printed"):
        press(laptop, "Print")
    assert server.query("SELECT printed_address FROM campaign_campaign") == [(address,)]
    # A headless browser never closes its print dialog, so carry on in another.
    laptop = hall.beside(laptop)
    assert [sheets_printed(laptop, paper) for paper in ("A4", "Letter")] == [1, 1]

    laptop.goto("/c/spring/doors")
    sees(laptop, "0 of 8 signed in")
    holds(join(hall, code, at=address), 3, 3)
    sees(laptop.get_by_role("region", name="Signed in"), "Ser Jérôme")

    follow(laptop, "slips and balances")
    sees(laptop, "Slips: bouts")
    # A sheet of each of the five kinds, and one of balances.
    assert [sheets_printed(laptop, paper) for paper in ("A4", "Letter")] == [6, 6]
    assert "spring: sound" in server.run("verify").stdout


def test_a_preview_is_steered_imported_and_undone(server, hall):
    server.run("import", EXAMPLES / "roster.csv", "--campaign", "spring")
    server.start()
    laptop = hall.control()
    laptop.goto("/c/spring/import")
    laptop.get_by_label("Or paste").fill(
        "Side,Who,Role,Seat\nAshgrove,Player Onne,x,Governor Maud\nAshgrove,Eve,y,Spy"
    )
    press(laptop, "Preview")
    sees(laptop, "This cannot be imported yet")

    for heading, meaning in {"Side": "House", "Who": "Player", "Seat": "Character"}.items():
        laptop.get_by_label(heading, exact=True).select_option(label=meaning)
    expect(laptop.get_by_label("Role", exact=True)).to_have_value("ignore")
    sees(laptop, "1 new seat and 1 changed seat")
    laptop.get_by_label("The seat for row 3").select_option("leave-out")
    laptop.get_by_label("the same person as Player One").select_option("recast")
    sees(laptop, "now played by Player Onne, with a new card")
    press(laptop, "Import")

    sees(laptop, "The roster was imported: 1 changed seat.")
    press(live(laptop), "Undo")
    sees(laptop, "Undone: The roster was imported")
    assert ("Player One",) in server.query("SELECT person FROM campaign_player")


def test_a_choice_that_does_not_reach_the_server_is_put_back(server, hall):
    server.run("import", EXAMPLES / "roster.csv", "--campaign", "spring")
    server.start()
    laptop = hall.control()
    laptop.goto("/c/spring/import")
    laptop.get_by_label("Or paste").fill("House,Player\nDunn,Eve")
    press(laptop, "Preview")
    laptop.route("**/revise", lambda route: route.abort())

    (seat := laptop.get_by_label("The seat for row 2")).select_option("leave-out")

    sees(laptop, "That choice was not taken")
    expect(seat).to_have_value("new")


def test_the_longest_names_still_fit_eight_to_a_sheet(server, hall, tmp_path):
    long = "Wolfram Montmorency-Warburton the Younger of Much Wenlock"
    rows = "".join(f"{long},{long} {n},{long} {n + 20}\n" for n in range(16))
    (roster := tmp_path / "spring.csv").write_text(f"House,Player,Character\n{rows}")
    server.run("import", roster)
    server.start()
    laptop = hall.control()

    laptop.goto("/c/spring/print?parts=cards")

    assert [sheets_printed(laptop, paper) for paper in ("A4", "Letter")] == [2, 2]
