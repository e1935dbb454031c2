"""Coming back to the stored game: finding it whole, signing in as before, and playing on."""

import html
import re
from urllib.parse import urlencode

from tests.releases.script.autumn import Autumn
from tests.releases.script.common import (
    PASSWORD,
    PLAYERS,
    SHEET,
    advance,
    players,
    read_json,
    ride_a_pass,
)

RIDERS = (
    {f"a-{name}": value for name, value in ({"name": "Maud"} | SHEET).items()}
    | {f"b-{name}": value for name, value in ({"name": "Søren"} | SHEET).items()}
    | {"passes": 2, "damage_rank": "animal_handling", "first": 1}
)
PLAIN_RIDERS = {
    f"{side}-{rank}": 3 for side in "ab" for rank in ("fighting", "animal_handling", "endurance")
} | {"passes": 3, "damage_rank": "higher", "first": 0}
BOOKMARKS = (
    RIDERS | {"entries": "braced.aggressive.654321.s5.s15"},
    RIDERS | {"entries": "none.none.s30.s30.s18.s18.no.1234.defensive.high_in_the_saddle"},
    PLAIN_RIDERS | {"entries": "none.none.666.111.111"},
)


def play(recorder, pages):
    ada = recorder.visitor("Ada")
    ada.post("/sign-in", {"username": "Ada", "password": PASSWORD}, status=302)
    for campaign in ("spring", "rehearsal", "autumn", "winter"):
        read_json(recorder, campaign)
    for campaign in ("spring", "autumn"):
        ada.get(f"/c/{campaign}/history/campaign.xlsx")
    ada.get("history/ledger.csv")
    open_the_manuals_pages(ada, pages)
    use_the_cards(recorder)
    open_the_bookmarks(recorder)
    play_on(recorder, ada)
    play_on_in_autumn(recorder)
    for campaign in ("spring", "autumn"):
        read_json(recorder, campaign)


def open_the_manuals_pages(ada, pages):
    """Control's browser follows a player's link too, and so can open every one."""
    for page in pages:
        ada.get(page.replace("SLUG", "spring").replace("LINK", "{link:Maud}").replace("ID", "1"))


def play_on_in_autumn(recorder):
    """The riders finish their bout, the next pair is opened, and the note is answered."""
    game = Autumn(recorder)
    game.ada.get("muster", shows=["Still at Ironkeep"])
    game.ada.get("inbox", shows=["poison the well"])
    game.ada.post(f"{game.newest('inbox', 'campaign_dispatch')}/respond", {"words": "It works"})
    bout = recorder.newest_in("autumn", "jousts_bout")
    game.ride_a_pass(f"bouts/{bout}", 2, "Thyra", "Ulric")
    game.ada.post(f"bouts/{bout}/confirm", {"winner": 0})
    queued = recorder.newest_in("autumn", "jousts_challenge")
    game.ada.post(f"challenges/{queued}/open", {"scorer": "control"})
    game.call(winner=1)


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
    newest = recorder.newest_in("spring", "jousts_bout")
    cups, tilt = f"bouts/{newest - 1}", f"bouts/{newest}"
    stored_seal = recorder.conversation.value("SELECT max(action_id) FROM jousts_tiltentry")

    claim = {"number": 1, "count": 1, "face": 2}
    recorder.visitor("Jérôme, by code").post(f"ledger/{cups}/seal", claim)
    ada.post(f"{cups}/lift", {"showing_0": 1, "showing_1": 0})

    seal = {"number": 1, "manoeuvre": "braced"}
    recorder.visitor("Yelena").post(f"ledger/{tilt}/manoeuvre", seal)
    ada.post(f"history/{stored_seal}/undo", status=422)
    ride_a_pass(ada, tilt)
    ada.post(f"{tilt}/call", {"winner": 1})

    duel = recorder.newest_in("spring", "jousts_duel")
    ada.post(f"duels/{duel}", {"outcome": "called", "renown": 1})
    target = {
        "region": recorder.id("region", "Highmoor"),
        "house": recorder.id("house", "Ashgrove"),
    }
    ada.post("battles", target | {"players": [agnes], "banners": [recorder.banner("Millford")]})
    ada.post(f"battles/{recorder.newest('campaign_battle')}/close", {"victor": 0, "holder": agnes})
    ada.post("desk/advance", {"leaving": recorder.newest_in("spring", "campaign_phase")})
    advance(ada)
