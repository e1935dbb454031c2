"""A referee's phone, and the page on which Control posts them to tables."""
