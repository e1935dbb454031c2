from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple


class Tincture(StrEnum):
    """In the order that Houses are given them, the easiest to tell apart first."""

    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    BLACK = "black"
    PURPLE = "purple"
    ORANGE = "orange"
    GOLD = "gold"
    TEAL = "teal"
    ROSE = "rose"
    SKY = "sky"
    LIME = "lime"
    BROWN = "brown"
    SILVER = "silver"
    MAGENTA = "magenta"
    MINT = "mint"
    WINE = "wine"
    LILAC = "lilac"
    OLIVE = "olive"
    GREY = "grey"
    BUFF = "buff"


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


class Colours(NamedTuple):
    """All of a House's arms that a banner shows."""

    field: str
    charge: str


METALS = (Tincture.GOLD, Tincture.SILVER)
# A metal would not show on these.
PALE = {
    *METALS,
    *(Tincture.ROSE, Tincture.SKY, Tincture.LIME, Tincture.MINT, Tincture.LILAC, Tincture.BUFF),
}
ON_PALE = (Tincture.BLACK, Tincture.RED, Tincture.BLUE)


def new_arms(fields_borne: Iterable[str]) -> Iterator[dict[str, str]]:
    """Arms for one new House after another, given the shield colours of those that there are.

    No colour comes round again until all twenty are taken.
    """
    borne = Counter(fields_borne)
    while True:
        nth, field = borne.total(), min(Tincture, key=lambda tincture: borne[tincture])
        # Banners show no shape, so a colour that comes round again takes another second colour.
        seconds = ON_PALE if field in PALE else METALS
        charge = seconds[(list(Tincture).index(field) + borne[field]) % len(seconds)]
        yield {"field": field, "charge": charge, "ordinary": list(Ordinary)[nth % len(Ordinary)]}
        borne[field] += 1
