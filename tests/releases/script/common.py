"""What several parts of the script use."""

PASSWORD = "a throw-away password"
SHEET = {
    "fighting": 5,
    "spears": 2,
    "animal_handling": 3,
    "ride": 1,
    "endurance": 4,
    "strength": 2,
    "armour": 9,
    "fighting_mod": 1,
    "passive_mod": -1,
    "seat_mod": 2,
    "damage_mod": -2,
    "health_mod": 3,
}
PLAYERS = ("Maud", "Jérôme", "Agnes", "Søren", "Yelena", "Piers", "Odo", "Wren")


def players(recorder):
    """Their ids, in the order of PLAYERS."""
    return [recorder.id("player", name) for name in PLAYERS]


def advance(control, phases=1):
    for _ in range(phases):
        control.post("desk/advance", {"leaving": "{phase}", "confirmed": "on"})


def read_json(recorder, campaign="spring"):
    for name in ("standings", "bouts", "jousts", "battles", "regions"):
        recorder.visitor("a stranger").get(f"/api/v1/campaigns/{campaign}/{name}")


def challenge(recorder, challenger, challenged, **form):
    """Returns the bout's address."""
    form = {"challenger": challenger, "challenged": challenged, "renown": 1} | form
    bout = f"bouts/{(recorder.newest('jousts_bout') or 0) + 1}"
    recorder.visitor("Ada").post("bouts/challenge", form, goes_to=f"/c/spring/{bout}")
    return bout


def ride_a_pass(control, bout):
    """Both riders strike for little, and keep their seats."""
    for roll in ("=15", "=15", "=12", "=12"):
        control.post(f"{bout}/roll", {"roll": roll})
