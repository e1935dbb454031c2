def soon() -> None:
    """Ask for a backup, off the request's path."""
