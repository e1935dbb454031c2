"""The first round's banners and battles."""

from tests.releases.script.common import players


def entrust_banners(recorder, ada):
    maud, jerome, agnes, *_, odo, _ = players(recorder)
    millford, fenwick = recorder.banner("Millford"), recorder.banner("Fenwick")
    ada.post(f"players/{odo}/grant", {"name": "Free Company"})
    ada.post("banners/withdraw", {"banner": recorder.newest("campaign_banner")})
    for is_down in ("yes", "no"):
        ada.post("banners/stand-down", {"banner": fenwick, "is_down": is_down})

    minding = {"banners": [fenwick], "carrier": odo, "custody": "minded"}
    ada.post(f"players/{jerome}/banners", minding)
    ada.post(f"players/{jerome}/banners", {"banner": fenwick})
    loan = {"banners": [millford], "carrier": agnes, "custody": "lent"}
    recorder.visitor("Maud").post("ledger/banners", loan)
    recorder.visitor("Maud").post("ledger/banners", {"banner": millford})
    ada.post(f"players/{maud}/banners", loan)


def give_orders(recorder, ada):
    _, _, agnes, *_, odo, _ = players(recorder)
    target = {
        "region": recorder.id("region", "Saltmarsh"),
        "house": recorder.id("house", "Corvane"),
    }
    ada.post("battles", target | {"players": [odo]})
    ada.post("battles/1/withdraw")
    banners = [recorder.banner("Millford"), recorder.banner("Crow's Rest")]
    ada.post("battles", target | {"players": [agnes], "banners": banners, "table": "North"})
    amended = {
        "region": recorder.id("region", "Eel Weir"),
        "house": recorder.id("house", "Ashgrove"),
    }
    ada.post("battles/2/amend", amended | {"table": "South"})


def fight(recorder, ada):
    _, _, agnes, _, yelena, piers, odo, _ = players(recorder)
    highmoor = recorder.banner("Highmoor")
    ada.post("battles/2/join", {"army": 0, "players": [odo], "banners": [highmoor]})
    ada.post("battles/2/take-out", {"banner": highmoor})
    ada.post("battles/2/take-off", {"player": odo})
    ada.post("battles/2/join", {"army": 1, "banners": [recorder.banner("Eel Weir")]})
    ada.post("battles/2/summon", {"player": piers})
    for lord in (agnes, yelena):
        ada.post("battles/2/present", {"player": lord, "in_person": "yes"}, by_htmx=True)
    ada.post("battles/2/allow-bonus", {"player": yelena, f"waive:B8/player:{yelena}": "She ran"})
    ada.post("battles/2/initiative", {"army": 0})
    ada.post("battles/2/points", {"army": 0, "points": 2, "reason": "High ground"})
    renown = {f"renown_{agnes}": 3, f"renown_{yelena}": 1, f"renown_{piers}": 2}
    ada.post("battles/2/close", {"victor": 0, "holder": agnes} | renown)
