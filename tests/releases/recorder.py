"""Running a script against a release, and writing down each request with its answer."""

from urllib.parse import urlencode

from tests.releases import reading
from tests.releases.conversation import Conversation
from tests.releases.replay import faults


class Recorder:
    def __init__(self, server):
        self.conversation = Conversation(server)
        self.steps = []

    def visitor(self, name, campaign="spring"):
        return Visitor(self, name, f"/c/{campaign}/")

    def id(self, table, name):
        return self.conversation.value(f"SELECT id FROM campaign_{table} WHERE name = ?", name)

    def newest(self, table):
        return self.conversation.value(f"SELECT max(id) FROM {table}")

    def newest_in(self, slug, table):
        return self.conversation.value(
            f"SELECT max(fact.id) FROM {table} fact JOIN campaign_action a ON a.id = action_id"
            " JOIN campaign_campaign c ON c.id = a.campaign_id WHERE slug = ?",
            slug,
        )

    def banner(self, region):
        sql = "SELECT id FROM campaign_banner WHERE region_id = ?"
        return self.conversation.value(sql, self.id("region", region))

    def record(self, request, *, varies=False, **expected):
        """A step must succeed, unless it expects a `status`.

        It may also expect what the page `shows`, and where it `goes_to`.
        If it `varies`, with the dice or the time, its content is left out.
        """
        answer = self.conversation.send(request)
        found = list(faults(expected, answer))
        if answer["status"] >= 400 and "status" not in expected:
            found.append(f"{answer['status']}: {reading.words(answer['page'])}")
        if found:
            raise SystemExit(f"The script failed at {request}: {found}")

        pinned = {"status": answer["status"]} | expected
        if answer["content"] is not None and not varies:
            pinned["content"] = answer["content"]
        self.steps.append({"request": request, "answer": pinned})
        return answer


class Visitor:
    """Someone in a script, with cookies of their own. A path with no slash is the campaign's."""

    def __init__(self, recorder, name, home):
        self.recorder = recorder
        self.name = name
        self.home = home

    def get(self, path, query=None, **expected):
        path += f"?{urlencode(query, doseq=True)}" if query else ""
        return self.recorder.record(self._request("GET", path), **expected)

    def post(self, path, form=None, *, by_htmx=False, files=None, **expected):
        key = f"{self.name}-{len(self.recorder.steps)}"
        request = self._request("POST", path) | {"form": {"key": key} | (form or {})}
        if by_htmx:
            request["headers"] = {"HX-Request": "true"}
        if files:
            request["files"] = files
        return self.recorder.record(request, **expected)

    def _request(self, method, path):
        path = path if path.startswith(("/", "{")) else self.home + path
        return {"by": self.name, "method": method, "path": path}
