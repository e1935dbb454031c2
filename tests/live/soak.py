"""Tables that play through the real routes while their server is killed under them."""

import hashlib
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPException
from threading import Event

from playwright.sync_api import expect

from tests.live.client import TIMEOUT, Device

PLAYERS = 16
TABLES = 3
MAX_UPTIME_SECONDS = 1
KILLS_BETWEEN_VERIFIES = 10


@dataclass
class Tap:
    path: str
    fields: dict
    # How many rows its action adds, by table.
    rows: dict
    key: str = field(default_factory=lambda: uuid.uuid4().hex)

    @property
    def stored_key(self):
        """As campaign/views/actors.py makes it, for Ada in the practice campaign."""
        content = [
            (name, [str(one) for one in (value if isinstance(value, tuple) else [value])])
            for name, value in sorted(self.fields.items())
            if not name.startswith("waive:")
        ]
        sent = (self.key, f"/c/practice/{self.path}", ("Ada", content))
        return hashlib.sha256(ascii(sent).encode()).hexdigest()


class Station:
    """One device and its script. A tap that had no answer is sent again, as a person would."""

    def __init__(self, device, script):
        self.device = device
        self.script = script
        self.acknowledged = []
        self.unanswered = None

    def tap(self):
        tap = self.unanswered = self.unanswered or next(self.script)
        status, text = self.device.post(tap.path, key=tap.key, **tap.fields)
        assert status == 200, f"{tap} was answered {status}: {text}"
        self.acknowledged.append(tap)
        self.unanswered = None

    def play_until_cut_off(self, doomed):
        try:
            while True:
                self.tap()
        except (OSError, HTTPException):
            if not doomed.is_set():
                raise


def award(*players, renown):
    fields = {"players": players, "renown": renown, "reason": "A feast", "deed": "award"}
    return Tap("purses/award", fields, {"campaign_ledgerline": len(players)})


def bouts(control, riders, random):
    server = control.server
    while True:
        yield award(*riders, renown=2)
        challenge = {"challenger": riders[0], "challenged": riders[1], "renown": 2}
        rematch = {f"waive:W11/player:{rider}": "Agreed at the table" for rider in riders}
        yield Tap("bouts/challenge", challenge | rematch, {"jousts_bout": 1, "jousts_offer": 1})
        [(bout,)] = server.query(
            "SELECT max(bout_id) FROM jousts_rider WHERE player_id = ?", riders[0]
        )
        staked = {"jousts_filling": 1, "campaign_ledgerline": 2}
        yield Tap(f"bouts/{bout}/answer", {"renown": 2}, staked)
        while not server.query(
            "SELECT id FROM campaign_settlement WHERE about = ?", f"bout:{bout}"
        ):
            ridden = {"winner": random.randrange(2), "number": control.next_pass(bout)}
            yield Tap(f"bouts/{bout}/pass", ridden, {"jousts_pass": 1})


def gifts(giver, receiver):
    gift = {"giver": giver, "receiver": receiver, "renown": 1}
    while True:
        yield award(giver, renown=1)
        yield Tap("purses/gift", gift, {"campaign_settlement": 1, "campaign_ledgerline": 1})


class Soak:
    """Needs a running practice campaign at High Noon. `tally` counts what happened."""

    def __init__(self, server, hall, random):
        self.server = server
        self.random = random
        self.tally = Counter()
        self.control = control = Device(server).as_control()
        at_joust = server.query("SELECT player_id FROM campaign_occupation ORDER BY id")
        jousters = [pk for (pk,) in at_joust[: TABLES * 2]]
        pairs = zip(jousters[::2], jousters[1::2], strict=True)
        players = server.query("SELECT id, name FROM campaign_player ORDER BY id")
        (giver, _), (self.watcher, name), *_ = (p for p in players if p[0] not in jousters)
        self.stations = [Station(control, bouts(control, riders, random)) for riders in pairs]
        self.stations.append(Station(control, gifts(giver, self.watcher)))
        self.phone = hall.phone(name)
        [(self.began_after,)] = server.query("SELECT max(id) FROM campaign_action")

    def run(self, kills):
        for kill in range(1, kills + 1):
            self._kill_during_play()
            self._phone_shows("lost")
            self.server.start()
            self._check_history()
            self._resend()
            self._check_phone()
            self.tally["kills"] += 1
            # Ledgers only grow, so damage from any kill is still there to be found.
            if kill % KILLS_BETWEEN_VERIFIES == 0 or kill == kills:
                self._check_history()
                self.server.run("verify")
                yield self.tally

    def _kill_during_play(self):
        doomed = Event()
        with ThreadPoolExecutor(len(self.stations)) as pool:
            playing = [pool.submit(station.play_until_cut_off, doomed) for station in self.stations]
            try:
                time.sleep(self.random.uniform(0, MAX_UPTIME_SECONDS))
            finally:
                doomed.set()
                self.server.kill()
        for station in playing:
            station.result()

    def _recorded(self):
        """The ids of the actions since the soak began, by their keys."""
        since = "SELECT key, id FROM campaign_action WHERE id > ?"
        return dict(self.server.query(since, self.began_after))

    def _check_history(self):
        """An acknowledged tap is there once and whole. An unanswered one is that, or absent."""
        recorded = self._recorded()
        taps = [tap for station in self.stations for tap in station.acknowledged]
        self.tally["acknowledged"] = len(taps)
        taps += [
            s.unanswered
            for s in self.stations
            if s.unanswered and s.unanswered.stored_key in recorded
        ]
        rows = {
            table: dict(self.server.query(f"SELECT action_id, count(*) FROM {table} GROUP BY 1"))
            for table in {table for tap in taps for table in tap.rows}
        }
        for tap in taps:
            assert tap.stored_key in recorded, f"{tap} was lost"
            found = {table: rows[table].get(recorded[tap.stored_key], 0) for table in tap.rows}
            assert found == tap.rows, f"{tap} was half-applied: {found}"
        # Besides the taps, there is the award by which the phone is checked after each kill.
        assert len(recorded) == len(taps) + self.tally["kills"], "Something was recorded twice"
        assert self.server.query("SELECT id FROM campaign_action WHERE sentence = ''") == []

    def _resend(self):
        recorded = self._recorded()
        for station in self.stations:
            was_stored = station.unanswered.stored_key in recorded
            self.tally["cut off after commit" if was_stored else "cut off before commit"] += 1
            station.tap()

    def _check_phone(self):
        # So that what the phone showed before the kill cannot still be right.
        news = award(self.watcher, renown=1)
        assert self.control.post(news.path, **news.fields)[0] == 200
        [(renown,)] = self.server.query(
            "SELECT renown FROM campaign_purse"
            " WHERE id = (SELECT purse_id FROM campaign_player WHERE id = ?)",
            self.watcher,
        )
        self._phone_shows("live")
        expect(self.phone.locator("#renown")).to_have_text(str(renown), timeout=TIMEOUT * 1000)

    def _phone_shows(self, link):
        body = self.phone.locator("body")
        expect(body).to_have_attribute("data-link", link, timeout=TIMEOUT * 1000)
