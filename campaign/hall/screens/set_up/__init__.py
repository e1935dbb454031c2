"""The checklist for getting a campaign ready."""
