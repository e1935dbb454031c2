"""Everything that anyone can read of a game, less its log, its statements and its ids.

Pages, JSON and downloads come from the routes, and panels from their list, so a new screen is
taken in by itself. A template marks with `data-log` whatever part of it is the log.
"""

import json
import re
from collections import Counter
from html.parser import HTMLParser

from django.test import Client

from campaign.hall.live.panel import PANELS
from campaign.hall.live.rendering import PanelId, render
from campaign.hall.live.state import CampaignState
from campaign.models import Battle, Campaign
from campaign.views.access import Access
from jousts.models import Bout
from tests.hall.putting_right.story import Mistake
from tests.releases import reading
from tests.routes import routes
from tests.visitors import as_control, as_player

# These carry a page's meaning along with its words: a shield's colours, or a chart's lines.
TELLING = {"class", "points", "checked", "selected", "aria-label", "cx", "cy"}
EMPTY_TAGS = {"input", "meta", "link", "br", "img", "hr"}
ID_KEYS = {"id", "number", "joust", "bout", "Bout", "Battle", "Duel", "Joust", "Number"}
THE_LOG = {"History"}
# Whose pages are opened. Every player's panels are drawn.
PHONES = 3


class Meaning(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.lines, self.depth_in_log = [], 0
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if self.depth_in_log or "data-log" in attributes:
            self.depth_in_log += tag not in EMPTY_TAGS
            return
        told = TELLING | ({"value"} if attributes.get("type") in ("text", "number") else set())
        self.lines += [f"<{name}={value}>" for name, value in attributes.items() if name in told]

    def handle_endtag(self, tag):
        if self.depth_in_log and tag not in EMPTY_TAGS:
            self.depth_in_log -= 1

    def handle_data(self, data):
        if data.strip() and not self.depth_in_log:
            self.lines.append(" ".join(data.split()))


class Screens:
    def __init__(self, story, table):
        self.table, self.rounds = table, range(table.today.number + 1)
        scenes = enumerate(story.scenes)
        happened = {nth: one for nth, one in scenes if one.mistake is not Mistake.NEVER_HAPPENED}
        results = {nth: table.result(scene.action) for nth, scene in happened.items()}
        # For each noun of the addresses, its rows by a name that is the same in both games.
        self.rows = {
            "results": {nth: result.pk for nth, result in results.items()},
            "bouts": {n: one.about_id for n, one in results.items() if one.cause == "bout"},
            "battles": {n: one.about_id for n, one in results.items() if one.cause == "battle"},
            "jousts": {number: joust.pk for number, joust in table.jousts.items()},
        }
        for noun in ("players", "houses", "alliances", "regions"):
            self.rows[noun] = dict(getattr(table.campaign, noun).values_list("name", "pk"))
        self.scene_of = {
            (noun, model.objects.get(pk=pk).number): nth
            for noun, model in (("bout", Bout), ("battle", Battle))
            for nth, pk in self.rows[f"{noun}s"].items()
        }

    def read(self, only=""):
        """By the name of each screen, its lines. `only` narrows it to the route of that name."""
        return dict(self._pages(only)) | ({} if only else dict(self._panels()))

    def _pages(self, only):
        table = self.table
        readers = {
            "anyone": {"anyone": Client()},
            "player": {player.name: as_player(player) for player in table.people[:PHONES]},
        }
        staff = {"Control": as_control(table.control.account)}
        for route in routes():
            if "<slug:slug>" not in route.pattern or only not in ("", route.name):
                continue
            # It has only the time, and the panels, which are compared by themselves.
            if route.name == "poll":
                continue
            noun = re.search(r"([\w-]+)/<int:", route.pattern)
            for row, pk in self.rows.get(noun[1], {}).items() if noun else [("", None)]:
                path = route.path(table.campaign.slug, **{noun[1]: pk} if noun else {})
                clients = readers.get(route.access, staff)
                answers = {who: client.get(path) for who, client in clients.items()}
                if any(answer.status_code == 405 for answer in answers.values()):
                    break
                for who, answer in answers.items():
                    yield from self._page(f"{route.name} {row} for {who}", answer, path)

    def _page(self, name, answer, path):
        asks_round = re.search(r'method="get"(?s:.*)name="round"', markup(answer))
        # How many rounds fit on the first page of the log depends on the log.
        if not (asks_round and "data-log" in markup(answer)):
            yield name, self._of_answer(answer)
        for number in self.rounds if asks_round else ():
            yield (
                f"{name}, round {number}",
                self._of_answer(answer.client.get(path, {"round": number})),
            )

    def _panels(self):
        state = CampaignState(Campaign.objects.get(pk=self.table.campaign.pk))
        for name, panel in PANELS.items():
            noun = {"table": "bouts", "battle": "battles"}.get(name)
            copies = self.rows.get("players" if panel.access is Access.PLAYER else noun, {"": 0})
            drawn = render(state, [PanelId(name, pk) for pk in copies.values()])
            for row, pk in copies.items():
                yield f"panel {name} {row}", self._of_html(drawn[PanelId(name, pk)])

    def _of_answer(self, answer):
        kind = answer["Content-Type"]
        if (content := reading.content(answer.content, kind)) is None:
            return [str(answer.status_code), *self._of_html(answer.text)]
        tables = {"Ledger": content} if "csv" in kind else content
        return [line for name, rows in tables.items() for line in of_table(name, rows)]

    def _of_html(self, html):
        def name(found):
            noun = "bout" if found[1].lower() == "bout" else "battle"
            return f"{found[1]} #{self.scene_of.get((noun, int(found[2])), 'unknown')}"

        lines = [
            re.sub(r"(?i)\b(bout|battle|order) (\d+)", name, line) for line in Meaning(html).lines
        ]
        return [re.sub(r"\d+:\d\d", "the time", line) for line in lines]


def markup(answer):
    return answer.text if "html" in answer["Content-Type"] else ""


def of_table(name, rows):
    """A sheet of the workbook, or one key of a JSON answer."""
    if name in THE_LOG:
        return []
    if name == "Ledger":
        return of_the_ledger(rows)
    if not isinstance(rows, list):
        return [f"{name}: {rows}"]
    # The manual promises a program that a void bout stays in the list, and says that it is void.
    kept = [row for row in rows if "void" not in (row.get("state"), row.get("State"))]
    lines = [f"{name}: {json.dumps(without_ids(row), ensure_ascii=False)}" for row in kept]
    # Bouts and battles are listed by their numbers, which are ids.
    return sorted(lines) if name.lower() in ("bouts", "battles") else lines


def of_the_ledger(rows):
    """Its lines are a statement. But each round's must come to the same, for every purse."""
    totals = Counter()
    for row in rows:
        for token in ("Renown", "Infamy"):
            for end, sign in (("From", -1), ("To", 1)):
                owner = row[end].removesuffix(" (escrow)")
                totals[row["Counts in round"], owner, token] += sign * int(row[token])
    return sorted(f"Ledger: {key} {total}" for key, total in totals.items() if total)


def without_ids(value):
    if isinstance(value, dict):
        return {key: without_ids(inner) for key, inner in value.items() if key not in ID_KEYS}
    return [without_ids(inner) for inner in value] if isinstance(value, list) else value
