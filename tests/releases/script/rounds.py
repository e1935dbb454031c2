"""Two rounds played out, and a third left at High Noon with much still open."""

from tests.releases.script import battles, bouts
from tests.releases.script.common import advance, challenge, players, read_json


def play(recorder):
    ada = recorder.visitor("Ada")
    for play_round in (round_of_cups, round_of_tilts, round_left_open):
        play_round(recorder, ada)
        read_json(recorder)


def round_of_cups(recorder, ada):
    maud, jerome, agnes, _, yelena, *_ = players(recorder)
    ada.post("desk/advance", {"leaving": ""})
    ada.post("clock/pause", by_htmx=True)
    ada.post("clock/extend", {"minutes": 5})
    ada.post("clock/start")

    terms = {
        "venue": recorder.id("region", "Millford"),
        "hosts": [maud, jerome],
        "houses": [recorder.id("house", "Corvane")],
        "alliances": [recorder.id("alliance", "River Pact")],
        "players": [agnes],
        "format": "cups",
        "table": "By the stage",
        "words": "Come one, come all",
    }
    host = f"houses/{recorder.id('house', 'Ashgrove')}/host"
    ada.post(host, terms | {"deed": "draft"})
    ada.post("jousts/1/edit", terms | {"deed": "announce"})
    ada.post("jousts/1/edit", terms | {"deed": "amend", "everyone": "on", "table": "By the door"})
    ada.post(host, terms | {"deed": "draft", "everyone": "on"})
    ada.post("jousts/2/cancel")
    recorder.visitor("Søren").post("ledger/jousts/1/reply", {"attending": "yes"})
    ada.post("jousts/1/replies", {"attending": "yes", "players": [yelena]})
    ada.post("jousts/1/replies", {"attending": "no", "players": [agnes]})

    advance(ada)
    battles.entrust_banners(recorder, ada)
    battles.give_orders(recorder, ada)
    read_json(recorder)
    advance(ada)
    battles.fight(recorder, ada)
    bouts.ride_with_cups(recorder, ada)
    bouts.ride_for_land(recorder, ada)
    bouts.enter_from_paper(recorder, ada)
    advance(ada)


def round_of_tilts(recorder, ada):
    _, _, _, soren, yelena, piers, *_ = players(recorder)
    advance(ada)
    announce(recorder, ada, "Brackwater", "Saltmarsh", "tilt", [soren, yelena, piers])
    advance(ada, 2)
    duel = {"outcome": "caller", "renown": 2, "infamy": 1, "loser_pays": "on"}
    ada.post("duels/1", duel)
    for outcome in ("called", "refused", "dropped"):
        ada.post("history/{action}/undo")
        ada.post("duels/1", duel | {"outcome": outcome})
    bouts.demur_and_call_a_duel(recorder, ada, soren, piers)
    bouts.ride_a_tilt(recorder, ada)
    bouts.let_the_server_roll(recorder, ada)
    advance(ada)


def round_left_open(recorder, ada):
    """It leaves a duel due, a loan, and a cup bout and a tilt that each have one seal in."""
    maud, jerome, agnes, soren, yelena, *_ = players(recorder)
    advance(ada)
    announce(recorder, ada, "Ashgrove", "Millford", "cups", [maud, jerome])
    announce(recorder, ada, "Brackwater", "Saltmarsh", "tilt", [soren, yelena])
    loan = {"banners": [recorder.banner("Millford")], "carrier": agnes, "custody": "lent"}
    recorder.visitor("Maud").post("ledger/banners", loan)
    advance(ada, 2)

    cups = challenge(recorder, maud, jerome)
    ada.post(f"{cups}/answer", {"renown": 1})
    recorder.visitor("Maud").post(f"ledger/{cups}/seal", {"number": 1, "count": 1, "face": 6})
    tilt = challenge(recorder, soren, yelena, renown=2)
    ada.post(f"{tilt}/answer", {"renown": 2})
    seal = {"number": 1, "manoeuvre": "aggressive"}
    recorder.visitor("Søren").post(f"ledger/{tilt}/manoeuvre", seal)


def announce(recorder, ada, house, venue, kind, hosts):
    terms = {"venue": recorder.id("region", venue), "hosts": hosts, "format": kind}
    ada.post(
        f"houses/{recorder.id('house', house)}/host", terms | {"everyone": "on", "deed": "announce"}
    )
