"""Orders: all of Day Break."""
