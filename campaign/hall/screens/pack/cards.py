"""Players' cards, laid out on sheets."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from django.urls import reverse
from segno.helpers import make_wifi_data

from campaign.models import Campaign, Player
from campaign.rules.wording import listed
from campaign.services.cast import Cast, Seat
from campaign.templatetags import marks

CARDS_A_SHEET = 8
# The Wi-Fi makes a card taller.
CARDS_A_SHEET_WITH_WIFI = 6
# In letters. A card with more is set in smaller type, so that its sheet still fits the paper.
ROOM_IN_LARGE_TYPE = 70
ROOM_IN_SMALL_TYPE = 150
ROOM_FOR_A_LARGE_NAME = 22
MAX_HOMES_NAMED = 2

# A thousand QR codes take seconds to draw, and the page is fetched again at every action.
_qr = lru_cache(maxsize=5000)(marks.qr)


@dataclass(frozen=True)
class PlayersCard:
    seat: Seat
    role: str
    home: str
    code: str
    qr: str

    @property
    def position(self) -> str:
        # A roster with no characters names each seat after its role.
        role = "" if self.role == self.seat.name else self.role
        return " · ".join(filter(None, [role, self.seat.house.name]))

    @property
    def particulars(self) -> str:
        person = "" if self.seat.person == self.seat.name else self.seat.person
        said = [self.home and f"Home: {self.home}", person and f"Played by {person}"]
        return " · ".join(filter(None, said))

    @property
    def fit(self) -> str:
        """The class that sets its type."""
        letters = len(self.seat.name + self.position + self.particulars)
        if letters > ROOM_IN_SMALL_TYPE:
            return "crowded"
        is_wordy = letters > ROOM_IN_LARGE_TYPE or len(self.seat.name) > ROOM_FOR_A_LARGE_NAME
        return "wordy" if is_wordy else ""


def sheets(cast: Cast, seats: list[Seat], url: str) -> list[list[PlayersCard]]:
    """With no `url`, the cards have a code to type and nothing to scan for it."""
    players, homes = cast.campaign.players.in_bulk(), _homes(cast)
    deck = [_card(seat, players[seat.pk], homes[seat.pk], url) for seat in seats]
    size = CARDS_A_SHEET_WITH_WIFI if cast.campaign.wifi_name else CARDS_A_SHEET
    return [deck[first : first + size] for first in range(0, len(deck), size)]


def wifi_qr(campaign: Campaign) -> str:
    """What a phone's camera offers to join."""
    if not campaign.wifi_name:
        return ""
    password = campaign.wifi_password or None
    return marks.qr(make_wifi_data(campaign.wifi_name, password, "WPA" if password else "nopass"))


def _homes(cast: Cast) -> dict[int, list[str]]:
    """By player, the home regions of their own House that they hold (P1)."""
    homes = defaultdict(list)
    for land in cast.lands.values():
        holder = cast.seat(land.holder_id)
        if holder and land.region.home_id == holder.house.pk:
            homes[holder.pk].append(land.region.name)
    return homes


def _card(seat: Seat, player: Player, homes: list[str], url: str) -> PlayersCard:
    if len(homes) > MAX_HOMES_NAMED:
        homes = [homes[0], f"{len(homes) - 1} more"]
    qr = _qr(url + reverse("link", args=[player.link])) if url else ""
    return PlayersCard(seat, player.role, listed(homes) if homes else "", player.code, qr)
