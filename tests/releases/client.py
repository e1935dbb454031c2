"""A program that talks to a server. Unlike a Device, it uploads files and follows no redirect."""

from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from websockets.sync.client import connect

TIMEOUT = 30
BOUNDARY = "between-the-parts"


class Client:
    def __init__(self, server):
        self.port = server.port
        self.cookies = SimpleCookie()

    @property
    def cookie(self):
        return "; ".join(f"{name}={morsel.value}" for name, morsel in self.cookies.items())

    def get(self, path, headers=None):
        return self._send("GET", path, None, headers or {})

    def post(self, path, form, headers=None, files=None):
        """The CSRF token goes in a header with htmx's, and otherwise in the form."""
        if "tiltyard_csrf" not in self.cookies:
            self.get("/join")
        token, headers = self.cookies["tiltyard_csrf"].value, dict(headers or {})
        if "HX-Request" in headers:
            headers["X-CSRFToken"] = token
        else:
            form = form | {"csrfmiddlewaretoken": token}
        if files:
            headers["Content-Type"] = f"multipart/form-data; boundary={BOUNDARY}"
            return self._send("POST", path, multipart(form, files).encode(), headers)
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        return self._send("POST", path, urlencode(form, doseq=True), headers)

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


def multipart(form, files):
    parts = [(f'name="{name}"', value) for name, value in form.items()]
    parts += [(f'name="{name}"; filename="{name}.csv"', text) for name, text in files.items()]
    body = ""
    for naming, content in parts:
        body += f"--{BOUNDARY}\r\nContent-Disposition: form-data; {naming}\r\n\r\n{content}\r\n"
    return f"{body}--{BOUNDARY}--\r\n"
