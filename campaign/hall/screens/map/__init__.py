"""The map's own pages, and the panels that keep it current on other screens."""
