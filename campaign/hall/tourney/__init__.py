"""A knock-out by itself. It is a campaign underneath, stopped at its first High Noon."""
