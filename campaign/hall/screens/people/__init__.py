"""People: one list, and a page for each player, House, alliance and region."""
