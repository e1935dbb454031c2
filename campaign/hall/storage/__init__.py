"""The database as a whole: backups, locks, migrating and starting again."""
