import secrets
from datetime import timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaign.models.fields import NAME_LENGTH
from campaign.models.prepared import Prepared
from campaign.rules.battles import LordBonus
from campaign.rules.phases import TimeOfDay

# The most that Wi-Fi itself allows.
WIFI_NAME_BYTES = 32
WIFI_PASSWORD_LENGTH = 63


def _setting(
    label: str, default: int, least: int, most: int
) -> "models.PositiveSmallIntegerField[int, int]":
    limits = [MinValueValidator(least), MaxValueValidator(most)]
    return models.PositiveSmallIntegerField(label, default=default, validators=limits)


def new_era() -> str:
    return secrets.token_hex(8)


class Campaign(models.Model):
    name = models.CharField(max_length=NAME_LENGTH)
    slug = models.SlugField(max_length=NAME_LENGTH, unique=True)
    revision = models.PositiveIntegerField(default=0, editable=False)
    # It changes whenever play is taken back wholesale: by Start again, or by a restore.
    era = models.CharField(max_length=16, default=new_era, editable=False)
    # It is left out of the lists, and opens as ever.
    archived = models.BooleanField(default=False, editable=False)
    # One knock-out and nothing else: its Houses, venue and phase are there, and never shown.
    is_tourney = models.BooleanField(default=False, editable=False)
    # Only `serve --demo` sets it. It names an era, so that Start again and a restore end the
    # practice by themselves: either may be how a real game is about to begin.
    practice_era = models.CharField(max_length=16, blank=True, default="", editable=False)

    planned_rounds = _setting("rounds", 8, 1, 100)
    dawn_minutes = _setting("Dawn, in minutes", 10, 1, 600)
    day_break_minutes = _setting("Day Break, in minutes", 20, 1, 600)
    high_noon_minutes = _setting("High Noon, in minutes", 15, 1, 600)
    gloaming_minutes = _setting("Gloaming, in minutes", 15, 1, 600)
    opening_renown = _setting("a new player's renown", 3, 0, 1000)
    opening_infamy = _setting("a new player's infamy", 3, 0, 1000)
    seconds_per_pass = _setting("seconds a pass, for the forecast", 25, 1, 600)
    gifts_by_phone = models.BooleanField("players can make gifts by phone", default=True)
    standings_hidden = models.BooleanField("hide the table of standings", default=False)
    lord_bonus = models.CharField(
        "the Banner Lord bonus is",
        max_length=20,
        choices={
            LordBonus.PER_LORD.value: "+1 for each lord there in person",
            LordBonus.PER_BANNER.value: "+1 for each of that lord's own banners",
        },
        default=LordBonus.PER_LORD.value,
    )

    # Where phones are sent, if Control has picked among several, and what the last cards said.
    hall_address = models.CharField(max_length=200, blank=True)
    printed_address = models.CharField(max_length=200, blank=True)
    # Cards with codes alone have no address to show for it.
    has_printed_cards = models.BooleanField(default=False)
    # The hall's Wi-Fi, for the cards. Only Control is shown the password.
    wifi_name = models.CharField(max_length=WIFI_NAME_BYTES, blank=True)
    wifi_password = models.CharField(max_length=WIFI_PASSWORD_LENGTH, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def plays_itself(self) -> bool:
        """Whether its players are invented, and act by themselves."""
        return self.practice_era == self.era

    def length_of(self, time_of_day: TimeOfDay) -> timedelta:
        return timedelta(minutes=getattr(self, f"{time_of_day}_minutes"))


@Prepared
def campaign_by_id(pk: int) -> models.QuerySet[Campaign]:
    return Campaign.objects.filter(pk=pk)


@Prepared
def campaign_by_slug(slug: str) -> models.QuerySet[Campaign]:
    return Campaign.objects.filter(slug=slug)
