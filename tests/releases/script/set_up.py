"""Before play: the campaign, its cast, their cards and sheets, and their purses."""

from tests.releases.script.common import SHEET, advance, players, read_json

SETTINGS = {
    "name": "The Spring Tourney",
    "planned_rounds": 4,
    "dawn_minutes": 11,
    "day_break_minutes": 21,
    "high_noon_minutes": 16,
    "gloaming_minutes": 17,
    "opening_renown": 20,
    "opening_infamy": 5,
    "seconds_per_pass": 30,
    "gifts_by_phone": "on",
}
RULINGS = {
    "staked_infamy": "victor",
    "cup_dice": "challenge",
    "scoring": "all_or_nothing",
    "passes": 2,
    "damage_rank": "fighting",
}
ROSTER = """\
house,player,character,region,alliance,renown,infamy
Ashgrove,Player Two,Jérôme,Fenwick,The North,18,4
Ashgrove,Player Three,Agnes,Crow's Rest,The North,20,5
Brackwater,Player Four,Søren,Saltmarsh,River Pact,20,5
Brackwater,Player Five,Yelena,Eel Weir,River Pact,20,5
Brackwater,Player Six,Piers,Lantern Point,River Pact,20,5
Corvane,Player Seven,Odo,Highmoor,The North,20,5
Corvane,,Wren,Stonecross,,20,5
"""


def play(recorder):
    ada = recorder.visitor("Ada")
    ada.post("/campaigns/new", {"name": "Spring"}, goes_to="/c/spring/cast")
    ada.post("settings", SETTINGS | {"standings_hidden": "on"})
    ada.get("/api/v1/campaigns/spring/standings", status=403)
    ada.post("settings", SETTINGS)
    ada.post("rulings", RULINGS)
    ada.post("rulings/battles", {"lord_bonus": "per_banner"})
    for part in (gather_the_cast, change_the_cast, hand_out_cards, write_sheets, fill_purses):
        part(recorder, ada)
    read_json(recorder)
    rehearse(recorder)


def gather_the_cast(recorder, ada):
    def add(kind, form):
        ada.post(f"{kind}s/new", form | {"another": "1"}, goes_to=f"/c/spring/{kind}s/new")
        return recorder.id(kind, form["name"])

    arms = {"field": "green", "charge": "gold", "ordinary": "bend"}
    north = add("alliance", {"name": "North"})
    house = add("house", {"name": "Ash"} | arms)
    maud = add("player", {"name": "Mod", "person": "One", "house": house, "alliance": north})
    region = add("region", {"name": "Mill", "home": house, "holder": maud})
    ada.post(f"alliances/{north}", {"name": "The North"})
    ada.post(f"houses/{house}", arms | {"name": "Ashgrove", "ordinary": "cross"})
    ada.post(f"players/{maud}", {"name": "Maud", "person": "Player One"})
    ada.post(f"regions/{region}", {"name": "Millford"})

    spares = {
        "alliance": add("alliance", {"name": "Spare Pact"}),
        "house": add("house", {"name": "Spare House"} | arms),
        "player": add("player", {"name": "Spare Heir", "house": house}),
        "region": add("region", {"name": "Spare Moor", "home": house}),
    }
    for kind, spare in spares.items():
        for form in ({}, {"restore": "1"}, {}):
            ada.post(f"{kind}s/{spare}/retire", form)

    ada.post("import", files={"file": ROSTER}, shows=["Stonecross"])
    ada.post("import", {"pasted": ROSTER}, shows=["Stonecross"])
    ada.post("import/confirm", {"roster": "{input:roster}", "digest": "{input:digest}"})


def change_the_cast(recorder, ada):
    wren = recorder.id("player", "Wren")
    ada.post(f"players/{wren}/move", {"house": recorder.id("house", "Ashgrove")})
    ada.post("history/{action}/undo")
    ada.post(f"players/{wren}/ally", {"alliance": recorder.id("alliance", "The North")})
    ada.post(f"players/{wren}/hold", {"reason": "Captive"})
    ada.post(f"players/{wren}/release")
    ada.post(f"players/{wren}/recast", {"person": "Player Eight"})
    ada.post(f"players/{wren}/reissue")
    ada.post(f"regions/{recorder.id('region', 'Spare Moor')}/retire", {"restore": "1"})
    ada.post(f"regions/{recorder.id('region', 'Spare Moor')}/hand-over", {"holder": wren})


def hand_out_cards(recorder, ada):
    ada.post("cards/printed", {"address": "http://joust.test", "everyone": "on"})
    ada.post("cards/address", {"address": "127.0.0.1"}, status=422)
    recorder.visitor("Maud").get("/p/{link:Maud}", goes_to="/c/spring/ledger")
    recorder.visitor("Søren").post("/join", {"code": "{code:Søren}"}, goes_to="/c/spring/ledger")


def write_sheets(recorder, ada):
    for name in ("Søren", "Yelena", "Piers"):
        ada.post(f"players/{recorder.id('player', name)}/sheet", SHEET)
    ada.post("npcs/new", SHEET | {"name": "A Knight"})
    ada.post("npcs/1", SHEET | {"name": "The Black Knight", "armour": 8})
    ada.post("npcs/1/retire")
    ada.post("npcs/1/retire", {"restore": "1"})


def fill_purses(recorder, ada):
    maud, jerome, agnes, *_ = players(recorder)
    award = {
        "key": "sent twice",
        "deed": "award",
        "players": [maud, jerome],
        "houses": [recorder.id("house", "Ashgrove")],
        "alliances": [recorder.id("alliance", "The North")],
        "renown": 6,
        "infamy": 1,
        "reason": "A fine entrance",
    }
    ada.post("purses/award", award)
    ada.post("purses/award", award)
    ada.post("purses/award", {"deed": "remove", "players": maud, "renown": 1, "reason": "Late"})
    count = {"deed": "count", "players": agnes, "renown": 19, "infamy": 6, "reason": "Counted"}
    ada.post("purses/award", count)

    gift = {"giver": agnes, "receiver": maud, "renown": 1, "infamy": 2}
    ada.post("purses/gift", gift, status=422)
    ada.post("purses/gift", gift | {"waive:L4/one": "Agreed at the table"})
    recorder.visitor("Maud").post("ledger/give", {"receiver": jerome, "renown": 2, "infamy": 1})


def rehearse(recorder):
    ada = recorder.visitor("Ada", "rehearsal")
    ada.post("/campaigns/new", {"name": "Rehearsal"})
    ada.post("desk/advance", {"leaving": ""})
    ada.post("start-again", {"confirmed": "on"}, varies=True)
    read_json(recorder, "rehearsal")
    ada.post("desk/advance", {"leaving": ""})
    advance(ada)
    ada.post("desk/end")
    read_json(recorder, "rehearsal")
