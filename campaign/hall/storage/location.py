"""Where the data is."""

from pathlib import Path

from django.conf import settings


def has_database() -> bool:
    """False on PostgreSQL, where the data folder holds only backups and the secret key."""
    return str(settings.DATABASES["default"]["ENGINE"]) == "django.db.backends.sqlite3"


def database() -> Path:
    """SQLite's file."""
    return Path(str(settings.DATABASES["default"]["NAME"]))


def whereabouts() -> str:
    """Of the data, for a sentence."""
    if has_database():
        return str(database().parent)
    return f"the PostgreSQL database “{settings.DATABASES['default']['NAME']}”"
