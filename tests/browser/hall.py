"""The devices in a hall, each a browser of its own."""

import os
import re
import shutil

from playwright.sync_api import expect

from tests.taps import device_of

expect.set_options(timeout=10_000)

OUR_SCRIPTS = re.compile(r"/joined/.*\.js$")

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}


def launch(playwright):
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return playwright.chromium.launch(
        executable_path=next(filter(None, map(shutil.which, names)), None),
        args=[
            # A name that is not localhost, so pages lack what plain http lacks in a hall.
            "--host-resolver-rules=MAP hall.test 127.0.0.1",
            "--no-proxy-server",
            # Emulating one is slower than doing without.
            "--disable-gpu",
        ],
    )


class Hall:
    def __init__(self, chromium, server, origin=None):
        """An origin is given if the server is behind a proxy."""
        self.origin = origin
        self.chromium = chromium
        self.server = server
        self.contexts = []
        self.script_errors = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for context in self.contexts:
            context.close()
        assert self.script_errors == []

    def open(self, path, device=LAPTOP, **options):
        base_url = self.origin or f"http://hall.test:{self.server.port}"
        # A test's proxy signs its own certificate.
        options["ignore_https_errors"] = bool(self.origin)
        self.contexts.append(self.chromium.new_context(base_url=base_url, **device, **options))
        page = self.contexts[-1].new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: self.script_errors.append(error.message))
        page.goto(path)
        return page

    def control(self, name="Ada", lands_on="Campaigns"):
        page = self.open(self.server.welcome, storage_state=self._browser_of(name))
        page.get_by_label("Your name").fill(name)
        press(page, "Sign in")
        expect(page.get_by_role("heading", name=lands_on)).to_be_attached()
        return page

    def as_device(self, device, path, screen=LAPTOP, port=None):
        """A browser with that device's sign-in, which is quicker than signing in on the page."""
        cookies = [
            {"name": one.name, "value": one.value, "domain": "hall.test", "path": "/"}
            for one in device.cookies
        ]
        address = f"http://hall.test:{port or self.server.port}{device.home}{path}"
        state = {"cookies": cookies, **self._browser_of(device.name, port)}
        return live(self.open(address, screen, storage_state=state))

    def _browser_of(self, name, port=None):
        """So that it is the referee of whatever a Device has recorded in their name."""
        origin = self.origin or f"http://hall.test:{port or self.server.port}"
        stored = [{"name": "tiltyard-device", "value": device_of(name)}]
        return {"origins": [{"origin": origin, "localStorage": stored}]}

    def beside(self, page, device=LAPTOP):
        """A second device with the same sign-in, on the same page."""
        return live(self.open(page.url, device, storage_state=page.context.storage_state()))

    def phone(self, character):
        return self.phone_by(f"/p/{self.server.player(character)[1]}")

    def phone_by(self, link):
        return live(self.open(link, PHONE))


def live(page):
    expect(page.locator("body[data-ready]")).to_have_attribute("data-link", "live")
    return page


def press(scope, name):
    scope.get_by_role("button", name=name).click()


def follow(scope, name):
    scope.get_by_role("link", name=name, exact=True).click()


def pick_riders(board):
    live(board).get_by_role("link", name="Pick two riders").click()
    sees(board, "Who rides?")


def sees(scope, words, timeout=None):
    expect(scope.get_by_text(words).filter(visible=True).first).to_be_visible(timeout=timeout)


def sees_odds(scope, words):
    """They are worked out in a process that gives way to every other."""
    sees(scope, words, timeout=90_000)


def settled(page):
    """Wait until none of its taps is waiting to be sent."""
    waiting = """() => Object.keys(localStorage)
        .filter((name) => name.startsWith("tiltyard-tap:"))
        .every((name) => JSON.parse(localStorage[name]).held)"""
    page.wait_for_function(waiting, polling=50, timeout=60_000)
    return page


def join(hall, code, at="/"):
    phone = hall.open(at, PHONE)
    phone.get_by_label("The code on your card").fill(code)
    press(phone, "Open my ledger")
    return live(phone)


def holds(phone, renown, infamy):
    expect(phone.locator("#renown")).to_have_text(str(renown))
    expect(phone.locator("#infamy")).to_have_text(str(infamy))


def in_each_view(page, views):
    """Yields each width, height and theme with the page set to it, and then restores its size."""
    before = page.viewport_size
    for width, height, theme in views:
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=theme)
        yield width, height, theme
    page.set_viewport_size(before)


def unfold(scope, summary):
    scope.locator("summary", has_text=summary).click()


def to_gifts(phone):
    """The form for a gift, which is on the Act tab."""
    if not phone.url.endswith("/send"):
        follow(phone, "Act")
    unfold(live(phone), "Give renown or infamy")
    return phone.locator("#gift")


def fill_in_a_gift(phone, to="Søren", renown=1):
    form = to_gifts(phone)
    form.get_by_label("To").select_option(label=to)
    form.get_by_label("Renown").fill(str(renown))
    return phone


def lend(phone, to):
    follow(phone, "Act")
    unfold(live(phone), "Lend them")
    phone.locator("#loan").get_by_label("To", exact=True).select_option(label=to)
    press(phone, "Lend")


def from_the_menu(laptop, name):
    laptop.locator(".menu > summary").click()
    laptop.locator(".menu").get_by_role("link", name=name).click()


def create_campaign(laptop, name="Spring"):
    laptop.get_by_label("Name of the new campaign").fill(name)
    press(laptop, "Create campaign")
    sees(laptop, "Enter the cast")


def to_the_import(laptop):
    """From the checklist of a new campaign."""
    laptop.get_by_role("link", name="Enter the cast").click()
    follow(laptop, "Import a cast list")


def import_a_file(laptop, spreadsheet):
    to_the_import(laptop)
    laptop.get_by_label("A file").set_input_files(spreadsheet)
    press(laptop, "Preview")
    press(laptop, "Import")


def host_a_joust(laptop, house):
    follow(laptop, "Desk")
    unfold(laptop, "Announce or draft a joust")
    follow(laptop, house)


def open_card_of(laptop, character):
    follow(laptop, "People")
    follow(laptop, character)
    unfold(laptop, "Their card")
