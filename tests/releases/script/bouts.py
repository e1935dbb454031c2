"""Wagers, cup bouts and tilts, and putting them right."""

from tests.releases.script.common import challenge, players, ride_a_pass


def ride_with_cups(recorder, ada):
    maud, jerome, _, soren, *_ = players(recorder)
    bout = challenge(recorder, maud, soren, renown=2, backing="house_purse")
    ada.post(f"{bout}/backing", {"side": 1, "backing": "alliance"})
    ada.get(f"{bout}/preview", {"renown": 1, "infamy": 1})
    ada.post(f"{bout}/answer", {"renown": 1, "infamy": 1, "seen": 1}, status=422)
    ada.post(f"{bout}/answer", {"renown": 1, "infamy": 1, "seen": "{action}"})
    ada.post(f"{bout}/raise", {"renown": 3, "infamy": 0})
    ada.post(f"{bout}/answer", {"renown": 1, "infamy": 2})
    ada.post(f"{bout}/ride", by_htmx=True)
    ada.post(f"{bout}/seal", {"side": 1, "number": 1, "count": 2, "face": 2})
    recorder.visitor("Maud").post(f"ledger/{bout}/seal", {"number": 1, "count": 3, "face": 4})
    ada.post(f"{bout}/lift", {"showing_0": 3, "showing_1": 1})
    ada.post(f"{bout}/pass", {"winner": "neither"})
    ada.post(f"{bout}/dice", {"dice_0": 1, "dice_1": 2})
    ada.post(f"{bout}/pass", {"winner": 0})

    ada.post(f"{challenge(recorder, maud, jerome)}/abandon")
    demur_and_call_a_duel(recorder, ada, maud, jerome)


def demur_and_call_a_duel(recorder, ada, challenger, challenged):
    bout = challenge(recorder, challenger, challenged)
    ada.post(f"{bout}/demur", {"side": 1, "infamy": 1})
    ada.post(f"{bout}/duel")


def pledges(recorder, first, second):
    return {
        "renown_0": 2,
        "infamy_0": 1,
        "region_0": recorder.id("region", first) if first else "",
        "backing_0": "house",
        "renown_1": 3,
        "infamy_1": 2,
        "region_1": recorder.id("region", second) if second else "",
        "backing_1": "alliance",
        "words": "The loser buys the ale",
    }


def ride_for_land(recorder, ada):
    maud, jerome, *_ = players(recorder)
    riders = {"challenger": jerome, "challenged": maud}
    ada.post("bouts/terms", riders | pledges(recorder, "Fenwick", "Millford") | {"dice": 3})
    ada.post(f"bouts/{recorder.newest('jousts_bout')}/call", {"winner": 1})


def enter_from_paper(recorder, ada):
    *_, odo, wren = players(recorder)
    slip = pledges(recorder, "Highmoor", "Stonecross")
    ada.post("bouts/late", slip | {"challenger": odo, "challenged": wren, "round": 1, "ending": 0})
    bout = f"bouts/{recorder.newest('jousts_bout')}"
    ada.post(f"{bout}/correct", slip | {"ending": 1, "renown_0": 4, "reason": "Misread"})
    ada.get("/api/v1/campaigns/spring/bouts", {"round": 1})
    ada.post(f"{bout}/void", {"reason": "Never ridden"})


def ride_a_tilt(recorder, ada):
    _, _, _, soren, yelena, *_ = players(recorder)
    bout = challenge(recorder, soren, yelena)
    ada.post(f"{bout}/answer", {"renown": 1})
    ada.get(f"{bout}/odds")
    ada.post(f"{bout}/first", {"side": 1})
    seal = {"number": 1, "manoeuvre": "braced"}
    recorder.visitor("Søren").post(f"ledger/{bout}/manoeuvre", seal)
    ada.post(f"{bout}/manoeuvre", {"side": 1, "number": 1, "manoeuvre": "high_in_the_saddle"})
    ride_a_pass(ada, bout)
    ada.post(f"{bout}/roll", {"by": "declining"})
    ada.post(f"{bout}/call", {"winner": 0})


def let_the_server_roll(recorder, ada):
    """Each roll is undone at once, so that nothing later depends on it."""
    soren = recorder.id("player", "Søren")
    bout = challenge(recorder, "npc:1", soren)
    ada.post(f"{bout}/answer", {"renown": 1})
    for side in (0, 1):
        ada.post(f"{bout}/manoeuvre", {"side": side, "number": 1, "manoeuvre": "defensive"})
    for by in ("server", "rolling_out"):
        ada.post(f"{bout}/roll", {"by": by}, varies=True)
        ada.post("history/{action}/undo", varies=True)
    ada.post(f"{bout}/call", {"winner": "neither"})
