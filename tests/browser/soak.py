"""Bouts ridden in a browser over Wi-Fi that fails at random, with a second referee about.

It keeps its own list of what was keyed, which the server's must match pass for pass. They may part
only where the referee was shown both versions, and then as the referee chose.
"""

from collections import Counter
from random import Random

from playwright.sync_api import expect

from tests.browser.hall import live, press, sees, settled
from tests.browser.reading import winners
from tests.browser.wifi import Fate
from tests.live.client import Device

KEYS = {0: "a", 1: "l", None: "t"}
DICE = 3
FATES = {Fate.ARRIVES: 6, Fate.DELAYED: 1, Fate.REQUEST_LOST: 2, Fate.ANSWER_LOST: 2}


class Soak:
    def __init__(self, hall, wifi, seed):
        self.server, self.wifi = hall.server, wifi
        self.chance, self.weather = Random(seed), Random(seed)
        self.met = Counter()
        self.control = Device(self.server).as_control()
        self.ada = hall.as_device(self.control, "desk", port=wifi.port)
        self.bea = hall.as_device(self.control.invite("Bea"), "desk")
        jousters = self.server.query("SELECT player_id FROM campaign_occupation ORDER BY id")
        self.riders = [pk for (pk,) in jousters[:2]]

    def ride(self):
        self.open_a_bout()
        self.keyed = []
        mishaps = [self.undo, self.reload, self.go_back, self.walk_away, self.be_relieved]
        while not self.is_over():
            self.key(self.ada)
            if not self.is_over() and self.chance.random() < 0.35:
                mishap = self.chance.choice(mishaps)
                self.met[mishap.__name__] += 1
                mishap()
        self.check()
        sees(self.ada, "is the victor")
        # So that the loser may ride again.
        self.control.make_void(f"bout:{self.bout}")
        self.met["passes"] += len(self.keyed)

    def open_a_bout(self):
        one, other = self.riders
        terms = {"challenger": one, "challenged": other, "words": "Honour", "dice": DICE}
        assert self.control.post("bouts/terms", **terms)[0] == 200
        [(self.bout,)] = self.server.query("SELECT max(id) FROM jousts_bout")
        self.path = f"/c/practice/bouts/{self.bout}"
        self.ada.goto(f"http://hall.test:{self.wifi.port}{self.path}")
        live(self.ada)
        self.be_unreliable()

    def be_unreliable(self):
        self.wifi.mend()
        self.wifi.fate = lambda: self.weather.choices(list(FATES), list(FATES.values()))[0]

    def is_over(self):
        return any(self.keyed.count(side) >= DICE for side in (0, 1))

    def key(self, page, among=tuple(KEYS)):
        self.keyed.append(self.chance.choice(among))
        page.keyboard.press(KEYS[self.keyed[-1]])

    def check(self):
        settled(self.ada)
        expect(self.ada.locator("#held")).to_be_empty()
        assert winners(self.server, self.bout) == self.keyed, f"bout {self.bout}"

    def undo(self):
        self.ada.keyboard.press("u")
        self.keyed.pop()
        # A second Undo, unlike a pass, waits on the page for the first, so it is not reloaded over.
        if self.chance.random() < 0.5:
            self.key(self.ada, among=[None])
        self.check()

    def reload(self):
        self.load(self.ada.reload)

    def go_back(self):
        self.load(lambda: self.ada.goto(self.ada.url.replace(self.path, "/c/practice/desk")))
        self.load(self.ada.go_back)

    def load(self, going):
        going()
        self.ada.wait_for_selector("body[data-ready]", state="attached")

    def walk_away(self):
        self.wifi.cut()
        for _ in range(self.chance.randint(1, 4)):
            if not self.is_over():
                self.key(self.ada)
        self.be_unreliable()

    def be_relieved(self):
        """Bea takes over and records a tie, while Ada, out of range, keys one or two more."""
        self.check()
        self.bea.goto(self.path)
        sees(live(self.bea), "Ada is recording")
        self.bea.keyboard.press("a")
        self.wifi.cut()
        recorded = [*self.keyed, None]
        self.keyed = list(recorded)
        for _ in range(self.chance.randint(1, 2)):
            if not self.is_over():
                self.key(self.ada)
        press(self.bea, "Take over")
        self.bea.keyboard.press("t")
        settled(self.bea)
        self.be_unreliable()

        expect(self.ada.locator("[data-mine] li")).to_have_count(
            len(self.keyed) - len(recorded), timeout=60_000
        )
        expect(self.ada.locator("[data-theirs]")).to_contain_text("was a tie. (Bea)")
        assert winners(self.server, self.bout) == recorded
        if self.chance.random() < 0.5:
            press(self.ada, "Keep mine")
        else:
            press(self.ada, "Drop mine")
            press(self.ada, "Take over")
            self.keyed = recorded
