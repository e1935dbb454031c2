"""Trying a redraw on every form in the live parts of a page."""

from pathlib import Path

SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def spoiled_by_a_redraw(page):
    """The `faults`, and how many `forms` were tried."""
    return page.evaluate(f"() => {{ {SCRIPT.replace('export ', '')} return spoiledByARedraw() }}")
