"""Every screen in turn, on a practice campaign. Each tour yields a name and the page showing it."""

from django.template.loader import render_to_string

from tests.browser.hall import PROJECTOR, create_campaign, follow, live, press, sees, sees_odds
from tests.browser.tour_of_a_phone import a_phone
from tests.browser.tour_of_a_referee import a_referee
from tests.browser.tour_of_a_tourney import a_tourney
from tests.browser.tour_of_day_break import day_break
from tests.browser.tour_of_putting_right import putting_right
from tests.browser.tour_of_the_board import the_board
from tests.browser.tour_of_the_herald import the_herald
from tests.browser.tour_of_troubles import troubles
from tests.hall.roster.sheets import EXAMPLES
from tests.live.client import Device, call_off_battles
from tests.routes import routes

LATEST = {
    "alliances": "campaign_alliance",
    "announcements": "campaign_bulletin",
    "appeals": "jousts_appeal",
    "challenges": "jousts_challenge",
    "battles": "campaign_battle",
    "bouts": "jousts_bout",
    "control": "campaign_account",
    "duels": "jousts_duel",
    "history": "campaign_action",
    "houses": "campaign_house",
    "inbox": "campaign_dispatch",
    "invitations": "campaign_invitation",
    "jousts": "jousts_joust",
    "npcs": "jousts_npc",
    "players": "campaign_player",
    "regions": "campaign_region",
    "team": "campaign_account",
    "results": "campaign_settlement",
}
JOUSTERS = """
    SELECT p.id, p.link FROM campaign_occupation JOIN campaign_player p ON p.id = player_id
    WHERE round_id = (SELECT max(id) FROM campaign_round) ORDER BY p.id
"""


