"""What an organiser does before the day, and how far they have got."""

from campaign.hall.realm.atlas import Atlas
from campaign.hall.screens.shared.jobs import Job
from campaign.models import Campaign, Role
from campaign.rules.phases import TimeOfDay
from campaign.rules.wording import counted
from campaign.services.cast import Cast
from campaign.services.settings import opening_tokens
from jousts.forms.jousts import RulingsForm
from jousts.models import Rulings

# The pages that the checklist leads to, which lead back to it.
PAGES = {"import", "map", "settings", "rulings", "print", "doors", "start-again", "archive"}


def jobs(campaign: Campaign, hall_url: str) -> list[Job]:
    return [
        _cast(campaign),
        _map(campaign),
        _settings(campaign),
        _rulings(campaign),
        _pack(campaign, hall_url),
        _team(campaign),
        _doors(campaign),
    ]


def _cast(campaign: Campaign) -> Job:
    cast, words = Cast(campaign), "Enter the cast"
    if not cast.playing:
        return Job(words, "cast", "Import your spreadsheet, or add them by hand.", is_done=False)
    houses = counted(len({seat.house for seat in cast.playing}), "House")
    players = f"{counted(len(cast.playing), 'player')} in {houses}"
    if not (regions := campaign.regions.filter(retired=False).count()):
        status = f"{players}, but no region to joust at or to fight for."
        return Job(words, "cast", status, is_done=False)
    return Job(words, "cast", f"{players}, with {counted(regions, 'region')}.", is_done=True)


def _map(campaign: Campaign) -> Job:
    atlas = Atlas(Cast(campaign))
    drawn = "It is your own picture" if atlas.picture else "It is drawn for you"
    if borders := len(atlas.borders):
        status = f"{drawn}, with {counted(borders, 'border')}."
        if cut_off := len(atlas.cut_off):
            status += f" {counted(cut_off, 'region has', 'regions have')} none."
    else:
        status = f"{drawn}. It has no borders, so an attack can start anywhere."
    return Job("Check the map", "map", status)


def _settings(campaign: Campaign) -> Job:
    minutes = sum(int(campaign.length_of(phase).total_seconds()) for phase in TimeOfDay) // 60
    rounds = f"{counted(campaign.planned_rounds, 'round')} of {minutes} minutes"
    status = f"{rounds}. A player starts with {opening_tokens(campaign).in_full}."
    return Job("Check the settings", "settings", status)


def _rulings(campaign: Campaign) -> Job:
    ours, usual = Rulings.of(campaign), Rulings()
    changed = sum(getattr(ours, name) != getattr(usual, name) for name in RulingsForm.base_fields)
    changed += campaign.lord_bonus != Campaign().lord_bonus
    status = f"{counted(changed, 'ruling differs', 'rulings differ')} from the usual."
    return Job("Check the rulings", "rulings", status if changed else "All are the usual choices.")


def _pack(campaign: Campaign, hall_url: str) -> Job:
    words, printed_for = "Print the game pack", campaign.printed_address
    if not campaign.has_printed_cards:
        return Job(words, "print", "It has the cards that sign phones in.", is_done=False)
    if printed_for and printed_for != hall_url:
        status = f"The cards are for {printed_for}, which is no longer this laptop’s address."
        return Job(words, "print", status, is_done=False)
    return Job(words, "print", "The cards have been printed.", is_done=True)


def _team(campaign: Campaign) -> Job:
    words = "Invite your referees"
    if count := campaign.roles.filter(role=Role.REFEREE, account__is_active=True).count():
        return Job(words, "team", f"{counted(count, 'referee has', 'referees have')} joined.", True)
    return Job(words, "team", "Each scans a code, and runs a table from their phone.")


def _doors(campaign: Campaign) -> Job:
    players = campaign.players.filter(retired=False)
    arrived, total = players.exclude(signed_in=None).count(), players.count()
    if not arrived:
        return Job("Open the doors", "doors", "On the day, watch the phones arrive.", is_done=False)
    return Job("Open the doors", "doors", f"{arrived} of {total} have signed in.", is_done=True)
