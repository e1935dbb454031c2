"""The Chronicle's pages, for staff and for players."""
