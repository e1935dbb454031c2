"""A screen without a browser: its cookies, its posts and its socket."""

import json
import re
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from websockets.sync.client import connect

TIMEOUT = 15


class Device:
    def __init__(self, server, campaign="practice"):
        self.server = server
        self.origin = f"http://127.0.0.1:{server.port}"
        self.home = f"/c/{campaign}/"
        self.cookies = CookieJar()
        self.opener = build_opener(HTTPCookieProcessor(self.cookies), ProxyHandler({}))

    @property
    def cookie(self):
        return "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies)

    def as_control(self, name="Ada"):
        self.get(self.server.welcome)
        self.post(self.server.welcome, name=name)
        return self

    def invite(self, name, **fields):
        """Another Control, or with `organiser` an organiser."""
        link = re.search(r"/welcome/[\w-]+", self.post("/control/invite", **fields)[1])[0]
        other = Device(self.server)
        other.get(link)
        other.post(link, name=name)
        return other

    def as_player(self, name):
        self.id, link, _ = self.server.player(name)
        self.get(f"/p/{link}")
        return self

    def get(self, path):
        return self._send(path, None, {})

    def post(self, path, panel="", **fields):
        token = next(cookie.value for cookie in self.cookies if cookie.name == "tiltyard_csrf")
        headers = {"X-CSRFToken": token, "HX-Request": "true", "X-Panel": panel}
        return self._send(path, urlencode(fields, doseq=True).encode(), headers)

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
