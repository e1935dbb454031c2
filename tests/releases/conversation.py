"""Sending a server the requests of a script, and seeing what each one does."""

import re
from collections import defaultdict

from tests.releases import reading
from tests.releases.client import Client

# Stands in a request for what differs from run to run, as in {link:Maud}.
BLANK = re.compile(r"\{(\w+):?([^{}]*)\}")


class Conversation:
    def __init__(self, server):
        """Starts the server."""
        self.server = server
        server.environment["TZ"] = "UTC"
        server.start()
        self.clients = defaultdict(lambda: Client(server))
        self.welcome = server.welcome
        self.page = ""

    def send(self, request):
        request = self.filled(request)
        answer = ask(self.clients[request["by"]], request)
        self.page = answer["page"]
        if link := re.search(r"/welcome/[\w-]+", self.page):
            self.welcome = link[0]
        return answer

    def filled(self, value):
        if isinstance(value, dict):
            return {name: self.filled(inner) for name, inner in value.items()}
        if isinstance(value, str):
            return BLANK.sub(lambda blank: str(self.blank(*blank.groups())), value)
        return value

    def blank(self, kind, name=""):
        match kind:
            case "welcome":
                return self.welcome
            case "input":
                return reading.Inputs(self.page).values[name]
            case "link" | "code":
                return self.value(f"SELECT {kind} FROM campaign_player WHERE name = ?", name)
            case "action" | "phase":
                return self.value(f"SELECT coalesce(max(id), 0) FROM campaign_{kind}")
        raise ValueError(f"There is no blank called {kind}.")

    def value(self, sql, *values):
        [(value,)] = self.server.query(sql, *values)
        return value


def ask(client, request):
    path, headers = request["path"], request.get("headers")
    if request["method"] == "GET":
        response = client.get(path, headers)
    else:
        response = client.post(path, request["form"], headers, request.get("files"))
    content_type = response.getheader("Content-Type", "")
    return {
        "status": response.status,
        "goes_to": response.getheader("Location") or response.getheader("HX-Redirect"),
        "content": reading.content(response.body, content_type),
        "page": response.body.decode() if "html" in content_type else "",
    }
