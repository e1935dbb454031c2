"""The Wi-Fi and the address that players' cards send their phones to."""

from campaign.models import Campaign
from campaign.rules.kinds import Kind
from campaign.services.actions import Entry, action


@action(Kind.SETUP, undoable=False)
def choose_address(entry: Entry, address: str) -> None:
    entry.campaign.hall_address = address
    entry.campaign.save(update_fields=["hall_address"])
    entry.log_private(f"Phones are now sent to {address}.")


@action(Kind.SETUP, undoable=False)
def set_wifi(entry: Entry, name: str, password: str) -> None:
    """Organisers read the history, so its line never has the password."""
    entry.campaign.wifi_name, entry.campaign.wifi_password = name, password
    entry.campaign.save(update_fields=["wifi_name", "wifi_password"])
    entry.log_private(
        f"Cards now carry the Wi-Fi network {name}." if name else "Cards now carry no Wi-Fi."
    )


def is_news(campaign: Campaign, url: str, *, everyone: bool) -> bool:
    """A few reprints leave the other cards as they were, so the Desk must go on warning."""
    if not campaign.has_printed_cards:
        return True
    return url != campaign.printed_address and (everyone or not campaign.printed_address)


@action(Kind.SETUP, undoable=False)
def note_printing(entry: Entry, url: str) -> None:
    entry.campaign.printed_address, entry.campaign.has_printed_cards = url, True
    entry.campaign.save(update_fields=["printed_address", "has_printed_cards"])
    entry.log_private(
        f"Cards were printed for {url}." if url else "Cards were printed with codes only."
    )
