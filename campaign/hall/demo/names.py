"""Invented names, enough for any size of hall."""

from itertools import product

HOUSES = [
    *("Ashgrove", "Brackwater", "Corvane", "Dunmarrow"),
    *("Elderholt", "Fallowmere", "Greyhithe", "Harrowgale"),
]
ALLIANCES = ["Northern League", "River Pact"]
STRANGER = "The Knight of the Reeds"
GIVEN = [
    *("Maud", "Jérôme", "Piers", "Isolde", "Søren", "Yelena", "Osric", "Brynja"),
    *("Cassian", "Éloïse", "Tancred", "Wren", "Anselm", "Dagny", "Ferran", "Linnet"),
    *("Hamon", "Oriel", "Radomir", "Sunniva", "Aldous", "Zofia", "Emeric", "Thyra"),
    *("Godric", "Marisol", "Niall", "Petra", "Ulric", "Verity", "Łukasz", "Inès"),
]
_STEMS = [
    *("Mill", "Salt", "Thorn", "Eel", "Crow", "Fen", "Oak", "Stone", "Wolf", "Reed", "Hart"),
    *("Mist", "Barrow", "Ember", "Frost", "Heron", "Lark", "Marl", "Nettle", "Otter", "Quarry"),
    *("Rook", "Sedge", "Tarn", "Wether", "Yew", "Amber", "Briar", "Chalk", "Dove", "Elm"),
]
_PLACES = ["ford", "marsh", "wick", "weir", "hollow", "moor", "bridge", "field"]
_SEATS = ["court", "hall", "helm", "mark", "ward", "crest", "fell", "mont", "stead"]


def house(n: int) -> str:
    return _nth([*HOUSES, *(stem + seat for seat, stem in product(_SEATS, _STEMS))], n)


def character(n: int) -> str:
    given = GIVEN[n % len(GIVEN)]
    return given if n < len(GIVEN) else f"{given} {_nth(_STEMS, n // len(GIVEN) - 1)}"


def region(n: int) -> str:
    # The two lists' lengths share no factor, so stepping both gives every pairing in turn.
    pairings = range(len(_STEMS) * len(_PLACES))
    return _nth([_STEMS[i % len(_STEMS)] + _PLACES[i % len(_PLACES)] for i in pairings], n)


def _nth(names: list[str], n: int) -> str:
    lap, place = divmod(n, len(names))
    return f"{names[place]} {lap + 1}" if lap else names[place]


GAMBIT = "A Gambit: I bribe the gatekeeper, to learn who rides out at the next Dawn."
