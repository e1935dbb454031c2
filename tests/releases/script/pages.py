"""Every page and download, and what stands apart from a campaign."""

from tests.releases.script.common import SHEET

FOR_ANYONE = "/ /join /ping /rules /tilt herald herald/way-in rules /c/spring/"
FOR_CONTROL = """
    / /control /backups /backups/download desk desk/high-noon table standings purses muster
    settings rulings cast import doors slips balances start-again history/honours
    alliances/new alliances/1 houses/new houses/1 houses/1/host regions/new regions/1
    players/new players/1 players/1/banners players/1/sheet sheets npcs/new npcs/1
    jousts jousts/1 jousts/1/edit battles battles/2 bouts/1 bouts/1/correct bouts/terms bouts/late
"""
FOR_A_PLAYER = "ledger ledger/give ledger/banners ledger/standings ledger/history/honours"

RIDERS = (
    {f"a-{name}": value for name, value in ({"name": "Maud"} | SHEET).items()}
    | {f"b-{name}": value for name, value in ({"name": "Søren"} | SHEET).items()}
    | {"passes": 2, "damage_rank": "animal_handling", "first": 1}
)


def play(recorder):
    stranger, ada, maud = map(recorder.visitor, ("a stranger", "Ada", "Maud"))
    for visitor, paths in ((stranger, FOR_ANYONE), (ada, FOR_CONTROL), (maud, FOR_A_PLAYER)):
        for path in paths.split():
            visitor.get(path)
    ada.get("cards", {"house": 1, "player": 1, "code_only": "on"}, shows=["Maud"])
    ada.get("battles/troops", {"house": 1}, shows=["Agnes"])
    ada.get("sheets/figures", SHEET)
    maud.get("ledger/lines", {"page": 1})
    read_the_chronicle(ada, "history")
    read_the_chronicle(maud, "ledger/history")
    ada.get("history/campaign.xlsx", varies=True)
    ada.get("history/ledger.csv", varies=True)
    stranger.get("/api/v1/campaigns/spring/bouts", {"round": "first"}, status=400)

    stranger.watch()
    back_up(ada)
    ride_a_quick_tilt(stranger)


def read_the_chronicle(reader, path):
    query = {"round": 1, "house": 1, "player": 1, "kind": "bouts", "q": "Søren"}
    reader.get(path, query | {"page": 1}, shows=["Søren"])
    reader.get(f"{path}/print", query | {"brief": 1}, shows=["Søren"])
    reader.get(f"{path}/standings", {"round": 1})
    reader.get(f"{path}/charts", {"houses": [1], "player": 1})


def back_up(ada):
    ada.post("/backups/second-folder", {"folder": "{folder}"})
    ada.post("/backups/now")
    ada.post("/backups/second-folder/forget")
    ada.get("/backups/status", {"shown": "nothing yet"})
    ada.get("/backups/download/{backup}")


def ride_a_quick_tilt(rider):
    rider.get("/tilt", RIDERS)
    rider.get("/tilt/odds", RIDERS)
    for side in (0, 1):
        rider.get(f"/tilt/figures/{side}", RIDERS)
    address = rider.post("/tilt", RIDERS)["goes_to"]
    manoeuvres = {"manoeuvre_0": "aggressive", "manoeuvre_1": "braced"}
    for form in (manoeuvres, {"roll": "6 5 4 3 2 1"}, {"roll": "=15"}):
        address = rider.post(address, form)["goes_to"]
    rider.get(address, shows=["Maud", "Søren"])
    for by in ("server", "rolling_out"):
        rider.post(address, {"by": by})
