from campaign.models import Campaign
from campaign.services import audit as campaign_audit
from campaign.services.snapshot import snapshot
from jousts.services import audit as joust_audit


def faults(campaign: Campaign) -> list[str]:
    """Empty when the campaign is sound. It may be in play meanwhile."""
    with snapshot():
        campaign.refresh_from_db()
        return [*campaign_audit.faults(campaign), *joust_audit.faults(campaign)]
