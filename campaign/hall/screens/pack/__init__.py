"""The Print page, and each part of the game pack that it prints."""
