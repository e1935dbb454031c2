"""Remakes the manual's pictures: python -m tests.browser.screenshots

With --all FOLDER it instead takes every screen, at each size and in both themes.
"""

import argparse
import os
import shutil
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from playwright.sync_api import sync_playwright

from tests.browser.first_game import first_game
from tests.browser.hall import LAPTOP, Hall, in_each_view, launch, live
from tests.server import MANAGE, Server

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from tests.browser.tour import TOURS, Tour  # noqa: E402
from tests.browser.tour_of_the_board import the_board  # noqa: E402

PICTURES = MANAGE.parent / "docs" / "pictures"
VIEWS = [(1366, 768, "light"), (1366, 768, "dark"), (390, 844, "light"), (320, 640, "dark")]
HERALD_VIEWS = [
    (1920, 1080, "light"),
    (1920, 1080, "dark"),
    (1280, 720, "dark"),
    (800, 600, "light"),
]
PADDING = " of Montmorency-Warburton upon the Wye"
NAMED = ("campaign", "house", "player", "region", "alliance")
SIDE_BY_SIDE = """
    body { display: grid; gap: 16px; width: max-content; margin: 0; padding: 16px; }
    body { align-items: center; background: #ebe0c8; }
    img { height: 480px; border: 6px solid #2a2118; border-radius: 12px; }
    img:nth-of-type(2) { grid-area: 1 / 2 / 3; height: 780px; border-radius: 28px; }
"""


def take_all(name, page, folder):
    for width, height, theme in in_each_view(page, VIEWS + HERALD_VIEWS * ("herald" in name)):
        path = folder / f"{width}-{theme}" / f"{name}.png"
        # Long enough to judge a page, and short enough to open.
        clip = {"x": 0, "y": 0, "width": width, "height": 3 * height}
        page.screenshot(path=path, full_page=True, clip=clip, animations="disabled")


def take_the_hall(hall, laptop, phone, path):
    """The three screens at one moment."""
    herald = live(hall.open("/c/practice/herald", LAPTOP))
    shots = [b64encode(page.screenshot(animations="disabled")) for page in (laptop, phone, herald)]
    sheet = hall.open("about:blank", LAPTOP)
    images = "".join(f'<img src="data:image/png;base64,{shot.decode()}">' for shot in shots)
    sheet.set_content(f"<style>{SIDE_BY_SIDE}</style>{images}")
    sheet.locator("body").screenshot(path=path)


def take_the_first_game(chromium, folder):
    with Server(folder) as server, Hall(chromium, server) as hall:
        server.start()
        for name, page in first_game(hall):
            page.screenshot(path=PICTURES / f"{name}.png", animations="disabled")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    parser.add_argument("--players", type=int, default=32)
    parser.add_argument("--long-names", action="store_true", help="of 40 characters")
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        made, chromium = Server(Path(scratch) / "made"), launch(playwright)
        if not asked.all:
            take_the_first_game(chromium, Path(scratch) / "first-game")
        made.run("demo", "--players", asked.players)
        for table in NAMED * asked.long_names:
            made.query(
                f"UPDATE campaign_{table} SET name = trim(substr(name || ?, 1, 40))", PADDING
            )
        for tour in TOURS if asked.all else [the_board]:
            with Server(Path(scratch) / tour.__name__) as server, Hall(chromium, server) as hall:
                shutil.copytree(made.data, server.data)
                server.start()
                for name, page in tour(Tour(hall)):
                    if asked.all:
                        take_all(name, page, asked.all)
                    elif name == "counting":
                        phone = page
                    elif name == "board-with-a-table":
                        take_the_hall(hall, page, phone, PICTURES / "hall.png")
                        return


if __name__ == "__main__":
    main()
