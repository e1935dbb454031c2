"""Sending a server the requests of a script, and seeing what each one does."""

import json
import os
import re
from collections import defaultdict
from pathlib import Path

from tests.releases import reading
from tests.releases.client import TIMEOUT, Client

SPY = Path(__file__).parent / "spy"
# Stands in a request for what differs from run to run, as in {link:Maud}.
BLANK = re.compile(r"\{(\w+):?([^{}]*)\}")


class Conversation:
    def __init__(self, server):
        """Starts the server."""
        self.server = server
        self.notes = server.data.parent / "fields-read"
        paths = filter(None, [str(SPY), server.environment.get("PYTHONPATH")])
        server.environment |= {
            "PYTHONPATH": os.pathsep.join(paths),
            "FIELDS_READ": str(self.notes),
            "TZ": "UTC",
        }
        server.start()
        self.clients = defaultdict(lambda: Client(server))
        self.welcome = server.welcome
        self.page = ""

    def send(self, request):
        request = self.filled(request)
        client, last_action = self.clients[request["by"]], self.blank("action")
        self.notes.write_text("")
        answer = watch(client, request) if request["method"] == "WATCH" else ask(client, request)
        self.page = answer["page"]
        if link := re.search(r"/welcome/[\w-]+", self.page):
            self.welcome = link[0]
        return answer | {
            "reads": sorted(set(self.notes.read_text("utf-8").splitlines())),
            "history": self.history_after(last_action),
        }

    def history_after(self, action):
        rows = self.server.query(
            "SELECT recorded_by, public, sentence, CAST(details AS text), CAST(overrulings AS text)"
            " FROM campaign_action WHERE id > ? ORDER BY id",
            action,
        )
        return [
            {
                "by": by,
                "public": bool(public),
                "says": [sentence, *json.loads(details)],
                "overruled": [overruling["reason"] for overruling in json.loads(overrulings)],
            }
            for by, public, sentence, details, overrulings in rows
        ]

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
            case "folder":
                return self.server.data.parent
            case "backup":
                return max((self.server.data / "backups").glob("*by-hand*")).name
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


def watch(client, request):
    with client.watch(request["path"]) as socket:
        beat, _, page = socket.recv(TIMEOUT).partition("\n")
        return {"status": socket.response.status_code, "beat": list(json.loads(beat)), "page": page}
