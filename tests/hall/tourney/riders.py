import re

from tests.pages import post, text

HEADINGS = "Name,Fighting,Spears,Animal Handling,Ride,Endurance,Strength,Armour,NPC"
NAMES = [
    *("Ser Aldous", "Brienne of the Marsh", "Cedric", "Dame Éloïse", "Edmund Rook", "Fulk"),
    *("Gisela", "Hugh the Tall", "Isolde", "Jocelyn", "The Grey Knight", "Łukasz", "Mordaunt"),
]


def pasted(riders=13, npcs=range(2, 13)):
    """All but the first two are NPCs."""
    rows = [
        f"{name},{3 + n % 3},{n % 2},{3 + n % 2},1,{3 + n // 7},1,{5 + n % 4},{'yes' * (n in npcs)}"
        for n, name in enumerate(NAMES[:riders])
    ]
    return "\n".join([HEADINGS, *rows])


def carried(preview):
    """What the preview's button would post."""
    form = re.search(r'(?s)<form[^>]*id="confirm".*?</form>', text(preview))[0]
    return dict(re.findall(r'name="(name|roster|digest)" value="([^"]*)"', form))


def found_with(laptop, **fields):
    preview = laptop.post("/tourneys/new", {"name": "Midsummer", **fields})
    return post(laptop, "/tourneys/confirm", **carried(preview))
