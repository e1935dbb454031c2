"""All that touches Daphne or the ASGI handler."""
