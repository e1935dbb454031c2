"""A battle, from its order to its verdict."""
