"""The Board: all of High Noon."""
