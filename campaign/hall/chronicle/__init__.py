"""The history as it is read: round by round, with its standings and honours."""
