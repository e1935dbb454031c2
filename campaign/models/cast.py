import secrets

from django.db import models

from campaign.models.campaign import Campaign
from campaign.models.fields import NAME_LENGTH, Topic, choices
from campaign.models.history import Fact
from campaign.models.ledger import Purse
from campaign.models.settlements import Settlement
from campaign.rules.heraldry import Ordinary, Tincture

# Nothing that reads as something else on a printed card: no 0, O, 1, I or L.
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def new_link() -> str:
    return secrets.token_urlsafe(16)


class Named(Topic):
    """Part of the set-up: edited in place. Once play has touched it, it can only be retired."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss")
    name = models.CharField(max_length=NAME_LENGTH)
    retired = models.BooleanField(default=False)

    class Meta:
        abstract = True
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name


class House(Named):
    purse = models.OneToOneField(Purse, models.CASCADE)
    field = models.CharField("shield colour", max_length=10, choices=choices(Tincture))
    charge = models.CharField("second colour", max_length=10, choices=choices(Tincture))
    ordinary = models.CharField("shape", max_length=10, choices=choices(Ordinary))


class Alliance(Named):
    purse = models.OneToOneField(Purse, models.CASCADE)


class Player(Named):
    """A character's seat, which keeps its ledger whoever sits in it."""

    purse = models.OneToOneField(Purse, models.CASCADE)
    person = models.CharField("played by", max_length=NAME_LENGTH, blank=True)
    # What the character is to their House, such as Spymaster. No rule depends on it.
    role = models.CharField(max_length=NAME_LENGTH, blank=True)
    link = models.CharField(max_length=32, unique=True, default=new_link)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    # Rises with each new link and code. A restore keeps the higher.
    card_edition = models.PositiveBigIntegerField(default=0)
    # When this link or code was last used. Reissuing them clears it.
    signed_in = models.DateTimeField(null=True)

    class Meta(Named.Meta):
        indexes = [models.Index(fields=["campaign", "name"], name="players_by_name")]


class Region(Named):
    # Neutral land has none (C2).
    home = models.ForeignKey(House, models.PROTECT, verbose_name="home House", null=True)
    # From the map's top left corner, from 0 to 1. Until it is placed, the map finds it a spot.
    across = models.FloatField(null=True)
    down = models.FloatField(null=True)


class Membership(Fact):
    player = models.ForeignKey(Player, models.CASCADE)
    house = models.ForeignKey(House, models.PROTECT)


class Allegiance(Fact):
    player = models.ForeignKey(Player, models.CASCADE)
    alliance = models.ForeignKey(Alliance, models.PROTECT, null=True)


class Title(Fact):
    """Who holds a region from one result on. The last that stands, in the order of play, wins."""

    settlement = models.ForeignKey(Settlement, models.PROTECT, related_name="titles")
    region = models.ForeignKey(Region, models.CASCADE)
    holder = models.ForeignKey(Player, models.PROTECT, null=True)
    # Otherwise the banner follows when the round ends (B10).
    moves_banner = models.BooleanField(default=False)


class Hold(Fact):
    """Why a player is held. With no reason, their release."""

    player = models.ForeignKey(Player, models.CASCADE)
    reason = models.TextField(blank=True)
    ends_with_round = models.BooleanField(default=False)


class Retirement(Fact):
    """When a member of the cast was retired or restored, so that past standings can count them."""

    # As a subject, such as "player:5".
    member = models.CharField(max_length=30)
    is_retired = models.BooleanField()


class Renaming(Fact):
    """Lines of history keep the names of their time. These let today's names find them."""

    old = models.CharField(max_length=NAME_LENGTH)
    new = models.CharField(max_length=NAME_LENGTH)
