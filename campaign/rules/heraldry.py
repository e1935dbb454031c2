from enum import StrEnum


class Tincture(StrEnum):
    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    BLACK = "black"
    PURPLE = "purple"
    ORANGE = "orange"
    GOLD = "gold"
    SILVER = "silver"


class Ordinary(StrEnum):
    """The shape on a shield, which tells Houses apart where colour cannot."""

    CHEVRON = "chevron"
    FESS = "fess"
    CROSS = "cross"
    BEND = "bend"
    SALTIRE = "saltire"
    PALE = "pale"
    CHIEF = "chief"
    QUARTERS = "quarters"
    ROUNDEL = "roundel"
    LOZENGE = "lozenge"
    PILE = "pile"


METALS = (Tincture.GOLD, Tincture.SILVER)
COLOURS = tuple(tincture for tincture in Tincture if tincture not in METALS)


def arms(nth: int) -> dict[str, str]:
    """Arms for a campaign's nth House. Six colours and eleven shapes give 66 before a repeat."""
    lap, colour = divmod(nth, len(COLOURS))
    # Banners and tiles show no shape, so a colour that comes round again takes the other metal.
    metal = METALS[(colour + lap) % len(METALS)]
    ordinary = list(Ordinary)[nth % len(Ordinary)]
    return {"field": COLOURS[colour], "charge": metal, "ordinary": ordinary}
