"""A screen without a browser: its cookies, its posts and its socket."""

import json
import re
from functools import cached_property
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from websockets.sync.client import connect

from tests import taps

TIMEOUT = 15


class Device:
    def __init__(self, server, campaign="practice"):
        self.server = server
        self.origin = f"http://127.0.0.1:{server.port}"
        self.home = f"/c/{campaign}/"
        self.slug = campaign
        self.name = self.id = None
        self.cookies = CookieJar()
        self.opener = build_opener(HTTPCookieProcessor(self.cookies), ProxyHandler({}))

    @property
    def cookie(self):
        return "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies)

    @property
    def token(self):
        return next(cookie.value for cookie in self.cookies if cookie.name == "tiltyard_csrf")

    def as_control(self, name="Ada"):
        return self._accept(self.server.welcome, name)

    def _accept(self, link, name):
        self.get(link)
        self.submit(link, name=name)
        self.name = name
        return self

    def invite(self, name, role=None):
        """Someone with that role in this campaign, or else another owner."""
        _, page = self.submit("team/invite", role=role) if role else self.submit("/control/invite")
        link = re.search(r"/welcome/[\w-]+", page)[0]
        return Device(self.server, self.slug)._accept(link, name)

    def as_player(self, name):
        self.id, link, _ = self.server.player(name)
        self.get(f"/p/{link}")
        self.name = name
        return self

    def get(self, path):
        return self._send(path, None, {})

    def post(self, path, panel="", **fields):
        """A tap, from a page that is current."""
        return self.send_tap(path, self.tapped(fields), panel)

    def tapped(self, fields):
        sql = "SELECT era, revision FROM campaign_campaign WHERE slug = ?"
        [(era, revision)] = self.server.query(sql, self.slug) or [("", 0)]
        device = taps.device_of(self.name)
        return taps.as_tapped(fields, actor=self.actor, device=device, era=era, revision=revision)

    def send_tap(self, path, tap, panel=""):
        return self._post(path, tap, taps.HEADERS | {"X-Panel": panel})

    def submit(self, path, **fields):
        """A plain form, such as one for signing in."""
        return self._post(path, fields, {})

    @cached_property
    def actor(self):
        if self.id:
            return f"player:{self.id}"
        [(pk,)] = self.server.query("SELECT id FROM campaign_account WHERE name = ?", self.name)
        return f"account:{pk}"

    def _post(self, path, fields, headers):
        body = urlencode(fields, doseq=True).encode()
        return self._send(path, body, headers | {"X-CSRFToken": self.token})

    def next_pass(self, bout):
        return (
            1 + self.server.query("SELECT count(*) FROM jousts_pass WHERE bout_id = ?", bout)[0][0]
        )

    def award_pass(self, bout, winner, **fields):
        return self.post(f"bouts/{bout}/pass", winner=winner, number=self.next_pass(bout), **fields)

    def make_void(self, subject):
        sql = "SELECT max(id) FROM campaign_settlement WHERE about = ?"
        path, void = f"results/{self.server.query(sql, subject)[0][0]}", {"void": 1, "why": "Done"}
        sure = re.search(r'name="sure" value="(\w+)"', self.post(path, **void)[1])[1]
        assert self.post(path, sure=sure, **void)[0] == 200

    def watch(self, *panels, origin=None):
        return connect(
            f"ws://127.0.0.1:{self.server.port}{self.home}live?panels={','.join(panels)}",
            origin=origin or self.origin,
            additional_headers={"Cookie": self.cookie},
            proxy=None,
        )

    def _send(self, path, body, headers):
        """The status and the text. A path with no leading slash is the campaign's."""
        url = self.origin + (path if path.startswith("/") else self.home + path)
        try:
            response = self.opener.open(Request(url, body, headers), timeout=TIMEOUT * 2)
        except HTTPError as error:
            response = error
        with response:
            return response.status, response.read().decode()


def hear(socket):
    """The next frame's revision and panels."""
    beat, _, panels = socket.recv(TIMEOUT).partition("\n")
    return json.loads(beat)["revision"], panels


def catch_up(socket, server):
    """All the panels pushed until the socket has reached the database's revision."""
    [(goal,)] = server.query("SELECT max(revision) FROM campaign_campaign")
    heard = ""
    for _ in range(500):
        revision, panels = hear(socket)
        heard += panels
        if revision >= goal:
            return heard
    raise AssertionError("The socket never caught up")


def names(panels):
    return re.findall(r'data-panel="([a-z_]+)', panels)


def start_bout(control, renown=2):
    """Between the first two jousters. Returns the bout's id and their names."""
    server = control.server
    riders = server.query(
        "SELECT p.id, name FROM campaign_occupation JOIN campaign_player p ON p.id = player_id"
        " WHERE p.id NOT IN (SELECT player_id FROM jousts_rider) ORDER BY p.id LIMIT 2"
    )
    control.post("bouts/challenge", challenger=riders[0][0], challenged=riders[1][0], renown=renown)
    [(bout,)] = server.query("SELECT max(id) FROM jousts_bout")
    assert control.post(f"bouts/{bout}/answer", renown=renown)[0] == 200
    return bout, [name for _, name in riders]


def make_it_a_tilt(control):
    """The practice campaign's joust, with a sheet for each of its eight players."""
    control.server.query("UPDATE jousts_notice SET format = 'tilt'")
    for player in range(1, 9):
        control.post(f"players/{player}/sheet", fighting=3, animal_handling=3, endurance=3)


def call_off_battles(control):
    for (battle,) in control.server.query("SELECT id FROM campaign_battle"):
        control.post(f"battles/{battle}/withdraw")