class Tour:
    """Needs a running server whose practice campaign has played two rounds."""

    def __init__(self, hall):
        self.hall, self.server = hall, hall.server
        self.laptop = hall.control()
        self.control = Device(self.server.new_welcome()).as_control()
        self.riders, links = zip(*self.server.query(JOUSTERS), strict=True)
        self.links = [f"/p/{link}" for link in links]
        self.phone = hall.phone_by(self.links[0])
        self.stranger = hall.open("/")

    def latest(self, table):
        return self.server.query(f"SELECT max(id) FROM {table}")[0][0]

    def tap(self, path, **fields):
        status, answer = self.control.post(path, **fields)
        assert status == 200, answer

    def challenge(self, nth):
        one, other = self.riders[nth], self.riders[-1 - nth]
        self.tap("bouts/challenge", challenger=one, challenged=other, renown=3)
        return f"bouts/{self.latest('jousts_bout')}"

    def pages(self):
        """Whichever routes answer with a whole page, so that a new one cannot be forgotten."""
        ids = {noun: self.latest(table) or 1 for noun, table in LATEST.items()}
        player = Device(self.server)
        player.get(self.links[0])
        readers = {"anyone": (Device(self.server), self.stranger), "player": (player, self.phone)}
        for route in routes():
            device, page = readers.get(route.access, (self.control, self.laptop))
            path = route.path("practice", **ids)
            if "download" in path or path.endswith(".xlsx"):
                continue
            status, text = device.get(path)
            if status == 200 and text.startswith("<!doctype") and route.name != "campaign":
                page.goto(path)
                yield route.name, page

    def bouts(self):
        table, phone = self.laptop, self.phone
        herald = live(self.hall.open("/c/practice/herald", PROJECTOR))
        self.tap(
            "purses/award", players=self.riders, renown=5, infamy=2, reason="Feast", deed="award"
        )
        table.goto(f"/c/practice/{self.challenge(0)}")
        yield "wager-offered", live(table)
        table.locator("#answer-renown").fill("1")
        press(table, "Accept or counter")
        sees(table.locator(".error"), "2 short")
        yield "field-refused", table
        table.locator("#answer-infamy").fill("2")
        press(table, "Accept or counter")
        sees(table, "rides, raises or demurs")
        yield "wager-countered", table
        table.keyboard.type("r" + "al" + "344221" + "35")
        sees(table, "Pass 4: ")
        yield "cups", table
        yield "cups-by-phone", phone
        table.keyboard.type("22c")
        sees(table, "How many of that face")
        yield "cups-lifted", table

        self.tap(f"{(second := self.challenge(1))}/answer", renown=3)
        yield "herald-two-bouts", herald
        table.keyboard.type("30" + "llll")
        sees(phone, "You have been unhorsed")
        yield "bout-ended", table
        yield "bout-ended-by-phone", phone
        yield "herald-unhorsed", herald
        self.tap(f"{second}/abandon")
        table.keyboard.type("u")
        table.get_by_text("Call the result").click()
        press(table, "Abandon the bout")

        table.goto(f"/c/practice/jousts/{self.latest('jousts_joust')}/edit")
        table.get_by_label("Tilt").check()
        press(table, "Proclaim the change")
        sees(table, "Tilt at High Noon")
        table.goto(f"/c/practice/{self.challenge(0)}")
        sees_odds(table, "With no manoeuvres")
        yield "tilt-offered", table
        press(table, "Accept or counter")
        sees(phone, "Your manoeuvre for pass 1")
        yield "tilt-manoeuvres", table
        yield "tilt-by-phone", phone
        table.keyboard.type("23")
        sees(table, "Roll ")
        table.keyboard.press("Escape")
        table.keyboard.type("r")
        sees(herald, "Pass 1.")
        yield "tilt-rolling", table
        for nth in range(1, len(self.riders) // 2):
            self.tap(f"{self.challenge(nth)}/answer", renown=3)
        yield "herald-busy", herald
        follow(table, "Desk")
        yield "desk-busy", table

    def corners(self):
        """What only a slip, an empty campaign or another time of day brings up."""
        laptop, stranger = self.laptop, self.stranger
        for name, page, path in [
            ("not-found", stranger, "/nowhere"),
            ("welcome", stranger, self.server.new_welcome().welcome),
        ]:
            page.goto(path)
            yield name, page
        stranger.goto("/")
        stranger.set_content(render_to_string("500.html"))
        yield "broken", stranger
        stranger.goto("/")
        press(stranger, "Open my ledger")
        yield "join-refused", stranger

        laptop.goto("/c/practice/team")
        press(laptop, "Invite an organiser")
        yield "invitation", laptop
        stranger.goto(
            "/welcome/" + laptop.content().split("/welcome/")[1].split("<")[0].split('"')[0]
        )
        stranger.get_by_label("Your name").fill("Olive")
        press(stranger, "Sign in")
        stranger.goto("/c/practice/desk")
        yield "desk-for-an-organiser", stranger
        stranger.goto("/backups")
        yield "forbidden", stranger

        laptop.goto("/backups/restore")
        laptop.get_by_role("button", name="Look at backup").first.click()
        sees(laptop, "What it holds")
        yield "restore-preview", laptop

        stranger.goto("/tilt")
        for rider in "ab":
            for rank in ("fighting", "animal_handling", "endurance"):
                stranger.locator(f"[name={rider}-{rank}]").fill("4")
        stranger.keyboard.press("Enter")
        sees_odds(stranger, "With no manoeuvres")
        yield "quick-tilt-begun", stranger

        laptop.goto("/c/practice/purses")
        gift = laptop.locator("form[hx-post$=gift]")
        for field, nth in (("giver", 0), ("receiver", 1)):
            gift.locator(f"[name={field}]").select_option(str(self.riders[nth]))
        gift.get_by_label("Infamy").fill("2")
        laptop.keyboard.press("Enter")
        sees(laptop, "Overrule:")
        yield "overruling", laptop

        call_off_battles(self.control)
        for name in ("gloaming", "dawn", "day-break"):
            self.tap("desk/advance", leaving=self.latest("campaign_phase"))
            if name == "dawn":
                laptop.goto("/c/practice/houses/2/host")
                laptop.get_by_label("Invite everyone").check()
                press(laptop, "Announce")
                sees(self.phone, "Attend")
                yield "invited-by-phone", self.phone
                press(self.phone, "Attend")
            laptop.goto("/c/practice/desk")
            yield f"desk-{name}", laptop
        press(laptop, "On to High Noon")
        sees(laptop, "High Noon tells the hall")
        yield "before-high-noon", laptop

        laptop.goto("/")
        create_campaign(laptop)
        for screen in ("set-up", "cast", "desk", "table", "orders", "muster", "history", "herald"):
            laptop.goto(f"/c/spring/{screen}")
            yield f"empty-{screen}", laptop
        laptop.goto("/c/spring/import")
        laptop.get_by_label("A file").set_input_files(EXAMPLES / "roster-as-saved.csv")
        press(laptop, "Preview")
        yield "import-preview", laptop

        self.server.kill()
        sees(self.phone, "Not current")
        yield "offline", self.phone


TOURS = (
    Tour.pages,
    Tour.bouts,
    Tour.corners,
    a_phone,
    troubles,
    the_board,
    day_break,
    the_herald,
    a_tourney,
    putting_right,
    a_referee,
)
