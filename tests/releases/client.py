"""A program that talks to a server. Unlike a Device, it follows no redirect."""

from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from websockets.sync.client import connect

TIMEOUT = 30


class Client:
    def __init__(self, server):
        self.port = server.port
        self.cookies = SimpleCookie()

    @property
    def cookie(self):
        return "; ".join(f"{name}={morsel.value}" for name, morsel in self.cookies.items())

    def get(self, path, headers=None):
        return self._send("GET", path, None, headers or {})

    def post(self, path, form, headers=None):
        """A plain form, such as one for signing in."""
        if "tiltyard_csrf" not in self.cookies:
            self.get("/join")
        form = form | {"csrfmiddlewaretoken": self.cookies["tiltyard_csrf"].value}
        headers = {"Content-Type": "application/x-www-form-urlencoded"} | (headers or {})
        return self._send("POST", path, urlencode(form), headers)

    def watch(self, path):
        url = f"ws://127.0.0.1:{self.port}{path}"
        return connect(url, additional_headers={"Cookie": self.cookie}, proxy=None)

    def _send(self, method, path, body, headers):
        """The response, with its `body` read."""
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT)) as connection:
            connection.request(method, path, body, {"Cookie": self.cookie} | headers)
            response = connection.getresponse()
            response.body = response.read()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response
