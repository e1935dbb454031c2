"""Coming back to the stored game: finding it whole, signing in as before, and playing on."""

import html
import re
from urllib.parse import urlencode

from tests.releases.script.common import (
    PASSWORD,
    PLAYERS,
    advance,
    players,
    read_json,
    ride_a_pass,
)
from tests.releases.script.pages import RIDERS

PLAIN_RIDERS = {
    f"{side}-{rank}": 3 for side in "ab" for rank in ("fighting", "animal_handling", "endurance")
} | {"passes": 3, "damage_rank": "higher", "first": 0}
BOOKMARKS = (
    RIDERS | {"entries": "braced.aggressive.654321.s5.s15"},
    RIDERS | {"entries": "none.none.s30.s30.s18.s18.no.1234.defensive.high_in_the_saddle"},
    PLAIN_RIDERS | {"entries": "none.none.666.111.111"},
)


def play(recorder):
    ada = recorder.visitor("Ada")
    for campaign in ("spring", "rehearsal"):
        read_json(recorder, campaign)
    ada.post("/sign-in", {"username": "Ada", "password": PASSWORD}, status=302)
    ada.get("history/campaign.xlsx")
    ada.get("history/ledger.csv")
    use_the_cards(recorder)
    open_the_bookmarks(recorder)
    play_on(recorder, ada)
    read_json(recorder)


def use_the_cards(recorder):
    """With each link and code written out, as they were printed."""
    for name in PLAYERS:
        _, link, code = recorder.conversation.server.player(name)
        recorder.visitor(name).get(f"/p/{link}", goes_to="/c/spring/ledger")
        recorder.visitor(f"{name}, by code").post(
            "/join", {"code": code}, goes_to="/c/spring/ledger"
        )


def open_the_bookmarks(recorder):
    """Each must show the transcript that it showed."""
    for query in BOOKMARKS:
        address = f"/tilt/ride?{urlencode(query)}"
        request = {"by": "a stranger", "method": "GET", "path": address}
        page = recorder.conversation.send(request)["page"]
        transcript = html.unescape(re.search(r"<pre[^>]*>(.*?)</pre>", page, re.DOTALL)[1])
        lines = [" ".join(line.split()) for line in transcript.splitlines() if line.strip()]
        recorder.record(request, shows=lines)


def play_on(recorder, ada):
    """Each step depends on something stored: a seal, the loan, the duel, or an action to undo."""
    _, _, agnes, *_ = players(recorder)
    newest = recorder.newest("jousts_bout")
    cups, tilt = f"bouts/{newest - 1}", f"bouts/{newest}"
    stored_seal = recorder.newest("campaign_action")

    claim = {"number": 1, "count": 1, "face": 2}
    recorder.visitor("Jérôme, by code").post(f"ledger/{cups}/seal", claim)
    ada.post(f"{cups}/lift", {"showing_0": 1, "showing_1": 0})

    seal = {"number": 1, "manoeuvre": "braced"}
    recorder.visitor("Yelena").post(f"ledger/{tilt}/manoeuvre", seal)
    ada.post(f"history/{stored_seal}/undo", status=422)
    ride_a_pass(ada, tilt)
    ada.post(f"{tilt}/call", {"winner": 1})

    ada.post(f"duels/{recorder.newest('jousts_duel')}", {"outcome": "called", "renown": 1})
    target = {
        "region": recorder.id("region", "Highmoor"),
        "house": recorder.id("house", "Ashgrove"),
    }
    ada.post("battles", target | {"players": [agnes], "banners": [recorder.banner("Millford")]})
    ada.post(f"battles/{recorder.newest('campaign_battle')}/close", {"victor": 0, "holder": agnes})
    advance(ada, 2)
