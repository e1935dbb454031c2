"""The apps that .ci/app.py builds, unpacked and double-clicked. TEST_APPS names their folder."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from campaign.hall.storage.backups import retention
from tests.browser.hall import (
    Hall,
    create_campaign,
    follow,
    from_the_menu,
    holds,
    host_a_joust,
    import_a_file,
    live,
    pick_riders,
    press,
    sees,
    sees_odds,
    unfold,
)
from tests.hall.roster.sheets import workbook
from tests.hall.storage.files import sql
from tests.laptops import wine
from tests.laptops.desktop import Desktop

APPS = os.environ.get("TEST_APPS")
CAST = [
    ["House", "Character", "Region"],
    ["Ashgrove", "Maud", "Millford"],
    ["Brackwater", "Łucja", "Żuławy"],
]

pytestmark = [
    pytest.mark.thorough,
    pytest.mark.skipif(not APPS, reason="No apps: set TEST_APPS, as .ci/run does."),
]


def unpack(system, into):
    [archive] = Path(APPS).glob(f"*-{system}.zip")
    subprocess.run(["unzip", "-q", archive, "-d", into], check=True)
    [folder] = into.iterdir()
    return folder


class Linux(Desktop):
    def __init__(self, folder):
        self.app = unpack("linux", folder / "Zoë’s games")
        super().__init__(folder, [self.app / "Start Tiltyard.sh"])
        self.program = [self.app / "tiltyard"]

    def path_of(self, path):
        return str(path)


class Windows(Desktop):
    def __init__(self, folder, variables):
        self.app = unpack("windows", folder / "Zoë’s games")
        launcher = self.path_of(self.app / "Start Tiltyard.cmd")
        super().__init__(folder, ["wine", "cmd", "/c", "call", launcher])
        self.program = ["wine", "cmd", "/c", "call", self.path_of(self.app / "tiltyard.cmd")]
        self.variables = variables
        self.environment |= variables | {"TILTYARD_DATA": self.path_of(self.data)}
        # Wine hands an address to xdg-open by itself.
        del self.environment["BROWSER"]

    def path_of(self, path):
        return wine.as_seen_from_windows(path)

    def kill(self):
        wine.pull_the_plug(self.variables)
        super().kill()


@pytest.fixture
def linux(tmp_path):
    with Linux(tmp_path) as laptop:
        yield laptop
    shutil.rmtree(laptop.app)


@pytest.fixture
def windows(tmp_path):
    with wine.windows(tmp_path / "wine") as variables, Windows(tmp_path, variables) as laptop:
        yield laptop
    shutil.rmtree(laptop.app)


def start_a_campaign(control, spreadsheet):
    create_campaign(control)
    import_a_file(control, spreadsheet)
    sees(control.locator("#notices"), "2 new Houses")


def choose_a_stick(control, path):
    from_the_menu(control, "Backups")
    unfold(control, "Use some other folder")
    control.get_by_label("Folder on the laptop").fill(path)
    press(control, "Use this folder")
    sees(control, "Each backup also goes to")


def open_a_bout(control, phone):
    control.goto("/c/spring/desk")
    press(live(control).locator("#phase"), "Begin round 1")
    expect(control.locator("#phase h1")).to_contain_text("Dawn")
    host_a_joust(control, "Ashgrove")
    control.get_by_label("Invite everyone").check()
    press(control, "Announce")
    press(phone, "Attend")
    sees(phone, "You are attending")
    press(control.locator("#phase"), "Day Break")
    press(control.locator("#phase"), "High Noon")
    press(control, "Reveal, and begin")
    expect(control.locator("#phase h1")).to_contain_text("High Noon")
    follow(control.get_by_role("banner"), "Board")
    pick_riders(control)
    live(control).get_by_role("group", name="Challenger").get_by_label("Maud").check()
    control.get_by_role("group", name="Challenged").get_by_label("Łucja").check()
    press(control, "Challenge")
    press(control, "Accept or counter")
    sees(control, "pass 1")


def work_out_odds(hall):
    page = hall.open("/tilt")
    for rider in "ab":
        for rank in ("fighting", "animal_handling", "endurance"):
            page.locator(f"[name={rider}-{rank}]").fill("4")
    page.keyboard.press("Enter")
    sees_odds(page, "With no manoeuvres")


@pytest.mark.parametrize("system", ["linux", "windows"])
def test_a_game_is_begun_killed_mid_bout_and_resumed(system, request, chromium, tmp_path):
    laptop = request.getfixturevalue(system)
    (spreadsheet := tmp_path / "cast.xlsx").write_bytes(workbook(Cast=CAST))
    (stick := tmp_path / "Łucja’s stick").mkdir()

    laptop.double_click()
    with Hall(chromium, laptop) as hall:
        control = hall.open(laptop.welcome)
        start_a_campaign(control, spreadsheet)
        choose_a_stick(control, laptop.path_of(stick))
        phone = hall.phone("Łucja")
        open_a_bout(control, phone)
        control.keyboard.type("l")
        sees(phone, "Pass 1: Łucja.")
        work_out_odds(hall)

        laptop.kill()
        sees(phone, "Not current")
        laptop.double_click()
        live(phone)
        live(control).keyboard.type("l")
        holds(phone, 4, 3)

        # Over a database that is open, which Windows is stricter about than Linux.
        control.goto("/backups/restore")
        control.get_by_role("button", name="Look at backup").first.click()
        press(control, "Restore everything")
        sees(control, "The backup is restored")

        control.goto("/stop")
        press(control, "Stop")
        sees(control, "Everything is saved")
        laptop.windows[0].wait(60)

    [copies] = stick.iterdir()
    counts = {
        sql(one.path, "SELECT count(*) FROM jousts_pass")[0] for one in retention.contents(copies)
    }
    assert (2,) in counts
    assert "spring: sound" in laptop.run("verify").stdout
    assert "Zoë’s data" in laptop.log.read_text("utf-8")
