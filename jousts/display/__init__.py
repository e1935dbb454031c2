"""Jousts and bouts made ready for a template."""
