"""Pages and actions after so many rounds, through the real routes but in this process, so that
queries can be counted. Prints JSON. Run as: python -m tests.bench.growth TIMES
"""

import json
import os
import sys
from collections import defaultdict
from statistics import median
from time import perf_counter

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.config.settings"
django.setup()

from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402

from campaign.hall.live.hub import hub  # noqa: E402
from campaign.hall.live.room import Room  # noqa: E402
from campaign.models import Account, Campaign  # noqa: E402
from campaign.services import history  # noqa: E402
from campaign.services.battlefield.state import Battlefield  # noqa: E402
from campaign.services.cast import Cast  # noqa: E402
from campaign.services.today import Today  # noqa: E402
from jousts.services.round_jousts import RoundJousts  # noqa: E402
from tests import taps  # noqa: E402


class Stopwatch:
    def __init__(self):
        self.campaign = Campaign.objects.get()
        self.client = Client(headers={"Accept-Encoding": "gzip"})
        # As when any screen is open.
        hub.rooms[self.campaign.pk] = Room(self.campaign.pk)
        self.ada = Account.objects.create(name="Ada", is_owner=True)
        self.client.force_login(self.ada)
        self.times, self.queries = defaultdict(list), {}

    def __call__(self, label, path, panel="", **fields):
        """A GET, or with fields a POST. Returns the latest action."""
        url = path if path.startswith("/") else f"/c/practice/{path}"
        self.campaign.refresh_from_db()
        who = {"actor": f"account:{self.ada.pk}", "device": taps.device_of(self.ada)}
        tap = taps.as_tapped(fields, **who, era=self.campaign.era, revision=self.campaign.revision)
        headers = taps.HEADERS | {"X-Panel": panel}
        queries = []
        with connection.execute_wrapper(lambda run, *query: queries.append(1) or run(*query)):
            began = perf_counter()
            got = self.client.post(url, tap, headers=headers) if fields else self.client.get(url)
            self.times[label].append((perf_counter() - began) * 1000)
        assert got.status_code == 200, (label, got.content)
        self.queries[label] = len(queries)
        return self.campaign.actions.last()


def play(time):
    """Every play action and the pages, and then undo it all."""
    campaign = time.campaign
    today, cast, start = Today.of(campaign), Cast(campaign), campaign.actions.last().pk
    round_jousts = RoundJousts(today.round)
    [joust], (one, other) = round_jousts.jousts, list(round_jousts.joust_of)[:2]
    busy = round_jousts.joust_of.keys() | Battlefield(cast, today).parts.keys()
    guest = next(seat.pk for seat in cast.playing if seat.pk not in busy)
    pair = {"challenger": one, "challenged": other}
    time(
        "award", "purses/award", players=[one, other], renown=9, infamy=9, reason="-", deed="award"
    )
    time("gift", "purses/gift", giver=one, receiver=other, renown=1)
    bout = time("challenge", "bouts/challenge", renown=1, **pair).about_id
    for label, verb, fields in [
        ("counter", "answer", {"infamy": 1}),
        ("raise", "raise", {"renown": 2}),
        ("accept", "answer", {"renown": 2}),
        ("seal", "seal", {"side": 0, "number": 1, "count": 1, "face": 1}),
        ("seal", "seal", {"side": 1, "number": 1, "count": 1, "face": 1}),
        ("lift", "lift", {"number": 1, "showing_0": 1, "showing_1": 0}),
        ("pass", "pass", {"winner": 0, "number": 2}),
    ]:
        time(label, f"bouts/{bout}/{verb}", f"table-{bout}", **fields)
    time.client.get(f"/p/{campaign.players.get(pk=one).link}")
    for label, path in PAGES.items():
        time(label, path.format(bout=bout))
    time("settle", f"bouts/{bout}/call", f"table-{bout}", winner=0)
    target = {"region": joust.notice.venue_id, "house": cast.seats[guest].house.pk}
    battle = time("battle order", "battles/new", **target).about_id
    time("verdict", f"battles/{battle}/close", f"battle-{battle}", victor=0, holder=guest)
    time("phase change", "desk/advance", "just_recorded-0", leaving=today.phase.pk)
    for action in campaign.actions.filter(pk__gt=start).standing().reverse():
        time(f"undo of {action.kind}", f"history/{action.pk}/undo", sure="yes")
    assert history.undo_horizon(campaign) < start


PAGES = {
    "Desk": "desk",
    "Table, picking riders": "table",
    "Table": "bouts/{bout}",
    "Now": "ledger",
    "Herald": "herald",
    "standings JSON": "/api/v1/campaigns/practice/standings",
    "Chronicle": "history",
    "Chronicle, by phone": "ledger/history",
    "Chronicle, for one player": "history?player=5",
    "Chronicle, searched": "history?q=unhorsed",
    "Chronicle, a past round": "history?round=2",
    "Charts": "history/charts",
    "Honours": "history/honours",
    "Debrief": "history/debrief",
    "A player's day": "ledger/day",
    "A player's statement": "ledger/lines",
    "A player's overview": "players/5/overview",
    "Board": "board",
    "Orders": "orders",
    "Muster": "muster",
    "People": "people",
    "Map": "map",
    "Print": "print",
    "Set-up": "set-up",
    "Hosting a joust": "houses/1/host",
    "Act": "ledger/send",
    "Realm": "ledger/realm",
    "Every standing, by phone": "ledger/standings",
    "An order, by phone": "ledger/send/order",
    "A challenge, by phone": "ledger/challenge",
}

if __name__ == "__main__":
    stopwatch = Stopwatch()
    for _ in range(int(sys.argv[1])):
        play(stopwatch)
    found = {k: [median(ms), stopwatch.queries[k]] for k, ms in stopwatch.times.items()}
    json.dump(found, sys.stdout)
