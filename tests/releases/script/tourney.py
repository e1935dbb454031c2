"""A tourney of four: a walkover, a tilt whose victor is corrected, and the final still to ride."""

RIDERS = """\
Name, Fighting, Animal Handling, Endurance, NPC
Ser Aldous, 5, 3, 4
Dame Brida, 4, 4, 3
Ser Colm, 3, 3, 3
The Grey Knight, 4, 4, 3, yes
"""


def play(recorder):
    ada = recorder.visitor("Ada", "winter")
    ada.post("/tourneys/new", {"name": "Winter", "pasted": RIDERS})
    field = [f"player:{recorder.id('player', n)}" for n in ("Ser Aldous", "Dame Brida", "Ser Colm")]
    field.append(f"npc:{recorder.newest('jousts_npc')}")
    draw = {"riders": field, "seeding": "hand"}
    ada.post(f"jousts/{recorder.newest('jousts_joust')}/knockout", draw)
    second = recorder.newest("jousts_challenge")
    ada.post(f"challenges/{second - 1}/walkover", {"victor": 0})
    ada.post(f"challenges/{second}/open", {"scorer": "control"})
    bout = f"bouts/{recorder.newest('jousts_bout')}"
    ada.post(f"{bout}/call", {"winner": 0})
    ada.post(f"{bout}/victor", {"victor": 1, "reason": "Misread"})
