from campaign.hall.storage.backups.scheduler import soon, take

__all__ = ["soon", "take"]
