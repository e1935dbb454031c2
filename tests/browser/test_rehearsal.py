"""A game of three rounds, run through the pages as a new Control would run it."""

import openpyxl
import pytest
from playwright.sync_api import expect

from campaign.hall.demo import names
from tests.browser.hall import (
    PHONE,
    PROJECTOR,
    create_campaign,
    follow,
    from_the_menu,
    holds,
    host_a_joust,
    import_a_file,
    join,
    lend,
    live,
    open_card_of,
    pick_riders,
    press,
    sees,
)
from tests.hall.roster.sheets import workbook

pytestmark = pytest.mark.thorough

CAST = [
    ["Team", "Name", "Role", "Home Region"],
    *([names.house(n // 4), f"Player {n}", names.character(n), names.region(n)] for n in range(32)),
]


class Rehearsal:
    def __init__(self, hall):
        self.hall, self.laptop = hall, hall.control()

    def set_up(self, spreadsheet):
        laptop = self.laptop
        create_campaign(laptop)
        import_a_file(laptop, spreadsheet)
        sees(laptop.locator("#notices"), "8 new Houses, 32 new seats")
        self.tick_off("Check the settings")
        laptop.get_by_label("Rounds").fill("3")
        press(laptop, "Save")
        sees(laptop.locator("#notices"), "3")
        from_the_menu(laptop, "Set-up")
        laptop.get_by_label("Offer tilts").check()
        press(laptop, "Save")
        sees(laptop.locator("#notices"), "tilts")
        laptop.get_by_role("link", name="Print the").click()
        self.maud, self.soren, self.no_show = (
            join(self.hall, laptop.get_by_role("article", name=name).locator(".code").inner_text())
            for name in ("Maud", "Søren", "Isolde")
        )
        self.tick_off("Open the doors")
        sees(laptop, "3 of 32 signed in")
        self.herald = live(self.hall.open("/c/spring/herald", PROJECTOR))

    def tick_off(self, job):
        follow(self.laptop, "← The set-up checklist")
        self.laptop.get_by_role("link", name=job).click()

    def invite_a_second_control(self):
        from_the_menu(self.laptop, "Team")
        press(self.laptop, "Invite another Control")
        self.bea = self.hall.open(self.laptop.locator(".address").inner_text(), PHONE)
        self.bea.get_by_label("Your name").fill("Bea")
        press(self.bea, "Sign in")
        follow(self.laptop, "Done")

    def recast_a_no_show(self):
        open_card_of(self.laptop, "Isolde")
        self.laptop.locator("#recast").get_by_label("Played by").fill("A latecomer")
        press(self.laptop, "Recast")
        press(self.laptop, "Yes, recast")
        sees(self.no_show, "Take your seat")
        sees(self.laptop.locator("#notices"), "Isolde")
        open_card_of(self.laptop, "Isolde")
        holds(join(self.hall, self.laptop.locator(".code").inner_text()), 3, 3)

    def advance(self, *steps):
        follow(self.laptop, "Desk")
        for step in steps:
            press(self.laptop.locator("#phase"), step)
            if step == "High Noon":
                press(self.laptop, "Reveal, and begin")
            for clock in (self.laptop.locator("#phase h1"), self.herald.locator(".clock")):
                expect(clock).to_contain_text("Dawn" if "round" in step else step)

    def announce(self, control, house, invited, format_, staying_free=()):
        host_a_joust(control, house)
        for name in staying_free:
            control.locator(".hosts").get_by_label(name).uncheck()
        control.get_by_label(invited).first.check()
        control.get_by_label(format_).check()
        press(control, "Announce")
        expect(self.herald.locator("#side")).to_contain_text(f"{house} hosts a joust")

    def announce_cups(self):
        self.announce(self.laptop, "Ashgrove", "Brackwater", "Cups", ["Jérôme", "Piers", "Isolde"])
        press(self.soren, "Attend")
        sees(self.soren, "You are attending")

    def announce_a_tilt(self):
        bea = self.bea
        self.announce(bea, "Corvane", "Dunmarrow", "Tilt")
        follow(bea.locator(".announced", has_text="Corvane hosts"), "Replies")
        live(bea).get_by_role("radio", name="Anselm").click()
        press(bea, "All 4 of the House attend")
        expect(bea.get_by_role("button", name="Attends", pressed=True)).to_be_visible()
        follow(bea, "Desk")
        follow(bea, "Riders’ sheets and NPCs")
        for name in ("Cassian", "Anselm"):
            bea.get_by_role("link", name=name).click()
            for rank in ("fighting", "animal_handling", "endurance"):
                bea.locator(f"[name={rank}]").fill("3")
            press(bea, "Save the sheet")
            sees(bea, f"{name}'s sheet was saved")

    def order_an_attack_with_a_lent_banner(self):
        lend(self.maud, "Piers (Ashgrove)")
        sees(self.maud, "Lent to Piers")
        follow(self.maud, "Now")
        self.laptop.get_by_role("link", name="Take battle orders").click()
        live(self.laptop).keyboard.type(f"piers\n{names.region(31)}\n\n\n")
        sees(self.laptop, "Ashgrove attacks")

    def wager(self, control, challenger, challenged):
        follow(control.get_by_role("banner"), "Board")
        pick_riders(control)
        live(control).get_by_role("group", name="Challenger").get_by_label(challenger).check()
        control.get_by_role("group", name="Challenged").get_by_label(challenged).check()
        press(control, "Challenge")
        press(control, "Accept or counter")
        sees(control, "pass 1")

    def ride_both_jousts_at_once(self):
        laptop, bea = self.laptop, self.bea
        self.wager(laptop, "Maud", "Søren")
        self.wager(bea, "Cassian", "Anselm")
        expect(self.herald.locator(".bout.urgent")).to_have_count(2)

        laptop.keyboard.type("l")
        sees(laptop, "Pass 1: Søren.")
        press(laptop, "Undo")
        expect(laptop.locator(".table .eyebrow")).to_contain_text("pass 1")
        for side in (0, 1):
            press(bea.locator(f"#manoeuvre-{side}"), "No manoeuvre")
        press(laptop, "Maud wins the pass")
        sees(self.herald, "Pass 1: Maud.")
        # Cassian strikes true, and Anselm misses and falls.
        for due, roll in (("Cassian's strike", "666"), ("Anselm's strike", "111"), ("seat", "111")):
            sees(bea.locator(".step"), due)
            bea.locator("[name=roll]").fill(roll)
            press(bea, "Enter")
        laptop.keyboard.type("a")

        for victor in ("Maud", "Cassian"):
            sees(self.herald, f"{victor} is the victor")
        holds(self.maud, 4, 3)
        holds(self.soren, 2, 3)

    def fight_the_battle(self):
        self.laptop.get_by_role("link", name="Battle for").click()
        sees(self.laptop.locator("#attack"), "2 banners")
        press(self.laptop, f"Ashgrove takes {names.region(31)} for Piers")
        expect(self.herald.locator(".tiding")).to_contain_text("to Piers, in battle")

    def correct_last_rounds_result(self):
        follow(self.laptop, "Chronicle")
        follow(self.laptop.locator(".decisive", has_text="Maud"), "Put right")
        self.laptop.get_by_label("The challenged won").check()
        self.laptop.get_by_label("Why it is being put right").fill("The sides were swapped")
        press(self.laptop, "See what will change")
        press(self.laptop, "Put it right")
        holds(self.maud, 2, 3)
        holds(self.soren, 4, 3)

    def lose_the_server_mid_bout(self):
        self.wager(self.laptop, "Søren", "Maud")
        self.laptop.keyboard.type("a")
        sees(self.maud, "Pass 1: Søren.")
        self.hall.server.kill()
        sees(self.maud, "Not current")
        self.hall.server.start()
        live(self.laptop).keyboard.type("a")
        holds(self.maud, 1, 3)
        holds(self.soren, 5, 3)

    def review(self):
        press(self.laptop, "End, and name the winners now")
        press(self.laptop, "Yes, end")
        sees(self.laptop, "The campaign has ended")
        follow(self.laptop, "Chronicle")
        sees(self.laptop, "The sides were swapped")
        with self.laptop.expect_download() as download:
            follow(self.laptop, "Export workbook")
        with download.value.path().open("rb") as file:
            return openpyxl.load_workbook(file)


def test_three_rounds_with_all_that_goes_wrong_on_the_day(server, hall, tmp_path):
    (spreadsheet := tmp_path / "cast.xlsx").write_bytes(workbook(Cast=CAST))
    server.start()
    day = Rehearsal(hall)
    day.set_up(spreadsheet)
    day.invite_a_second_control()
    day.recast_a_no_show()

    day.advance("Begin round 1")
    day.announce_cups()
    day.announce_a_tilt()
    day.advance("Day Break")
    day.order_an_attack_with_a_lent_banner()
    day.advance("High Noon")
    day.ride_both_jousts_at_once()
    day.fight_the_battle()

    day.advance("Gloaming", "Begin round 2")
    day.correct_last_rounds_result()
    day.announce_cups()
    day.advance("Day Break", "High Noon")
    day.lose_the_server_mid_bout()

    day.advance("Gloaming", "Begin round 3", "Day Break", "High Noon", "Gloaming")
    book = day.review()

    assert (book["Bouts"].max_row, book["Battles"].max_row) == (1 + 3, 1 + 1)
    assert "spring: sound" in server.run("verify").stdout
