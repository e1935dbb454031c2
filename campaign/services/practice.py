"""Where a practice campaign becomes a real one."""

from campaign.services.actions import Entry


def end(entry: Entry) -> None:
    """Real people are joining the cast, and nothing may act in their names. No undo reverses it."""
    campaign = entry.campaign
    if campaign.plays_itself:
        campaign.practice_era = ""
        campaign.save(update_fields=["practice_era"])
        entry.add_sentence("The practice is over, and its players no longer act by themselves.")
