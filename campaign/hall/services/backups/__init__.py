from campaign.hall.services.backups.keeper import soon, take

__all__ = ["soon", "take"]
